#include "engine/triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "problems/reference.h"

namespace refute {
namespace {

void fail_by(Fault fault, Run& run) {
  run.verdict = Verdict::runtime_error;
  run.detail = fault.words();
  run.line = fault.line;
  run.fault = std::move(fault);
}

}  // namespace

Triage::Triage(const Problem& problem, Program& program)
    : problem_(problem),
      program_(program),
      self_checker_(std::make_unique<SelfChecker>(problem, program)),
      control_(std::async(std::launch::deferred, &Triage::run_control, this)) {}

void Triage::give_verdict(Run& run, RunMode mode, const checks::Rerun& rerun) const {
  // A guessed input that crashes the reference is illegal, and proves nothing.
  if (run.reference_end == ReferenceEnd::crashed && problem_.inputs.guesses_legality()) {
    run.verdict = Verdict::accepted;
    run.warnings.clear();
    return;
  }
  if (!run.failed() && run.compared) {
    compare(run, mode);
  }
  // Where the answer is right, the time is better spent on further inputs.
  Inspector* const inspector = run.is_inspected ? program_.inspector() : nullptr;
  if (!run.failed() && inspector != nullptr && !(run.compared && inspector->skips_as_costly(run))) {
    inspect(run);
  }
  if (!run.failed()) {
    self_checker_->examine(run, mode, rerun);
  }
}

std::optional<std::string> Triage::fault_of_reference(Run& run) const {
  const auto fault = run.differs_from_answer() ? examine_reference(problem_, run) : std::nullopt;
  if (fault && fault->is_proven) {
    return "the outputs differ, but " + fault->words;
  }
  if (fault) {
    run.warnings.push_back({Warning::Kind::reference_is_wrong, fault->words});
  }
  return std::nullopt;
}

void Triage::compare(Run& run, RunMode mode) const {
  std::optional<std::string> objection = problem_.oracle.objection(run, mode);
  if (objection && problem_.oracle.allows_rounding &&
      is_off_by_rounding(run.expected, run.actual) &&
      (contains(run.expected, ".") || problem_.has_decimal_answers())) {
    const auto [expected, actual] = first_difference(run.expected, run.actual);
    run.warnings.push_back(
        {Warning::Kind::decimals,
         fmt::format(
             "it prints {} for {}, which is taken as right; --tolerance or --compare tokens "
             "says how the judge compares decimals",
             excerpt(actual, 40), excerpt(expected, 40))});
  } else if (objection) {
    run.verdict = Verdict::wrong_answer;
    run.detail = std::move(*objection);
  }
}

void Triage::inspect(Run& run) const {
  Reference* const reference = problem_.oracle.reference_program.get();
  // Equal outputs settle it, unless the reference may overflow in the same way.
  const bool is_right = run.compared && (reference == nullptr || reference->inspector() == nullptr);
  std::vector<Fault> faults = program_.inspector()->inspect(run, !is_right).faults;
  // A fault outside the user's source is a library's. Sanitizers themselves can overflow the stack.
  std::erase_if(faults,
                [](const Fault& fault) { return !fault.line || fault.what == "stack-overflow"; });

  std::optional<std::string> effect = "";
  if (!is_right && std::ranges::any_of(faults, &Fault::is_overflow)) {
    effect = effect_of_overflow(run);
  }
  if (effect && !effect->empty()) {
    // A hash may overflow beside the sum that matters.
    std::ranges::stable_sort(faults, std::greater(), [&](const Fault& fault) {
      return std::pair(fault.is_overflow(),
                       std::ranges::none_of(control_.get().harmless_faults,
                                            std::bind_front(&Fault::has_site_of, fault)));
    });
    faults.front().effect = std::move(*effect);
    fail_by(faults.front(), run);
    return;
  }
  if (const auto overrun = std::ranges::find_if(faults, &Fault::is_overrun);
      overrun != faults.end()) {
    fail_by(*overrun, run);
    return;
  }
  const char* const why_overflow_is_harmless =
      run.compared ? "; the answer is still right"
      : effect     ? "; it did not change the output"
                   : "; refute cannot tell whether that changes the output";
  for (const Fault& fault : faults) {
    const char* const why = fault.is_overflow() ? why_overflow_is_harmless
                            : fault.kind == Fault::Kind::stray_index
                                ? "; no memory outside the variable is touched"
                                : "";
    run.warnings.push_back({Warning::Kind::undefined_behaviour, fault.what + why, fault.line});
  }
}

std::optional<std::string> Triage::effect_of_overflow(const Run& run) const {
  const std::optional<std::string> widened = program_.inspector()->widened_output(run);
  if (widened && !problem_.oracle.tells_apart(run.input, *widened, run.actual)) {
    return "";
  }
  if (run.compared && !examine_reference(problem_, run).value_or(ReferenceFault{}).is_proven) {
    return "";
  }
  if (!widened || !control_.get().is_widened_alike) {
    return std::nullopt;
  }
  const auto [wide, narrow] = first_difference(*widened, run.actual);
  return fmt::format(
      R"(With wider integers it prints "{}" in place of "{}".{})", excerpt(wide, 40),
      excerpt(narrow, 40),
      run.compared ? " The reference overflows too." : " If that is meant, use an unsigned type.");
}

// The samples, which the program has passed, and the tiniest inputs.
Triage::Control Triage::run_control() const {
  constexpr std::uint64_t tiny_count = 40;
  constexpr std::uint64_t inspected_count = 3;
  const Inputs& inputs = problem_.inputs;
  Inspector& inspector = *program_.inspector();
  const std::unique_ptr<CaseSource> cases =
      inputs.scaler ? inputs.generator->campaign(0, "tiny") : inputs.generator->test_set().cases;
  Control control;
  const std::uint64_t count = cases->fixed_count() + (inputs.scaler ? tiny_count : 0);
  for (std::uint64_t index = 0; index < count && control.is_widened_alike; ++index) {
    const std::optional<TestCase> test = cases->case_at(index);
    if (!test || (index < cases->fixed_count() && !test->answer)) {
      continue;
    }
    Run run{.input = test->input};
    program_.run(run, RunMode::fresh);
    const std::optional<std::string> widened = inspector.widened_output(run);
    control.is_widened_alike =
        run.failed() || (widened && !problem_.oracle.tells_apart(run.input, *widened, run.actual));
    if (index < inspected_count) {
      std::ranges::move(inspector.inspect(run, false).faults,
                        std::back_inserter(control.harmless_faults));
    }
  }
  return control;
}

}  // namespace refute
