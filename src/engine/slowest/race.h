#pragma once

#include "engine/observer.h"
#include "engine/tester.h"

namespace refute {

struct Candidate {
  SeededInput input;
  std::string style;
};

struct RaceResult {
  Candidate winner;
  Run run;  // The winner's. The first that fails ends the race, and wins it.
  std::uint64_t runs = 0;
};

// Looks for the slowest legal input: it ranks styles and patterns by the blocks that small inputs
// execute, ranks them again by their time at a middle size, and then runs the best at full size.
// Nothing if there is no input, or on Ctrl-C before the first.
std::optional<RaceResult> race_for_slowest(const Tester& tester, std::uint64_t seed, double seconds,
                                           Observer& observer);

}  // namespace refute
