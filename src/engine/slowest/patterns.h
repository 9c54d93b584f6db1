#pragma once

#include <vector>

#include "input/inputs.h"
#include "runner/profiler.h"

namespace refute {

std::uint64_t total_of(const BlockCounts& counts);

// Mutates small inputs for that long, and gives the few mutants that make the program work most. As
// in PerfFuzz, an input is kept while it holds the record for any one block, since a costly loop
// often starts as a small part of the total.
std::vector<SharedText> evolve_costly_inputs(const Inputs& inputs, Profiler& profiler,
                                             const std::vector<SharedText>& starts, Random& random,
                                             double seconds);

}  // namespace refute
