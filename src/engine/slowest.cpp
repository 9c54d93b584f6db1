#include "engine/drivers.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "engine/growth.h"
#include "runner/profiler.h"

namespace refute {
namespace {

// For each block of the program, the input that has run it most often.
class BlockRecords {
 public:
  void offer(const SharedText& input, const BlockCounts& counts) {
    records_.resize(counts.size());
    for (std::size_t block = 0; block < counts.size(); ++block) {
      if (counts[block] > records_[block].count) {
        records_[block] = {counts[block], input};
      }
    }
  }

  // The holder of the highest record first.
  std::vector<SharedText> holders() const {
    std::vector<Record> held = records_;
    std::ranges::stable_sort(held, std::greater(), &Record::count);
    std::vector<SharedText> distinct;
    for (const Record& record : held) {
      if (record.count > 0 && std::ranges::count(distinct, record.input) == 0) {
        distinct.push_back(record.input);
      }
    }
    return distinct;
  }

 private:
  struct Record {
    std::uint64_t count = 0;
    SharedText input;
  };

  std::vector<Record> records_;
};

std::uint64_t total_of(const BlockCounts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

// Mutates small inputs for that long, and gives the few mutants that make the program work most. As
// in PerfFuzz, an input is kept while it holds the record for any one block, since a costly loop
// often starts as a small part of the total.
std::vector<SharedText> evolve_costly_inputs(const Inputs& inputs, Profiler& profiler,
                                             const std::vector<SharedText>& starts, Random& random,
                                             double seconds) {
  constexpr std::size_t max_winners = 4;
  const Stopwatch clock;
  BlockRecords records;
  std::int64_t max_size = 0;
  for (const SharedText& input : starts) {
    if (clock.seconds() < seconds / 2) {
      records.offer(input, profiler.count_blocks(input));
      max_size = std::max(max_size, inputs.size_of(input));
    }
  }
  for (auto holders = records.holders(); !holders.empty() && clock.seconds() < seconds;
       holders = records.holders()) {
    std::optional<std::string> mutant =
        (random.one_in(2) ? holders.front() : random.pick(holders)).str();
    for (int edits = random.between(1, 3); mutant && edits > 0; --edits) {
      mutant = inputs.editor->mutate(*mutant, random, {});
    }
    // Growing would raise every count, and teach nothing.
    if (mutant && inputs.size_of(*mutant) <= max_size) {
      records.offer(*mutant, profiler.count_blocks(*mutant));
    }
  }
  std::vector<SharedText> winners = records.holders();
  std::erase_if(winners, [&](const auto& input) { return std::ranges::count(starts, input) > 0; });
  winners.resize(std::min(winners.size(), max_winners));
  return winners;
}

// Large enough for a quadratic loop to outweigh the reading of the input.
constexpr std::int64_t counted_size = 1000;
constexpr std::int64_t evolved_size = 24;
// Every theme goes on to be timed, since counts miss the work that libraries do.
constexpr std::uint64_t seeded_candidates = 24;

struct Candidate {
  SeededInput input;
  std::string style;
  double cost = 0;  // By the latest ranking.
};

// Looks for the slowest legal input: it ranks styles and patterns by the blocks that small inputs
// execute, ranks them again by their time at a medium size, and then runs the best at full size.
class Race {
 public:
  Race(const Tester& tester, std::uint64_t seed, double seconds, Observer& observer)
      : tester_(tester),
        inputs_(tester.problem.inputs),
        profiler_(tester.program.profiler()),
        seed_(seed),
        seconds_(seconds),
        observer_(observer) {}

  void run() {
    const std::unique_ptr<CaseSource> largest = inputs_.generator->cases_at_limits(seed_, any_size);
    const std::optional<Candidate> first = candidate_at(*largest, 0);
    if (!first) {
      return;
    }
    run_at_full_size(*first);
    if (!has_failure()) {
      add_styles();
      add_patterns();
      std::ranges::stable_sort(candidates_, std::greater(), &Candidate::cost);
      time_at_medium_size(inputs_.size_of(first->input.input));
    }
    for (auto next = candidates_.begin(); next != candidates_.end() && has_time(1); ++next) {
      run_at_full_size(at_size(*next, any_size));
    }
    for (std::uint64_t index = seeded_candidates; has_time(1); ++index) {
      const std::optional<Candidate> further = candidate_at(*largest, index);
      if (!further) {
        break;
      }
      run_at_full_size(*further);
    }
  }

  struct Winner {
    Candidate candidate;
    Run run;  // The first run that fails ends the race, and wins it.
  };

  // So far. Nothing before the first input has run.
  const std::optional<Winner>& winner() const { return winner_; }
  std::uint64_t runs() const { return runs_; }

 private:
  static std::optional<Candidate> candidate_at(CaseSource& source, std::uint64_t index) {
    const std::optional<TestCase> test = source.case_at(index);
    if (!test) {
      return std::nullopt;
    }
    return Candidate{{test->input, source.seed_at(index, test->input)}, source.style_at(index)};
  }

  bool has_failure() const { return winner_ && winner_->run.failed(); }
  bool has_time(double share) const {
    return !has_failure() && clock_.seconds() < share * seconds_;
  }
  bool counts_blocks() const { return profiler_ != nullptr && profiler_->counts_blocks(); }

  Candidate at_size(const Candidate& candidate, std::int64_t size) const {
    return {inputs_.resized(candidate.input, size).value_or(candidate.input), candidate.style};
  }

  Candidate counted(Candidate candidate) {
    constexpr double alarming_seconds = 0.5;
    const Stopwatch counting;
    const std::uint64_t blocks =
        counts_blocks() ? total_of(profiler_->count_blocks(candidate.input.input)) : 0;
    // An input that is this slow when small is run at full size at once.
    if (counting.seconds() > alarming_seconds && !has_failure()) {
      run_at_full_size(at_size(candidate, any_size));
    }
    // Rounded, so that a theme with a name stays ahead of a mix that happens to be like it.
    candidate.cost = static_cast<double>(std::bit_width(blocks));
    return candidate;
  }

  void add_styles() {
    constexpr std::uint64_t max_counted = 300;
    constexpr std::size_t kept_mixes = 4;
    observer_.on_step("trying styles on small inputs");
    const std::unique_ptr<CaseSource> styles =
        inputs_.generator->cases_at_limits(seed_, counted_size);
    std::vector<Candidate> others;
    for (std::uint64_t index = 0;
         index < seeded_candidates ? has_time(0.5)
                                   : index < max_counted && counts_blocks() && has_time(0.15);
         ++index) {
      std::optional<Candidate> candidate = candidate_at(*styles, index);
      if (!candidate) {
        break;
      }
      (index < seeded_candidates ? candidates_ : others).push_back(counted(std::move(*candidate)));
    }
    std::ranges::stable_sort(others, std::greater(), &Candidate::cost);
    std::copy_n(others.begin(), std::min(others.size(), kept_mixes),
                std::back_inserter(candidates_));
  }

  void add_patterns() {
    if (!counts_blocks() || !has_time(0.5)) {
      return;
    }
    observer_.on_step("mutating small inputs");
    const std::vector<SharedText> starts =
        first_inputs(*inputs_.generator->cases_at_limits(seed_, evolved_size), seeded_candidates);
    Random random(seed_);
    for (const SharedText& input :
         evolve_costly_inputs(inputs_, *profiler_, starts, random, seconds_ / 4)) {
      candidates_.push_back(
          counted(at_size({{input}, "a pattern that mutation found"}, counted_size)));
    }
  }

  void time_at_medium_size(std::int64_t full_size) {
    const std::int64_t size = full_size / 8;
    if (size <= counted_size || has_failure()) {
      return;
    }
    observer_.on_step("timing the styles at a medium size");
    const double allowed_seconds = tester_.limit_seconds() / 8;
    for (Candidate& candidate : candidates_) {
      candidate.cost = 0;
      if (has_time(0.75)) {
        const Run run = timed(at_size(candidate, size), allowed_seconds);
        candidate.cost = run.seconds;
        // Even linear growth would take this one past the limit.
        if (run.failed()) {
          run_at_full_size(at_size(candidate, any_size));
        }
      }
    }
    std::ranges::stable_sort(candidates_, std::greater(), &Candidate::cost);
  }

  void run_at_full_size(const Candidate& candidate) {
    Run run = timed(candidate, std::nullopt);
    if (!winner_ || run.failed() || run.seconds > winner_->run.seconds) {
      winner_ = Winner{candidate, std::move(run)};
    }
    observer_.on_step(fmt::format("the slowest input so far takes {:.2f} s", winner_->run.seconds));
  }

  Run timed(const Candidate& candidate, std::optional<double> seconds) {
    ++runs_;
    return tester_.run({.input = candidate.input.input, .compared = false, .seconds = seconds},
                       RunMode::fresh);
  }

  const Tester& tester_;
  const Inputs& inputs_;
  Profiler* profiler_;
  std::uint64_t seed_;
  double seconds_;
  Observer& observer_;
  Stopwatch clock_;
  std::vector<Candidate> candidates_;
  std::optional<Winner> winner_;
  std::uint64_t runs_ = 0;
};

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

}  // namespace

void find_slowest(Pipeline& pipeline, const SearchPlan& plan) {
  Observer& observer = pipeline.observer();
  const Tester& tester = pipeline.tester();
  Summary& summary = pipeline.summary();
  Profiler* const profiler = tester.program.profiler();
  if (profiler != nullptr) {
    observer.on_step("compiling with counters");
    profiler->counts_blocks();
  }
  const Stopwatch clock;
  Race race(tester, *plan.campaign_seed, plan.seconds, observer);
  try {
    race.run();
  } catch (const Interrupted&) {
    observer.on_step("interrupted");
  }
  summary.campaign_seed = plan.campaign_seed;
  summary.seconds = clock.seconds();
  if (!race.winner()) {
    return;
  }
  summary.cases = summary.uncompared_cases = race.runs();
  const SeededInput& input = race.winner()->candidate.input;
  Run run = race.winner()->run;
  SlowestInput slowest{.seconds = run.seconds,
                       .memory_kb = run.memory_kb,
                       .description = tester.problem.inputs.editor->describe(input.input),
                       .style = race.winner()->candidate.style,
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
      pipeline.run_one({.input = input.input, .compared = false, .is_inspected = true}, input.seed);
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
    pipeline.explain_and_report(
        tester, {.seed = input.seed, .original = run, .shrunk = run, .style = slowest.style});
    const fs::path folder = summary.failures.back().path;
    slowest.path = folder.empty() ? folder : folder / "input.txt";
  } else {
    slowest.path =
        save_input(pipeline.options().out, tester.problem.short_name + "-slowest", input.input);
  }
  summary.slowest = std::move(slowest);
}

}  // namespace refute
