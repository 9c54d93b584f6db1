#pragma once

#include <array>
#include <cstdint>

#include "base/run.h"
#include "base/stopwatch.h"

namespace refute::format {

// How large a small input is meant to be, as indices into the two tables.
struct Level {
  static constexpr std::array sizes{1,  2,  3,  4,  5,  6,  7,   8,   10,  12,
                                    15, 18, 22, 26, 30, 50, 100, 200, 500, 2000};
  static constexpr std::array digit_counts{1, 2, 3, 4, 5, 6, 7, 9, 12, 19};

  int size = 0;
  int digits = 0;

  friend bool operator==(const Level&, const Level&) = default;
};

// Keeps slow cases to a share of the time, so that they do not starve the quick ones. A program or
// a brute force may be slow in the size, as with all subsets, or in the values, as with a loop to
// n. While all cases are quick it changes none, so a campaign is the same on any machine.
class Pace {
 public:
  // The nearest level for which there is time now. That time is then taken.
  Level book(Level wanted);
  void record(Level level, const Run& run);

 private:
  struct Timing {
    int cases = 0;
    double seconds = 0;
    double forecast = 0;  // For the next case; 0 if that should be quick.
  };

  Timing& at(Level level) { return timings_[level.size][level.digits]; }
  void update_forecasts();

  Stopwatch clock_;
  std::array<std::array<Timing, Level::digit_counts.size()>, Level::sizes.size()> timings_{};
  // What any case takes, in a fast runner and in a fresh process.
  std::array<double, 2> least_seconds_{1e9, 1e9};
  double slow_seconds_ = 0;
};

}  // namespace refute::format
