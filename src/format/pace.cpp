#include "format/pace.h"

#include <algorithm>

namespace refute::format {
namespace {

constexpr double quick_seconds = 0.005;

}  // namespace

Level Pace::book(Level wanted) {
  const double spare_seconds = std::max(0.0, 0.1 + clock_.seconds() / 4 - slow_seconds_);
  for (int digits = wanted.digits; digits >= 0; --digits) {
    for (int size = wanted.size; size >= 0; --size) {
      if (const double forecast = at({size, digits}).forecast; forecast <= spare_seconds) {
        slow_seconds_ += forecast;
        return {size, digits};
      }
    }
  }
  return {};
}

void Pace::record(Level level, const Run& run) {
  const double all_seconds = run.seconds + run.reference_seconds;
  double& least = least_seconds_[run.fresh ? 1 : 0];
  least = std::min(least, all_seconds);
  const double seconds = std::max(0.0, all_seconds - 2 * least);
  Timing& timing = at(level);
  ++timing.cases;
  timing.seconds += seconds;
  if (seconds > quick_seconds || timing.forecast > 0) {
    slow_seconds_ += std::max(0.0, seconds - timing.forecast);
    update_forecasts();
  }
}

// A level that has not been tried is taken to be several times as slow as the one below.
void Pace::update_forecasts() {
  constexpr double growth = 4;
  for (int size = 0; size < std::ssize(Level::sizes); ++size) {
    for (int digits = 0; digits < std::ssize(Level::digit_counts); ++digits) {
      Timing& timing = at({size, digits});
      const double below = std::max(size > 0 ? at({size - 1, digits}).forecast : 0,
                                    digits > 0 ? at({size, digits - 1}).forecast : 0);
      const double seconds = timing.cases > 0 ? timing.seconds / timing.cases : growth * below;
      timing.forecast = seconds > quick_seconds ? seconds : 0;
    }
  }
}

}  // namespace refute::format
