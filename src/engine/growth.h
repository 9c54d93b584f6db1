#pragma once

#include <vector>

#include "engine/tester.h"
#include "input/ladder.h"

namespace refute {

// How a program's time grows along a ladder.
struct Growth {
  struct Timing {
    std::int64_t size = 0;
    double seconds = 0;  // Beyond what the quickest input took.
  };

  std::vector<Timing> timings;          // The smallest first.
  std::optional<SeededInput> too_slow;  // The next input, if that was cut short.
  double least_seconds = 0;

  // From the last two timings, if both are above the noise.
  std::optional<double> exponent() const;
  // False if it goes from no time at all to too much, as at an endless loop.
  bool is_gradual(double limit_seconds) const {
    return !timings.empty() && timings.back().seconds > limit_seconds / 100;
  }
};

// Climbs until an input takes longer than is allowed.
Growth measure_growth(const Tester& tester, Ladder& ladder, double allowed_seconds);

}  // namespace refute
