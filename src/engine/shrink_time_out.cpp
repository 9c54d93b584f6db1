#include "engine/shrink_time_out.h"

#include <fmt/format.h>

#include <cmath>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/stopwatch.h"
#include "engine/growth.h"

namespace refute {
namespace {

class TimeOutStep {
 public:
  TimeOutStep(const Tester& tester, Failure& failure, const ShrinkPlan& plan)
      : tester_(tester),
        inputs_(*tester.problem.inputs),
        failure_(failure),
        limit_seconds_(tester.program.facts().limits.value_or(Limits{}).seconds),
        plan_(plan) {}

  void run() {
    if (!failure_.original.is_large || !has_gradual_growth()) {
      shrink_as_hang();
    }
    confirm_smallest();
  }

 private:
  // If so, it suggests the size that should take twice the limit, so that it fails on every run.
  bool has_gradual_growth() {
    const SeededInput largest{failure_.original.input, failure_.seed};
    const Growth growth = measure_growth(tester_, largest, limit_seconds_ / 5);
    const std::optional<double> exponent = growth.exponent();
    if (!exponent) {
      if (growth.too_slow && growth.too_slow->input.size() < largest.input.size()) {
        candidates_.push_back(growth.too_slow->input);
      }
      // Slow from the first size that shows, or not slow at any smaller one.
      return !growth.timings.empty() && growth.timings.back().seconds > limit_seconds_ / 100;
    }
    failure_.notes.push_back(
        fmt::format("Its time grows as {}; `refute slowest` also finds the hottest line.",
                    growth_words(*exponent)));
    const auto [last_size, last_seconds] = growth.timings.back();
    const double size =
        static_cast<double>(last_size) * std::pow(2 * limit_seconds_ / last_seconds, 1 / *exponent);
    if (size < 0.9 * static_cast<double>(inputs_.size_of(largest.input))) {
      if (const auto smaller = inputs_.resized(largest, static_cast<std::int64_t>(size))) {
        candidates_.push_back(smaller->input);
      }
    }
    return true;
  }

  void shrink_as_hang() {
    const double allowed_seconds = std::max(0.02, limit_seconds_ / 100);
    const double budget_seconds = std::max(0.3, 0.45 * limit_seconds_);
    double running_seconds = 0;
    const auto hangs = [&](const SharedText& input) {
      const Stopwatch clock;
      const bool is_cut = timed_out(input, allowed_seconds, RunMode::fast).has_value();
      running_seconds += clock.seconds();
      if (is_cut) {
        candidates_.push_back(input);
      }
      return is_cut;
    };
    Shrinker shrinker({.input = candidates_.empty() ? failure_.original.input : candidates_.back(),
                       .is_simpler = std::bind_front(&Inputs::is_simpler, &inputs_),
                       .still_fails = hangs,
                       .should_stop = [&] {
                         return interrupted() || running_seconds > budget_seconds ||
                                clock_.seconds() > plan_.seconds;
                       }});
    inputs_.offer_simpler(shrinker);
    if (shrinker.stopped() && !plan_.waits_out_limits) {
      failure_.notes.emplace_back(
          "A time-out is only shrunk briefly, unless --shrink-time is given.");
    }
  }

  // The last candidates may be merely slow. Those cost less than a limit each to rule out.
  void confirm_smallest() {
    const Stopwatch clock;
    for (std::size_t back = 1; back <= candidates_.size() && clock.seconds() < limit_seconds_ / 5;
         back *= 2) {
      if (auto run =
              timed_out(candidates_[candidates_.size() - back], limit_seconds_, RunMode::fresh)) {
        run->is_large = failure_.original.is_large;
        failure_.shrunk = std::move(*run);
        failure_.validated = inputs_.can_validate();
        return;
      }
    }
  }

  std::optional<Run> timed_out(const SharedText& input, double seconds, RunMode mode) const {
    try {
      // Where nothing validates, a reference that fails is the only sign of an illegal input.
      const Run run = tester_.run(
          {.input = input, .compared = !inputs_.can_validate(), .seconds = seconds}, mode);
      return run.verdict == Verdict::time_limit ? std::optional(run) : std::nullopt;
    } catch (const JuryError&) {
      return std::nullopt;
    }
  }

  const Tester& tester_;
  Inputs& inputs_;
  Failure& failure_;
  double limit_seconds_;
  const ShrinkPlan& plan_;
  Stopwatch clock_;
  std::vector<SharedText> candidates_;  // Each is smaller than the one before.
};

}  // namespace

void shrink_time_out(const Tester& tester, Failure& failure, const ShrinkPlan& plan) {
  TimeOutStep(tester, failure, plan).run();
}

bool times_out_again(const Tester& tester, Failure& failure) {
  constexpr double near_miss = 1.4;
  const double limit = tester.program.facts().limits.value_or(Limits{}).seconds;
  const Run again =
      tester.run({.input = failure.shrunk.input, .compared = false, .seconds = near_miss * limit},
                 RunMode::fresh);
  if (again.failed()) {
    return true;
  }
  if (again.seconds <= limit) {
    notice_once("a large input passed the time limit once but not twice, so it is near that limit");
    return false;
  }
  failure.notes.push_back(fmt::format(
      "It takes {:.2f} s, which is so near the limit that the judge's machine may keep it.",
      again.seconds));
  return true;
}

}  // namespace refute
