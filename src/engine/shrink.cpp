#include "engine/shrink.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "engine/shrink_size.h"
#include "engine/shrink_time_out.h"
#include "runner/inspector.h"

namespace refute {
namespace {

bool is_shrunk(const Failure& failure) {
  return failure.shrunk.input != failure.original.input;
}

// Tells a Shrinker what counts as the same failure, and confirms its result in fresh processes.
class ShrinkStep {
 public:
  ShrinkStep(const Tester& tester, Failure& failure, const ShrinkPlan& plan)
      : tester_(tester), inputs_(*tester.problem.inputs), failure_(failure), plan_(plan) {}

  void run() {
    if (failure_.original.is_large && !is_shrunk(failure_)) {
      shrink_size();
    }
    const bool tries_examples = !inputs_.can_validate() && !is_shrunk(failure_);
    if (tries_examples && !plan_.tries_original_first) {
      take_smallest_failing_example();
    }
    shrink_original();
    if (tries_examples && plan_.tries_original_first && !is_shrunk(failure_) &&
        take_smallest_failing_example()) {
      shrink_original();
    }
    if (std::string obstacle = what_stopped_it(); !obstacle.empty()) {
      failure_.notes.push_back(std::move(obstacle));
    }
    if (!jury_error_.empty() && inputs_.can_validate()) {
      failure_.notes.push_back("While shrinking, on an input that the validator accepts, " +
                               jury_error_);
    }
  }

 private:
  // One more candidate that fails would take about as long as the failure did.
  bool out_of_time() const { return clock_.seconds() + failure_.shrunk.seconds > plan_.seconds; }

  std::string what_stopped_it() const {
    constexpr std::size_t readable_bytes = 200;
    if (!obstacle_.empty()) {
      return obstacle_;
    }
    if (!inputs_.can_validate() && !is_shrunk(failure_) &&
        failure_.shrunk.input.size() > readable_bytes) {
      return fmt::format(
          "It did not shrink{}. Without a validator, refute only tries inputs like those that the "
          "generator prints; --validator, or a generator that also prints small cases, would help.",
          out_of_time() ? fmt::format(" within --shrink-time {:g}", plan_.seconds) : "");
    }
    if (out_of_time()) {
      return fmt::format("Shrinking stopped at its budget of {:g} s; --shrink-time sets it.",
                         plan_.seconds);
    }
    return "";
  }

  bool is_same_bug(const Run& run) const {
    return run.verdict == failure_.original.verdict &&
           !(plan_.is_other_bug && plan_.is_other_bug(run));
  }

  bool needs_fresh_runs() const {
    return plan_.is_other_bug && failure_.original.verdict == Verdict::runtime_error;
  }

  // Only a wrong answer needs the reference, which may be far too slow for a large input. But where
  // nothing validates, a reference that fails is the only sign of an illegal one.
  TestCase case_of(const SharedText& input) const {
    const Run& original = failure_.original;
    const bool needs_answer =
        original.verdict == Verdict::wrong_answer || !original.is_large || !inputs_.can_validate();
    return {.input = input,
            .compared = original.compared && needs_answer,
            .is_large = original.fault.has_value()};
  }

  // Only the build that showed it is run.
  bool has_same_fault(const SharedText& input) const {
    const Fault& fault = failure_.original.fault.value();
    Inspector& inspector = *tester_.program.inspector();
    const Run run{.input = input, .seconds = failure_.original.seconds};
    return std::ranges::any_of(fault.kind == Fault::Kind::narrowing
                                   ? inspector.narrowings_in(run)
                                   : inspector.faults_in(run).value_or(std::vector<Fault>{}),
                               std::bind_front(&Fault::has_site_of, fault));
  }

  bool fails_alike(const SharedText& input, RunMode mode) {
    if (failure_.original.fault && inputs_.can_validate()) {
      return has_same_fault(input);
    }
    try {
      const Run run = tester_.run(case_of(input), needs_fresh_runs() ? RunMode::fresh : mode);
      // A reference that no longer prints anything has probably been given an illegal input.
      if (!inputs_.can_validate() && run.compared && trim_end(run.expected).empty() &&
          !trim_end(failure_.original.expected).empty()) {
        return false;
      }
      return is_same_bug(run);
    } catch (const JuryError& error) {
      jury_error_ = error.what();
      return false;
    }
  }

  // The run of a smaller input, if it has the original's verdict or shows the program to be flaky.
  std::optional<Run> confirmed(const SharedText& input) {
    try {
      // The run that failed was not kept, so a stand-in with only its verdict is the suspect.
      Run run = failure_.original.fault
                    ? tester_.run(case_of(input), RunMode::fresh)
                    : tester_.confirm(case_of(input),
                                      {.verdict = failure_.original.verdict, .fresh = false});
      run.is_large = failure_.original.is_large;
      if (is_same_bug(run) || run.verdict == Verdict::flaky) {
        return run;
      }
    } catch (const JuryError& error) {
      jury_error_ = error.what();
    }
    return std::nullopt;
  }

  // Replaces the whole failure, including its original input and its seed.
  bool take_smallest_failing_example() {
    std::vector<const SeededInput*> smaller;
    for (const SeededInput& example : inputs_.examples()) {
      if (example.input.size() < failure_.original.input.size()) {
        smaller.push_back(&example);
      }
    }
    std::ranges::stable_sort(smaller, {},
                             [](const auto* example) { return example->input.size(); });
    for (const SeededInput* example : smaller) {
      if (clock_.seconds() > plan_.seconds / 2) {
        break;
      }
      const auto run =
          fails_alike(example->input, RunMode::fast) ? confirmed(example->input) : std::nullopt;
      if (run && is_same_bug(*run)) {
        failure_ = {.seed = example->seed, .original = *run, .shrunk = *run};
        return true;
      }
    }
    return false;
  }

  void shrink_size() {
    const SeededInput largest{failure_.original.input, failure_.seed};
    const auto fails = [&](const SharedText& input) { return fails_alike(input, RunMode::fresh); };
    const std::optional<SharedText> smaller =
        smallest_failing_size(inputs_, largest, fails, [&] { return out_of_time(); });
    if (const std::optional<Run> run = smaller ? confirmed(*smaller) : std::nullopt) {
      failure_.shrunk = *run;
    }
  }

  void shrink_original() {
    if (failure_.original.fault) {
      shrink_with(RunMode::fresh);
      return;
    }
    // If the result of fast runs does not hold in a fresh process, it starts again with fresh ones.
    if ((needs_fresh_runs() || !shrink_with(RunMode::fast)) &&
        failure_.original.verdict != Verdict::time_limit) {
      shrink_with(RunMode::fresh);
    }
  }

  // False if the result could not be confirmed.
  bool shrink_with(RunMode mode) {
    Shrinker shrinker(
        {.input = failure_.shrunk.input,
         .is_simpler = std::bind_front(&Inputs::is_simpler, &inputs_),
         .still_fails = [&](const SharedText& candidate) { return fails_alike(candidate, mode); },
         .should_stop = [&] { return interrupted() || out_of_time(); },
         .random_tries = mode == RunMode::fast ? tester_.program.cases_per_second() / 4 : 0,
         .has_least_size = failure_.original.is_large && failure_.seed});
    inputs_.offer_simpler(shrinker);
    obstacle_ = shrinker.obstacle();
    if (shrinker.successes() == 0) {
      return true;
    }
    const std::optional<Run> run = confirmed(shrinker.best());
    if (run) {
      failure_.shrunk = *run;
      failure_.validated = inputs_.can_validate();
    }
    return run.has_value();
  }

  const Tester& tester_;
  Inputs& inputs_;
  Failure& failure_;
  const ShrinkPlan& plan_;
  Stopwatch clock_;
  std::string obstacle_;
  std::string jury_error_;
};

// To a run that was shrunk without one, if the reference can give it now. That may also show that a
// wrap is harmless.
void add_answer(const Tester& tester, Run& run) {
  constexpr double max_seconds = 0.3;
  const Oracle& oracle = tester.problem.oracle;
  if (run.compared || !oracle.reference) {
    return;
  }
  std::optional<std::string> answer = oracle.quick_reference
                                          ? oracle.quick_reference(run.input, max_seconds).text
                                          : oracle.answer(run.input, RunMode::fresh);
  if (!answer) {
    return;
  }
  run.expected = std::move(*answer);
  run.compared = run.has_answer = true;
  if (run.fault && run.fault->is_wrap()) {
    tester.run({.input = run.input, .answer = run.expected, .is_large = true}, RunMode::fresh);
  }
}

}  // namespace

Failure shrink(const Tester& tester, Failure failure, const ShrinkPlan& plan) {
  const Problem& problem = tester.problem;
  std::vector<std::string>& notes = failure.notes;
  try {
    const bool is_wrong_answer = failure.original.verdict == Verdict::wrong_answer;
    // An answer from a file is for its own input only.
    const bool judges_others =
        problem.oracle.reference ||
        (problem.oracle.can_judge() && trim_end(failure.original.expected).empty());
    if (!judges_others && (is_wrong_answer || !problem.inputs->can_validate())) {
      notes.emplace_back(
          "It is not shrunk, since nothing gives the answers to other inputs; --ref would.");
    } else if (failure.original.verdict == Verdict::flaky) {
      notes.emplace_back(
          "It is not shrunk, since a failure that comes and goes cannot guide that.");
    } else if (plan.seconds <= 0) {
      notes.emplace_back("It is not shrunk, since --shrink-time is 0.");
    } else {
      const bool is_time_out = failure.original.verdict == Verdict::time_limit;
      if (is_time_out) {
        shrink_time_out(tester, failure, plan);
      }
      if (!is_time_out || plan.waits_out_limits) {
        ShrinkStep(tester, failure, plan).run();
      }
      add_answer(tester, failure.shrunk);
    }
  } catch (const Interrupted&) {
    notes.emplace_back("Shrinking was interrupted.");
  }
  if (problem.inputs->guesses_legality() && (failure.seed || is_shrunk(failure))) {
    failure.validated = false;
    failure.legality_is_guessed = true;
    notes.emplace_back(
        "That this input is legal is only a guess: the format is a draft from the samples. Check "
        "the input "
        "against the statement, and correct the format if it is not legal.");
  } else if (failure.unchecked_original) {
    notes.emplace_back(
        "No validator has checked the input that you gave. If it is illegal, this is no "
        "counterexample; --validator would tell.");
  } else if (!problem.inputs->can_validate() && problem.oracle.can_judge() && !is_shrunk(failure)) {
    notes.emplace_back(
        "No validator has checked that this input is legal; --validator would. It is as the "
        "problem's generator or files gave it.");
  }
  return failure;
}

std::optional<Failure> shrink_unless_known(const Tester& tester, const Failure& found,
                                           ShrinkPlan plan, const KnownBugs& known) {
  Failure failure = shrink(tester, found, plan);
  if (failure.shrunk.fault && tester.is_harmless(*failure.shrunk.fault)) {
    return std::nullopt;
  }
  const bool was_timed_once = failure.original.is_large && !is_shrunk(failure) &&
                              failure.original.verdict == Verdict::time_limit;
  try {
    if (was_timed_once && !times_out_again(tester, failure)) {
      return std::nullopt;
    }
  } catch (const Interrupted&) {
    failure.notes.emplace_back("It was timed only once.");
  }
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
