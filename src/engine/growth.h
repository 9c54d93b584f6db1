#pragma once

// How a program's time grows with the size of one style of input.

#include "engine/tester.h"

namespace refute {

struct Timing {
  std::int64_t size = 0;
  double seconds = 0;  // Beyond what the smallest input took.
};

struct Growth {
  std::vector<Timing> timings;          // The smallest first.
  std::optional<SeededInput> too_slow;  // The next input, if that was cut short.

  // From the last two timings, if both are above the noise.
  std::optional<double> exponent() const;
};

// Runs ever larger inputs in the style of that one, until one takes longer than is allowed.
Growth measure_growth(const Tester& tester, const SeededInput& largest, double allowed_seconds);

// "about n^2.0".
std::string growth_words(double exponent);

}  // namespace refute
