#include "engine/drivers.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/notice.h"

namespace refute {
namespace {

// The failure as it was saved, if its shrunk input still fails and that can be believed.
std::optional<Failure> failing_again(const Tester& tester, const SavedFailure& saved) {
  Run shrunk = tester.run(saved.shrunk, RunMode::fresh);
  if (shrunk.failed()) {
    shrunk = tester.confirm(saved.shrunk, shrunk, true);
  }
  if (!shrunk.failed()) {
    return std::nullopt;
  }
  if (const auto fault = tester.triage.fault_of_reference(shrunk)) {
    throw JuryError(*fault, shrunk.input);
  }
  const Inputs& inputs = tester.problem.inputs;
  Legality legality = Legality::sure;
  if (!saved.validated && inputs.guesses_legality()) {
    legality = Legality::guessed;
  } else if (!saved.validated && !inputs.can_validate()) {
    legality = Legality::unchecked_edit;
  }
  const bool is_unchecked = legality == Legality::unchecked_edit;
  Failure failure{.seed = saved.seed,
                  .original = shrunk,
                  .shrunk = shrunk,
                  .legality = legality,
                  .dropped_guess = saved.dropped_guess,
                  .path = saved.folder};
  if (saved.original.input != saved.shrunk.input &&
      (is_unchecked || shrunk.verdict != Verdict::time_limit)) {
    failure.original = tester.run(saved.original, RunMode::fresh);
  }
  if (is_unchecked && !failure.original.failed()) {
    notice(
        "only the shrunk input still fails; no validator has checked it, so it may be illegal and "
        "does not count");
    return std::nullopt;
  }
  return failure;
}

}  // namespace

void run_and_inspect(Pipeline& pipeline, TestCase test, const std::optional<std::string>& seed) {
  pipeline.run_one(test, seed);
  if (pipeline.goes_on() && pipeline.tester().program.inspector() != nullptr) {
    Summary& summary = pipeline.summary();
    summary.cases = summary.uncompared_cases = 0;  // It is one case, however often it runs.
    test.is_inspected = true;
    pipeline.run_one(test, seed);
  }
}

void replay_saved(Pipeline& pipeline, SavedFailure saved, const std::string& replay_command) {
  const Problem& problem = pipeline.tester().problem;
  for (TestCase* test : {&saved.shrunk, &saved.original}) {
    if (const auto flaw = problem.inputs.validator->flaw_in(test->input, RunMode::fresh)) {
      throw UsageError(fmt::format("an input in {} is illegal: {}", saved.folder.string(), *flaw));
    }
    *test = for_todays_oracle(*test, problem.oracle);
  }

  if (!saved.check.empty() && !problem.oracle.can_judge() &&
      !pipeline.tester().triage.self_checker().can_find(saved.check)) {
    throw UsageError(fmt::format(
        "{} was found without a reference, so it needs the same statement and samples, and a "
        "program that passes those",
        saved.folder.string()));
  }

  const Stopwatch clock;
  std::optional<Failure> failure = failing_again(pipeline.tester(), saved);
  pipeline.summary().cases += 1;
  pipeline.summary().uncompared_cases += saved.shrunk.compared ? 0 : 1;
  pipeline.summary().seconds += clock.seconds();
  if (failure) {
    failure->replay_command = replay_command;
    pipeline.explain_and_report(pipeline.tester(), std::move(*failure));
  } else if (saved.original.input != saved.shrunk.input) {
    saved.original.is_from_user = saved.unchecked_original;
    pipeline.run_one(saved.original, saved.seed);
  }
}

}  // namespace refute
