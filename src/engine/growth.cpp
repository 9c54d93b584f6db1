#include "engine/growth.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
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

Growth measure_growth(const Tester& tester, const SeededInput& largest, double allowed_seconds) {
  Inputs& inputs = *tester.problem.inputs;
  const std::int64_t top = inputs.size_of(largest.input);
  Growth growth;
  std::optional<double> starting_seconds;
  // Sizes are the top one halved so many times, and go up faster while the runs take no time.
  for (int halvings = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(top))) - 2;
       halvings >= 0; --halvings) {
    const std::optional<SeededInput> input =
        halvings == 0 ? largest : inputs.resized(largest, top >> halvings);
    const std::int64_t size = input ? inputs.size_of(input->input) : 0;
    if (size <= (growth.timings.empty() ? 0 : growth.timings.back().size)) {
      continue;
    }
    const TestCase test{.input = input->input, .compared = false, .seconds = allowed_seconds};
    const Run run = tester.run(test, RunMode::fresh);
    if (run.verdict == Verdict::time_limit) {
      growth.too_slow = input;
      break;
    }
    // A short run is easily disturbed, and costs little to repeat.
    const bool repeats = run.seconds > noise_seconds && run.seconds < allowed_seconds / 4;
    const double seconds =
        repeats ? std::min(run.seconds, tester.run(test, RunMode::fresh).seconds) : run.seconds;
    starting_seconds = std::min(starting_seconds.value_or(seconds), seconds);
    growth.timings.push_back({size, seconds - *starting_seconds});
    halvings -= halvings > 2 && growth.timings.back().seconds < noise_seconds / 4 ? 1 : 0;
  }
  return growth;
}

std::string growth_words(double exponent) {
  return fmt::format("about n^{:.1f}", exponent);
}

}  // namespace refute
