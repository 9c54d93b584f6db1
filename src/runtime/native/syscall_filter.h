#pragma once

#include "runtime/native/machine.h"

namespace refute::host {

// From now on, a system call of the program raises SIGSYS unless it leaves nothing behind. This
// guards fidelity, not security. False if the kernel does not offer the filter.
bool confine_to_undoable_calls();

// Replies that the host cannot undo this call (a thread, a file, a mapping), and ends.
[[noreturn]] void refuse_call(const SystemCall& call);

}  // namespace refute::host
