#pragma once

#include <exception>

namespace refute {

// Thrown by whatever is waiting for a program when Ctrl-C arrives.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

// From now on Ctrl-C, SIGTERM and SIGHUP only set a flag, so that what was found can be saved.
void catch_interrupts();

bool interrupted();

// For --watch: while this is set, the run ends as it would on Ctrl-C.
void abandon_run(bool abandons);
// False once a real signal has come too.
bool is_run_abandoned();

void throw_if_interrupted();

}  // namespace refute
