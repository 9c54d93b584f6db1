#pragma once

#include <string>
#include <vector>

#include "core/finding.h"
#include "harness/build/executable.h"

namespace refute {

// Causes of a failure that have nothing to do with the algorithm: a local input file, debug
// output, uninitialised memory.
std::vector<std::string> plain_hints(const Executable& executable, const Trial& failure);

}  // namespace refute
