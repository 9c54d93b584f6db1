// python_host.py loads the snapshot host as a shared library, and calls this.

#include "runtime/native/snapshot.h"

extern "C" [[gnu::visibility("default")]] void start_snapshot_host(int takes_batches) {
  refute::host::start_snapshot_host(takes_batches != 0);
}
