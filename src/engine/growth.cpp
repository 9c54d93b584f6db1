#include "engine/growth.h"

#include <algorithm>
#include <cmath>

namespace refute {
namespace {

constexpr double noise_seconds = 0.01;

}  // namespace

std::optional<double> Growth::exponent() const {
  if (timings.size() < 2) {
    return std::nullopt;
  }
  const Timing& smaller = timings[timings.size() - 2];
  const Timing& larger = timings.back();
  if (smaller.seconds < noise_seconds || larger.seconds <= smaller.seconds) {
    return std::nullopt;
  }
  return std::log(larger.seconds / smaller.seconds) /
         std::log(static_cast<double>(larger.size) / static_cast<double>(smaller.size));
}

Growth measure_growth(const Tester& tester, Ladder& ladder, double allowed_seconds) {
  std::vector<std::int64_t> sizes = ladder.rungs();
  sizes.push_back(ladder.top_size());
  Growth growth;
  for (std::size_t rung = 0; rung < sizes.size(); ++rung) {
    const std::optional<SeededInput>& input = ladder.at(sizes[rung]);
    const std::int64_t size = input ? tester.problem.inputs.size_of(input->input) : 0;
    if (!input || size <= (growth.timings.empty() ? 0 : growth.timings.back().size)) {
      continue;
    }
    const TestCase test{.input = input->input, .compared = false, .seconds = allowed_seconds};
    const Run run = tester.run(test, RunMode::fresh);
    if (run.verdict == Verdict::time_limit) {
      growth.too_slow = input;
      break;
    }
    // A short run is easily disturbed, and costs little to repeat.
    const bool repeats =
        run.seconds > growth.least_seconds + noise_seconds && run.seconds < allowed_seconds / 4;
    const double seconds =
        repeats ? std::min(run.seconds, tester.run(test, RunMode::fresh).seconds) : run.seconds;
    growth.least_seconds =
        growth.timings.empty() ? seconds : std::min(growth.least_seconds, seconds);
    growth.timings.push_back({size, seconds - growth.least_seconds});
    // It climbs faster while the runs take no time.
    rung += rung + 3 < sizes.size() && growth.timings.back().seconds < noise_seconds / 4 ? 1 : 0;
  }
  return growth;
}

}  // namespace refute
