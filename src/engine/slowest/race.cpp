#include "engine/slowest/race.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "engine/slowest/patterns.h"

namespace refute {
namespace {

// Large enough for a quadratic loop to outweigh the reading of the input.
constexpr std::int64_t counted_size = 1000;
constexpr std::int64_t evolved_size = 24;
// Every theme goes on to be timed, since counts miss the work that libraries do.
constexpr std::uint64_t seeded_candidates = 24;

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
    const std::unique_ptr<CaseSource> largest = inputs_.generator->largest(seed_, any_size);
    const std::optional<Candidate> first = candidate_at(*largest, 0);
    if (!first) {
      return;
    }
    run_final(*first);
    if (!has_failure()) {
      enter_styles();
      enter_patterns();
      std::ranges::stable_sort(field_, std::greater(), &Ranked::cost);
      time_at_medium_size(inputs_.size_of(first->input.input));
    }
    for (auto next = field_.begin(); next != field_.end() && has_time(1); ++next) {
      run_final(at_size(next->candidate, any_size));
    }
    for (std::uint64_t index = seeded_candidates; has_time(1); ++index) {
      const std::optional<Candidate> further = candidate_at(*largest, index);
      if (!further) {
        break;
      }
      run_final(*further);
    }
  }

  std::optional<RaceResult> result() && {
    if (result_) {
      result_->runs = runs_;
    }
    return std::move(result_);
  }

 private:
  struct Ranked {
    Candidate candidate;
    double cost = 0;
  };

  static std::optional<Candidate> candidate_at(CaseSource& source, std::uint64_t index) {
    const std::optional<TestCase> test = source.case_at(index);
    if (!test) {
      return std::nullopt;
    }
    return Candidate{{test->input, source.seed_at(index, test->input)}, source.style_at(index)};
  }

  bool has_failure() const { return result_ && result_->run.failed(); }
  bool has_time(double share) const {
    return !has_failure() && clock_.seconds() < share * seconds_;
  }
  bool counts_blocks() const { return profiler_ != nullptr && profiler_->counts_blocks(); }

  Candidate at_size(const Candidate& candidate, std::int64_t size) const {
    return {inputs_.resized(candidate.input, size).value_or(candidate.input), candidate.style};
  }

  Ranked counted(Candidate candidate) {
    constexpr double alarming_seconds = 0.5;
    const Stopwatch counting;
    const std::uint64_t blocks =
        counts_blocks() ? total_of(profiler_->count_blocks(candidate.input.input)) : 0;
    // What is this slow when small need not wait for the rest of the field.
    if (counting.seconds() > alarming_seconds && !has_failure()) {
      run_final(at_size(candidate, any_size));
    }
    // Rounded, so that a theme with a name stays ahead of a mix that happens to be like it.
    return {std::move(candidate), static_cast<double>(std::bit_width(blocks))};
  }

  void enter_styles() {
    constexpr std::uint64_t max_counted = 300;
    constexpr std::size_t qualifiers = 4;
    observer_.on_step("trying styles on small inputs");
    const std::unique_ptr<CaseSource> styles = inputs_.generator->largest(seed_, counted_size);
    std::vector<Ranked> others;
    for (std::uint64_t index = 0;
         index < seeded_candidates ? has_time(0.5)
                                   : index < max_counted && counts_blocks() && has_time(0.15);
         ++index) {
      std::optional<Candidate> candidate = candidate_at(*styles, index);
      if (!candidate) {
        break;
      }
      (index < seeded_candidates ? field_ : others).push_back(counted(std::move(*candidate)));
    }
    std::ranges::stable_sort(others, std::greater(), &Ranked::cost);
    std::copy_n(others.begin(), std::min(others.size(), qualifiers), std::back_inserter(field_));
  }

  void enter_patterns() {
    if (!counts_blocks() || !has_time(0.5)) {
      return;
    }
    observer_.on_step("mutating small inputs");
    const std::unique_ptr<CaseSource> styles = inputs_.generator->largest(seed_, evolved_size);
    std::vector<SharedText> starts;
    while (starts.size() < seeded_candidates) {
      const std::optional<TestCase> test = styles->case_at(starts.size());
      if (!test) {
        break;
      }
      starts.push_back(test->input);
    }
    Random random(seed_);
    for (const SharedText& input :
         evolve_costly_inputs(inputs_, *profiler_, starts, random, seconds_ / 4)) {
      field_.push_back(counted(at_size({{input}, "a pattern that mutation found"}, counted_size)));
    }
  }

  void time_at_medium_size(std::int64_t full_size) {
    const std::int64_t size = full_size / 8;
    if (size <= counted_size || has_failure()) {
      return;
    }
    observer_.on_step("timing the styles at a middle size");
    const double allowed_seconds = tester_.limit_seconds() / 8;
    for (Ranked& ranked : field_) {
      ranked.cost = 0;
      if (has_time(0.75)) {
        const Run run = timed(at_size(ranked.candidate, size), allowed_seconds);
        ranked.cost = run.seconds;
        // Even linear growth would take this one past the limit.
        if (run.failed()) {
          run_final(at_size(ranked.candidate, any_size));
        }
      }
    }
    std::ranges::stable_sort(field_, std::greater(), &Ranked::cost);
  }

  void run_final(const Candidate& candidate) {
    Run run = timed(candidate, std::nullopt);
    if (!result_ || run.failed() || run.seconds > result_->run.seconds) {
      result_ = RaceResult{candidate, std::move(run)};
    }
    observer_.on_step(fmt::format("the slowest input so far takes {:.2f} s", result_->run.seconds));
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
  std::vector<Ranked> field_;
  std::optional<RaceResult> result_;
  std::uint64_t runs_ = 0;
};

}  // namespace

std::optional<RaceResult> race_for_slowest(const Tester& tester, std::uint64_t seed, double seconds,
                                           Observer& observer) {
  Race race(tester, seed, seconds, observer);
  try {
    race.run();
  } catch (const Interrupted&) {
    observer.on_step("interrupted");
  }
  return std::move(race).result();
}

}  // namespace refute
