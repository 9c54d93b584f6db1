#include "harness/system/cores.h"

#include <sched.h>

namespace refute {

int core_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

}  // namespace refute
