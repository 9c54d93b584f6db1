#pragma once

#include <map>
#include <vector>

#include "engine/tester.h"

namespace refute {

// One input's style at every smaller size.
class Ladder {
 public:
  Ladder(Inputs& inputs, SeededInput top);

  std::int64_t top_size() const { return top_size_; }
  // The sizes below the top, ascending. Up to 64 they lie close together, so that a program that is
  // exponential is met while it is only slow. The others have the top one's parity.
  const std::vector<std::int64_t>& rungs() const { return rungs_; }
  // Nothing if the rules allow no such input, or only a longer one than the top.
  const std::optional<SeededInput>& at(std::int64_t size);

 private:
  Inputs& inputs_;
  SeededInput top_;
  std::int64_t top_size_;
  std::vector<std::int64_t> rungs_;
  std::map<std::int64_t, std::optional<SeededInput>> made_;
};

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

// "about n^2.0".
std::string growth_words(double exponent);

}  // namespace refute
