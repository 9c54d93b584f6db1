#include "engine/shrink.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "engine/growth.h"
#include "runner/inspector.h"

namespace refute {
namespace {

// Each stage looks for a smaller input that passes is_same_failure(), starting from the best so
// far, and only the last result is confirmed in fresh processes.
class ShrinkStages {
 public:
  ShrinkStages(const Tester& tester, Failure& failure, const ShrinkPlan& plan)
      : tester_(tester), inputs_(tester.problem.inputs), failure_(failure), plan_(plan) {}

  void run() {
    if (failure_.original.verdict == Verdict::time_limit) {
      shrink_time_out();
    } else {
      const bool tries_examples = !inputs_.can_validate();
      if (tries_examples && !plan_.tries_original_first) {
        take_smallest_failing_example();
      }
      shrink_original();
      if (tries_examples && plan_.tries_original_first && !failure_.is_shrunk() &&
          take_smallest_failing_example()) {
        shrink_original();
      }
    }
    if (failure_.shrunk.failed() && !failure_.shrunk.compared) {
      add_answer();
    }
    add_notes();
  }

 private:
  // If the result of fast runs does not hold in a fresh process, it starts again with fresh ones.
  void shrink_original() {
    for (const RunMode mode : {RunMode::fast, RunMode::fresh}) {
      mode_ = mode;
      best_ = {failure_.original.input, failure_.seed};
      climb_own_style();
      edit(0.6);
      if (is_long() && try_other_styles()) {
        climb_own_style();
      }
      edit(1);
      if (best_.input == failure_.original.input || take_if_confirmed(best_.input)) {
        return;
      }
    }
  }

  // Small sizes cost little, so it climbs from the smallest, and then bisects.
  void climb_own_style() {
    Ladder ladder(inputs_, best_);
    std::int64_t passing = 0;
    std::int64_t failing = is_long() ? ladder.top_size() : 0;
    const auto try_size = [&](std::int64_t size) {
      const std::optional<SeededInput> input = ladder.at(size);
      (input && take_if_failing(*input) ? failing : passing) = size;
    };
    const Stopwatch clock;
    for (std::size_t rung = 0; rung < ladder.rungs().size() && ladder.rungs()[rung] < failing;
         rung += 1 + static_cast<std::size_t>(20 * clock.seconds() / plan_.seconds)) {
      try_size(ladder.rungs()[rung]);
    }
    // An array that is one short fails at the very top only.
    if (failing == ladder.top_size() && failing - passing > 1) {
      try_size(failing - 1);
    }
    while (failing - passing > 1 && !is_out_of_time(0.5)) {
      // By an even step, since a bug may need an odd size.
      try_size(failing - std::max<std::int64_t>(1, (failing - passing) / 4 * 2));
    }
    has_least_size_ = failing > 0 && failing - passing <= 1;
  }

  // The failure may come at a far smaller size in another style, or by chance.
  bool try_other_styles() {
    constexpr std::uint64_t max_styles = 64;
    const Ladder ladder(inputs_, best_);
    const double seconds_for_rung = plan_.seconds / 4 / static_cast<double>(ladder.rungs().size());
    for (const std::int64_t size : ladder.rungs()) {
      const std::unique_ptr<CaseSource> styles = inputs_.generator->cases_at_limits(size, size);
      const Stopwatch clock;
      for (std::uint64_t index = 0; index < max_styles && clock.seconds() < seconds_for_rung;
           ++index) {
        const std::optional<TestCase> test = styles->case_at(index);
        if (!test || test->input.size() > best_.input.size() / 2 || is_out_of_time(0.85)) {
          break;
        }
        if (take_if_failing({test->input, styles->seed_at(index, test->input)})) {
          return true;
        }
      }
    }
    return false;
  }

  // While the input is long, it leaves the rest of the time to later stages. True if it got to the
  // end of its edits.
  bool edit(double share_of_time) {
    if (best_.input == fully_edited_) {
      return true;
    }
    Shrinker shrinker(
        {.input = best_.input,
         .is_simpler = std::bind_front(&InputEditor::is_simpler, inputs_.editor),
         .still_fails = [&](const SharedText& input) { return take_if_failing({input}); },
         .should_stop = [&] { return is_out_of_time(is_long() ? share_of_time : 1); },
         .random_tries = runs_fresh() || cut_seconds_ ? 0 : tester_.program.cases_per_second() / 4,
         .has_least_size = has_least_size_});
    inputs_.editor->offer_simpler(shrinker);
    obstacle_ = shrinker.obstacle();
    fully_edited_ = shrinker.stopped() ? "" : best_.input;
    return !shrinker.stopped();
  }

  // A program that is slow is taken down to the size that should need twice the limit, so that it
  // fails on every run. Otherwise candidates get a small part of the limit, and the result is
  // confirmed.
  void shrink_time_out() {
    const double limit = tester_.limit_seconds();
    best_ = {failure_.original.input, failure_.seed};
    Ladder ladder(inputs_, best_);
    const Growth growth = measure_growth(tester_, ladder, limit / 5);
    bool is_simplest = false;
    if (const std::optional<double> exponent = growth.exponent()) {
      failure_.notes.push_back(fmt::format(
          "Its time grows as about n^{:.1f}; `refute slowest` also finds the hottest line.",
          *exponent));
      const auto [size, seconds] = growth.timings.back();
      const double wanted =
          static_cast<double>(size) * std::pow(2 * limit / seconds, 1 / *exponent);
      if (wanted < 0.9 * static_cast<double>(ladder.top_size())) {
        hanging_.push_back(ladder.at(static_cast<std::int64_t>(wanted)).value_or(best_).input);
      }
    } else if (!growth.is_gradual(limit)) {
      cut_seconds_ = std::max({0.02, limit / 100, 3 * growth.least_seconds});
      best_ = growth.too_slow.value_or(best_);
      hanging_.push_back(best_.input);
      is_simplest = edit(1) && inputs_.can_validate() && has_seen_a_pass_;
    }
    // The last candidates may be merely slow. Those cost less than a limit each to rule out.
    const Stopwatch clock;
    for (std::size_t back = 1; back <= hanging_.size() && clock.seconds() < limit / 5; back *= 2) {
      const SharedText& input = hanging_[hanging_.size() - back];
      const Run run = input == failure_.original.input
                          ? failure_.original
                          : tester_.run({.input = input, .compared = false}, RunMode::fresh);
      if (run.verdict == Verdict::time_limit) {
        failure_.shrunk = run;
        failure_.never_ends = is_simplest && back == 1 && !is_long() && run.seconds > limit / 2;
        break;
      }
    }
    if (!failure_.is_shrunk() && failure_.original.is_inspected) {
      time_again(limit);
    }
  }

  // The large cases are timed only once, and a busy machine may have been to blame.
  void time_again(double limit) {
    constexpr double near_miss = 1.4;
    Run again = tester_.run(
        {.input = failure_.shrunk.input, .compared = false, .seconds = near_miss * limit},
        RunMode::fresh);
    if (!again.failed() && again.seconds <= limit) {
      again.warnings = {{Warning::Kind::near_time_limit,
                         "a large input exceeded the time limit in one of two runs"}};
      failure_.shrunk = std::move(again);
    } else if (!again.failed()) {
      failure_.notes.push_back(fmt::format(
          "It takes {:.2f} s, so near the limit that it may pass on the judge.", again.seconds));
    }
  }

  // Replaces the whole failure, including its original input and its seed.
  bool take_smallest_failing_example() {
    std::vector<SeededInput> examples(inputs_.generator->examples().begin(),
                                      inputs_.generator->examples().end());
    std::ranges::stable_sort(examples, {}, [](const auto& one) { return one.input.size(); });
    for (const SeededInput& example : examples) {
      if (example.input.size() >= failure_.original.input.size() || is_out_of_time(0.5)) {
        break;
      }
      if (take_if_failing(example) && take_if_confirmed(example.input)) {
        failure_ = {.seed = example.seed, .original = failure_.shrunk, .shrunk = failure_.shrunk};
        return true;
      }
    }
    return false;
  }

  // For the report, and since a right answer clears an overflow.
  void add_answer() {
    Run& shrunk = failure_.shrunk;
    if (!tester_.problem.oracle.reference || (is_long() && !failure_.original.compared)) {
      return;
    }
    Run run = tester_.prepare_run({.input = shrunk.input, .answer_is_optional = true}, mode_);
    if (!run.compared) {
      return;
    }
    shrunk.expected = run.expected;
    shrunk.compared = shrunk.has_answer = true;
    if (shrunk.fault && shrunk.fault->is_overflow()) {
      run = tester_.run({.input = shrunk.input, .answer = run.expected, .is_inspected = true},
                        RunMode::fresh);
      shrunk = run.failed() ? shrunk : run;
    }
  }

  void add_notes() {
    std::vector<std::string>& notes = failure_.notes;
    if (!obstacle_.empty()) {
      notes.push_back(obstacle_);
    } else if (!inputs_.can_validate() && !failure_.is_shrunk() && is_long()) {
      notes.push_back(fmt::format(
          "It did not shrink{}. Without a validator, refute only tries inputs like those that the "
          "generator prints; --validator, or a generator that also prints small cases, would help.",
          was_out_of_time_ ? fmt::format(" within --shrink-time {:g}", plan_.seconds) : ""));
    } else if (was_out_of_time_) {
      notes.push_back(fmt::format(
          "Shrinking stopped at its budget of {:g} s; --shrink-time sets it.", plan_.seconds));
    }
    if (!jury_error_.empty() && inputs_.can_validate()) {
      notes.push_back("While shrinking, on an input that the validator accepts, " + jury_error_);
    }
  }

  bool is_long() const { return best_.input.size() > readable_bytes; }

  bool is_out_of_time(double share) {
    const bool is_out = clock_.seconds() > share * plan_.seconds;
    was_out_of_time_ = was_out_of_time_ || (is_out && share == 1);
    return is_out || interrupted();
  }

  // A fast runner may not show how a large input exhausts the memory or the stack.
  bool runs_fresh() const {
    const Run& original = failure_.original;
    const bool needs_line = plan_.is_other_bug && original.verdict == Verdict::runtime_error;
    return mode_ == RunMode::fresh || needs_line ||
           (original.is_inspected && original.verdict != Verdict::wrong_answer && !cut_seconds_);
  }

  // Only a wrong answer needs the reference. But where nothing is sure to validate, a reference
  // that fails is the only sign of an illegal input.
  TestCase case_of(const SharedText& input) const {
    const Run& original = failure_.original;
    if (original.breach) {
      return {.input = input, .compared = false, .self_checks = original.self_checks};
    }
    const bool needs_answer = original.verdict == Verdict::wrong_answer ||
                              !inputs_.can_validate() || inputs_.guesses_legality();
    return {.input = input,
            .compared = original.compared && (needs_answer || original.dialogue),
            .answer_is_optional = true,
            .is_inspected = original.fault.has_value(),
            .seconds = cut_seconds_};
  }

  bool is_same_failure(const Run& run) const {
    const Run& original = failure_.original;
    // A reference that no longer prints anything has probably been given an illegal input.
    const bool seems_illegal = !inputs_.can_validate() && trim_end(run.expected).empty() &&
                               !trim_end(original.expected).empty();
    // Only a fresh run tells the kinds apart that other builds show.
    const bool has_same_breach =
        !original.breach ||
        (run.breach && (run.breach->kind == original.breach->kind ||
                        (run.breach->needs_builds() && original.breach->needs_builds())));
    return run.verdict == original.verdict && !seems_illegal && has_same_breach &&
           (!original.fault || (run.fault && run.fault->has_site_of(*original.fault))) &&
           !(plan_.is_other_bug && plan_.is_other_bug(run));
  }

  bool take_if_failing(const SeededInput& candidate) {
    try {
      // Sanitizers take most of the time, and the wider build alone tells an overflow's effect.
      TestCase test = case_of(candidate.input);
      const bool overflows = test.is_inspected && failure_.original.fault.value().is_overflow();
      test.is_inspected = test.is_inspected && !overflows;
      const Run run = tester_.run(test, runs_fresh() ? RunMode::fresh : RunMode::fast);
      if (run.reference_end == ReferenceEnd::crashed && !run.warnings.empty()) {
        jury_error_ = run.warnings.front().text;
      }
      if (overflows ? run.failed() || tester_.triage.effect_of_overflow(run).value_or("").empty()
                    : !is_same_failure(run)) {
        has_seen_a_pass_ = has_seen_a_pass_ || !run.failed();
        return false;
      }
    } catch (const JuryError& error) {
      jury_error_ = error.what();
      return false;
    }
    best_ = candidate;
    if (cut_seconds_) {
      hanging_.push_back(candidate.input);
    }
    return true;
  }

  bool take_if_confirmed(const SharedText& input) {
    try {
      // The run that failed was not kept, so a stand-in with only its verdict is the suspect.
      const Run& original = failure_.original;
      const Run run = original.fault ? tester_.run(case_of(input), RunMode::fresh)
                                     : tester_.confirm(case_of(input), {.verdict = original.verdict,
                                                                        .fresh = false,
                                                                        .breach = original.breach});
      if (is_same_failure(run) || run.verdict == Verdict::flaky) {
        failure_.shrunk = run;
        failure_.shrunk.is_inspected = original.is_inspected;
        return true;
      }
      if (original.fault && original.fault->is_overflow() && !run.failed()) {
        // The wider build prints something else here, where nothing overflows.
        tester_.program.inspector()->distrust_widening();
        failure_.shrunk = tester_.run(case_of(original.input), RunMode::fresh);
        return true;
      }
    } catch (const JuryError& error) {
      jury_error_ = error.what();
    }
    fully_edited_ = "";
    return false;
  }

  const Tester& tester_;
  const Inputs& inputs_;
  Failure& failure_;
  const ShrinkPlan& plan_;
  Stopwatch clock_;
  RunMode mode_ = RunMode::fast;
  SeededInput best_;
  bool has_least_size_ = false;
  SharedText fully_edited_;
  std::optional<double> cut_seconds_;
  std::vector<SharedText> hanging_;  // Each is smaller than the one before.
  bool has_seen_a_pass_ = false;
  bool was_out_of_time_ = false;
  std::string obstacle_;
  std::string jury_error_;
};

// Empty if it can be shrunk.
std::string_view why_not_shrunk(const Problem& problem, const Failure& failure,
                                const ShrinkPlan& plan) {
  const Run& run = failure.original;
  const Inputs& inputs = problem.inputs;
  // An answer from a file is for its own input only.
  const bool judges_others =
      problem.oracle.reference || (problem.oracle.can_judge() && trim_end(run.expected).empty());
  if (!judges_others && (run.differs_from_answer() || !inputs.can_validate())) {
    return "the answers to other inputs are unknown; give a brute force with --ref";
  }
  if (!failure.sample.empty() && inputs.guesses_legality()) {
    return "the format is only a draft, and a smaller input might be illegal";
  }
  if (run.verdict == Verdict::flaky) {
    return "it fails only on some runs";
  }
  return plan.seconds <= 0 ? "--shrink-time is 0" : "";
}

void settle_legality(const Problem& problem, Failure& failure) {
  const Inputs& inputs = problem.inputs;
  if (inputs.guesses_legality() && (failure.seed || failure.is_shrunk())) {
    failure.legality = Legality::guessed;
  } else if (failure.legality == Legality::unchecked_original) {
    failure.notes.emplace_back(
        "No validator has checked the input that you gave. If it is illegal, this is no "
        "counterexample; give --validator to find out.");
  } else if (!inputs.can_validate() && failure.is_shrunk()) {
    failure.legality = Legality::unchecked_edit;
  } else if (!inputs.can_validate() && problem.oracle.can_judge() && failure.sample.empty()) {
    failure.notes.emplace_back(
        "No validator has checked that this input is legal; give --validator for that. It comes "
        "unchanged from the problem's generator or files.");
  }
}

}  // namespace

Failure left_unshrunk(const Problem& problem, Failure failure, std::string_view why) {
  failure.notes.push_back(fmt::format("It is not shrunk, since {}.", why));
  settle_legality(problem, failure);
  return failure;
}

Failure shrink(const Tester& tester, Failure failure, const ShrinkPlan& plan) {
  try {
    if (const std::string_view why = why_not_shrunk(tester.problem, failure, plan); !why.empty()) {
      return left_unshrunk(tester.problem, std::move(failure), why);
    }
    ShrinkStages(tester, failure, plan).run();
  } catch (const Interrupted&) {
    failure.notes.emplace_back("Shrinking was interrupted.");
  }
  settle_legality(tester.problem, failure);
  return failure;
}

std::optional<Failure> shrink_unless_known(const Tester& tester, const Failure& found,
                                           ShrinkPlan plan, const KnownBugs& known) {
  Failure failure = shrink(tester, found, plan);
  if (!known.resemble(failure.shrunk)) {
    return failure;
  }
  if (known.resemble(found.original)) {
    return std::nullopt;
  }
  // A new bug can shrink into a known one, so shrink again and reject known bugs. If it was a known
  // bug after all, the result has as many tokens as the known input, and only its values differ.
  plan.is_other_bug = [&](const Run& run) { return known.resemble(run); };
  failure = shrink(tester, found, plan);
  return known.have_size_of(failure.shrunk) ? std::nullopt : std::optional(std::move(failure));
}

}  // namespace refute
