#pragma once

#include "engine/failure.h"
#include "engine/tester.h"

namespace refute {

// Adds what can be said about why the program fails: the diagnosis, the pattern and notes. On
// Ctrl-C the failure keeps what has been added so far.
void explain(const Tester& tester, Failure& failure);

// For an input that holds several independent tests: which one fails, and whether it does so alone.
std::optional<std::string> failing_test_note(const Tester& tester, const Failure& failure);

}  // namespace refute
