#include "engine/fix/verify.h"

#include "base/errors.h"
#include "base/interrupt.h"
#include "engine/fix/corpus.h"

namespace refute::fix {
namespace {

// A program may be both wrong and too slow. A time-out that it has without the edit too is then
// noted, and the search goes on.
class EditedProgram : public UserProgram {
 public:
  // `original` is null if every time-out counts.
  EditedProgram(BuildRequest request, const ProgramOptions& options, const Tester* original,
                std::atomic<bool>& is_still_slow)
      : UserProgram(std::move(request), options),
        original_(original),
        is_still_slow_(is_still_slow) {}

  void run(Run& run, RunMode mode) override {
    UserProgram::run(run, mode);
    excuse_old_slowness(run);
  }

  void run_batch(std::span<Run> batch, RunMode mode,
                 const std::function<bool(Run&)>& goes_on) override {
    UserProgram::run_batch(batch, mode, [&](Run& run) {
      excuse_old_slowness(run);
      return goes_on(run);
    });
  }

 private:
  void excuse_old_slowness(Run& run) {
    if (original_ == nullptr || run.verdict != Verdict::time_limit || run.allowed_seconds) {
      return;
    }
    if ((is_still_slow_ && run.input.size() > readable_bytes) ||
        original_->run({.input = run.input, .compared = false}, RunMode::fresh).verdict ==
            Verdict::time_limit) {
      is_still_slow_ = true;
      run.verdict = Verdict::accepted;
      run.compared = run.is_inspected = false;
      run.self_checks = SelfChecks::none;
    }
  }

  const Tester* original_;
  std::atomic<bool>& is_still_slow_;
};

// The failures first, as far as a short time allows. One that comes only at times is repeated.
bool passes_stored(const Tester& edited, const std::deque<Run>& stored) {
  constexpr double max_seconds = 0.3;
  constexpr int repeats_if_flaky = 20;
  const auto passes = [&](const Run& old) {
    const Run run = edited.run(case_of(old), RunMode::fresh);
    return !run.failed() && run.compared == old.compared;
  };
  for (int left = stored.front().verdict == Verdict::flaky ? repeats_if_flaky : 1; left > 0;
       --left) {
    if (!passes(stored.front())) {
      return false;
    }
  }
  const Stopwatch clock;
  for (const bool has_failed : {true, false}) {
    for (auto old = stored.begin() + 1; old != stored.end() && clock.seconds() < max_seconds;
         ++old) {
      if (old->failed() == has_failed && !passes(*old)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

Verification verify(const Tester& original, const ProgramSetup& setup, BuildRequest request,
                    const std::deque<Run>& stored, const SearchPlan& plan) {
  const Problem& problem = original.problem;
  request.kind = setup.sanitize ? BuildKind::sanitized : BuildKind::judge;
  Observer silent;
  const PipelineOptions options{
      .shrink_seconds = 0.3, .has_spare_core = plan.jobs > 1, .tries_saved = false};
  std::atomic<bool> is_still_slow = false;
  const bool was_too_slow = stored.front().verdict == Verdict::time_limit;
  std::optional<Pipeline> pipeline;
  try {
    pipeline.emplace(
        problem, setup,
        std::make_unique<EditedProgram>(std::move(request), options.program,
                                        was_too_slow ? nullptr : &original, is_still_slow),
        options, silent);
  } catch (const UsageError&) {
    return {};  // It does not compile.
  }
  if (!passes_stored(pipeline->tester(), stored)) {
    return {};
  }
  pipeline->run_campaign(*problem.inputs.generator->campaign(plan.campaign_seed.value_or(0), ""),
                         plan);
  throw_if_interrupted();
  const Summary& summary = pipeline->summary();
  if (!summary.failures.empty()) {
    const Failure& failure = summary.failures.front();
    return {.breaking_run =
                failure.legality == Legality::unchecked_edit ? failure.original : failure.shrunk};
  }
  const LargeInputs& large = summary.campaign.large;
  if (!problem.oracle.can_judge()) {
    return {.tests = TestsPassed{summary.cases + large.cases, large.cases, false, is_still_slow}};
  }
  return {.tests = TestsPassed{summary.cases - summary.uncompared_cases + large.compared,
                               large.compared, summary.campaign.listed_every_input, is_still_slow}};
}

}  // namespace refute::fix
