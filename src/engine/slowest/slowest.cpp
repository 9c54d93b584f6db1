#include "engine/slowest/slowest.h"

#include <fmt/format.h>

#include <cmath>

#include "base/interrupt.h"
#include "base/notice.h"
#include "engine/growth.h"
#include "engine/replay.h"
#include "engine/slowest/patterns.h"
#include "engine/slowest/race.h"

namespace refute {
namespace {

// From three sizes, whose differences leave out whatever the program does on any input.
std::optional<double> growth_of_blocks(const Inputs& inputs, Profiler& profiler,
                                       const SeededInput& largest, std::int64_t size) {
  std::vector<double> totals;
  for (const std::int64_t part : {size / 4, size / 2, size}) {
    const auto input = part > 0 ? inputs.resized(largest, part) : std::nullopt;
    if (!input) {
      return std::nullopt;
    }
    totals.push_back(static_cast<double>(total_of(profiler.count_blocks(input->input))));
  }
  if (totals[0] >= totals[1] || totals[1] >= totals[2]) {
    return std::nullopt;
  }
  return std::max(0.0, std::log2((totals[2] - totals[1]) / (totals[1] - totals[0])));
}

// Counts are exact, but only the clock sees a library's work, such as that of memmove.
std::optional<double> growth_exponent(const Tester& tester, const SeededInput& largest,
                                      const Growth& growth) {
  constexpr double counted_seconds = 0.1;
  Profiler* const profiler = tester.program.profiler();
  std::int64_t size = 0;
  for (const Growth::Timing& timing : growth.timings) {
    size = timing.seconds < counted_seconds ? timing.size : size;
  }
  const std::optional<double> timed = growth.exponent();
  const std::optional<double> counted =
      profiler != nullptr && profiler->counts_blocks()
          ? growth_of_blocks(tester.problem.inputs, *profiler, largest, size)
          : std::nullopt;
  return counted && (!timed || *timed < *counted + 0.6) ? counted : timed;
}

std::string saved_input(const fs::path& out, const Problem& problem, const SharedText& input) {
  const fs::path path =
      out / fmt::format("{}-slowest-{:.6}.in", problem.short_name, fingerprint(input));
  try {
    fs::create_directories(out);
    write_file_atomically(path, input);
    return path;
  } catch (const std::system_error& error) {
    notice(fmt::format("the input is not saved: {}", error.what()));
    return "";
  }
}

}  // namespace

void find_slowest(Pipeline& pipeline, const SearchPlan& plan, const fs::path& out,
                  Observer& observer) {
  const Tester& tester = pipeline.tester();
  Summary& summary = pipeline.summary();
  Profiler* const profiler = tester.program.profiler();
  if (profiler != nullptr) {
    observer.on_step("compiling with counters");
    profiler->counts_blocks();
  }
  const Stopwatch clock;
  std::optional<RaceResult> race =
      race_for_slowest(tester, *plan.campaign_seed, plan.seconds, observer);
  summary.campaign_seed = plan.campaign_seed;
  summary.seconds = clock.seconds();
  if (!race) {
    return;
  }
  summary.cases = summary.uncompared_cases = race->runs;
  const SeededInput& input = race->winner.input;
  Run& run = race->run;
  SlowestInput slowest{.seconds = run.seconds,
                       .memory_kb = run.memory_kb,
                       .is_over_limit = run.failed(),
                       .description = tester.problem.inputs.editor->describe(input.input),
                       .style = race->winner.style,
                       .seed = input.seed};
  try {
    constexpr double timed_seconds = 0.6;
    observer.on_step("measuring the growth and the hottest line");
    const bool crashed = run.failed() && run.verdict != Verdict::time_limit;
    Ladder ladder(tester.problem.inputs, input);
    const Growth growth = crashed ? Growth{} : measure_growth(tester, ladder, timed_seconds);
    // A crash or an endless loop has nothing to do with size, so it is shrunk like any failure.
    if (crashed || (run.failed() && !growth.is_gradual(timed_seconds) && growth.too_slow &&
                    growth.too_slow->input != input.input)) {
      run_one_case(pipeline, {.input = input.input, .compared = false, .is_inspected = true},
                   input.seed);
      return;
    }
    slowest.growth = growth_exponent(tester, input, growth);
    slowest.line = profiler != nullptr ? profiler->hottest_line(input.input) : std::nullopt;
  } catch (const Interrupted&) {
    observer.on_step("interrupted");
  }
  if (run.failed()) {
    run.is_inspected = true;
    run.line = slowest.line;
    pipeline.explain_and_save(
        {.seed = input.seed, .original = run, .shrunk = run, .style = slowest.style});
    const fs::path folder = summary.failures.back().path;
    slowest.path = folder.empty() ? folder : folder / "input.txt";
  } else {
    slowest.path = saved_input(out, tester.problem, input.input);
  }
  summary.slowest = std::move(slowest);
}

}  // namespace refute
