#pragma once

#include "engine/failure.h"
#include "engine/tester.h"

namespace refute {

// Adds what can be said about why the program fails: the diagnosis, the pattern and notes. On
// Ctrl-C the failure keeps what has been added so far.
void explain(const Tester& tester, Failure& failure);

// A part of that, in probe.cpp: it runs the program on further inputs, to find the failure's
// diagnosis and its pattern.
void probe_failure(const Tester& tester, Failure& failure);

}  // namespace refute
