#include "engine/triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "engine/ladder.h"
#include "problems/reference.h"

namespace refute {
namespace {

// Without one, nothing is narrowed, and the build that would show it need not be waited for.
bool has_large_number(const Run& run) {
  constexpr std::size_t many_bytes = 1000;
  const auto is_long = [](std::string_view token) { return token.size() > 4; };
  return run.input.size() + run.expected.size() > many_bytes ||
         std::ranges::any_of(split_tokens(run.input.str() + " " + run.expected.str()), is_long);
}

// This needs no sanitizer, so it works for Java too.
bool is_overflowed_form(std::string_view expected, std::string_view actual) {
  const auto narrow = parse_number<std::int32_t>(expected);
  const auto wide = parse_number<std::int64_t>(actual);
  return narrow && wide && *narrow < 0 && *wide > 0 && static_cast<std::int32_t>(*wide) == *narrow;
}

// A brute force that shifts its bit mask out answers a large input at once, and wrongly.
std::optional<std::int64_t> smaller_size_unanswered(const Problem& problem,
                                                    const SharedText& input) {
  constexpr Bounds mask_bits{"", 10, 64};
  Ladder ladder(*problem.inputs, {input});
  if (ladder.top_size() < 31 || problem.inputs->guesses_legality()) {
    return std::nullopt;
  }
  for (const std::int64_t size : ladder.rungs()) {
    if (const auto& smaller = mask_bits.admits(size) ? ladder.at(size) : std::nullopt;
        smaller &&
        !problem.oracle.users_reference->try_answer(smaller->input, RunMode::fast).text) {
      return size;
    }
  }
  return std::nullopt;
}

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
      control_(std::async(std::launch::deferred, &Triage::run_control, this)) {}

void Triage::judge(Run& run, RunMode mode) const {
  // A guessed input was illegal if the reference fails on it, or has nothing to say.
  if ((run.reference_end == ReferenceEnd::crashed || (run.has_answer && run.expected.empty())) &&
      problem_.inputs->guesses_legality()) {
    run.verdict = Verdict::accepted;
    run.compared = false;
    run.warnings.clear();
    return;
  }
  if (!run.failed() && run.compared) {
    compare(run, mode);
  }
  if (!run.failed() && run.is_inspected && program_.inspector() != nullptr) {
    inspect(run);
  }
}

std::optional<std::string> Triage::fault_of_reference(const Run& run) const {
  const Reference* const reference = problem_.oracle.users_reference.get();
  if (run.verdict != Verdict::wrong_answer || reference == nullptr) {
    return std::nullopt;
  }
  const auto [expected, actual] = first_difference(run.expected, run.actual);
  std::string fault;
  if (const std::optional<Fault> seen = sanitizer_fault_of_reference(run)) {
    fault = "has a fault of its own: " + seen->words();
  } else if (reference->can_overflow() && is_overflowed_form(expected, actual)) {
    fault = fmt::format("overflows: its {} is {} cut to 32 bits", expected, actual);
  } else if (const auto size = smaller_size_unanswered(problem_, run.input)) {
    fault = fmt::format("answers a large input, but not one of size {}", *size);
  }
  return fault.empty()
             ? std::nullopt
             : std::optional("the outputs differ, but " + reference->name() + " " + fault);
}

void Triage::compare(Run& run, RunMode mode) const {
  std::optional<std::string> objection = problem_.oracle.objection(run, mode);
  if (objection && problem_.oracle.allows_rounding &&
      is_off_by_rounding(run.expected, run.actual)) {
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
  Inspector& inspector = *program_.inspector();
  Reference* const reference = problem_.oracle.users_reference.get();
  // Equal outputs settle it, unless the reference may overflow in the same way.
  const bool is_right = run.compared && (reference == nullptr || reference->inspector() == nullptr);
  std::vector<Fault> faults = inspector.inspect(run).faults;
  if (!is_right && std::ranges::none_of(faults, &Fault::is_overflow)) {
    std::ranges::move(inspector.narrowings_in(run), std::back_inserter(faults));
  }
  // A fault with no line of the user's is the library's business. Sanitizers need more stack.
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
  for (Fault& fault : faults) {
    if (fault.kind == Fault::Kind::overrun) {
      fail_by(std::move(fault), run);
      return;
    }
    const char* const why =
        fault.kind == Fault::Kind::stray_index ? "; no memory outside the variable is touched"
        : fault.is_overflow() && !effect ? "; refute cannot tell whether that changes the output"
        : fault.is_overflow()            ? "; it did not change the output"
                                         : "";
    run.warnings.push_back({Warning::Kind::undefined_behaviour, fault.what + why, fault.line});
  }
}

std::optional<std::string> Triage::effect_of_overflow(const Run& run) const {
  const std::optional<std::string> widened = program_.inspector()->widened_output(run);
  if (widened && !differs(run, *widened)) {
    return "";
  }
  if (run.compared && !sanitizer_fault_of_reference(run)) {
    return "";
  }
  if (!widened || !control_.get().is_widened_alike) {
    return std::nullopt;
  }
  const auto [wide, narrow] = first_difference(*widened, run.actual);
  return fmt::format("With wider integers it prints \"{}\" in place of \"{}\".{}",
                     excerpt(wide, 40), excerpt(narrow, 40),
                     run.compared ? " The reference overflows too." : "");
}

// A fault only counts against an answer if a build without it answers otherwise, or cannot be had.
std::optional<Fault> Triage::sanitizer_fault_of_reference(const Run& run) const {
  Inspector* const inspector = problem_.oracle.users_reference->inspector();
  if (inspector == nullptr) {
    return std::nullopt;
  }
  const Run own{.input = run.input, .actual = run.expected, .seconds = 1};
  const bool may_narrow = has_large_number(run);
  if (may_narrow) {
    inspector->narrowing_build().start();
  }
  auto [faults, sanitized] = inspector->inspect(own);
  if (may_narrow && std::ranges::none_of(faults, &Fault::is_overflow)) {
    std::ranges::move(inspector->narrowings_in(own), std::back_inserter(faults));
  }
  for (const Fault& fault : faults) {
    if (fault.kind == Fault::Kind::other) {
      continue;
    }
    const auto other = fault.is_overflow() ? inspector->widened_output(own) : sanitized;
    if (!other || differs(own, *other)) {
      return fault;
    }
  }
  return std::nullopt;
}

bool Triage::differs(const Run& run, const std::string& other_output) const {
  Run against{.input = run.input, .expected = other_output, .actual = run.actual};
  if (against.expected != against.actual) {
    compare(against, RunMode::fresh);
  }
  return against.failed();
}

// The samples, which the program has passed, and the tiniest inputs.
Triage::Control Triage::run_control() const {
  constexpr std::uint64_t tiny_count = 40;
  constexpr std::uint64_t inspected_count = 3;
  Inputs& inputs = *problem_.inputs;
  Inspector& inspector = *program_.inspector();
  const std::unique_ptr<CaseSource> cases =
      inputs.knows_limits() ? inputs.generate(0, "tiny") : inputs.test_set().cases;
  Control control;
  const std::uint64_t count = cases->fixed_count() + (inputs.knows_limits() ? tiny_count : 0);
  for (std::uint64_t index = 0; index < count && control.is_widened_alike; ++index) {
    const std::optional<TestCase> test = cases->case_at(index);
    if (!test || (index < cases->fixed_count() && !test->answer)) {
      continue;
    }
    Run run{.input = test->input};
    program_.run(run, RunMode::fresh);
    const std::optional<std::string> widened = inspector.widened_output(run);
    control.is_widened_alike = run.failed() || (widened && !differs(run, *widened));
    if (index < inspected_count) {
      std::ranges::move(inspector.inspect(run).faults, std::back_inserter(control.harmless_faults));
    }
  }
  return control;
}

}  // namespace refute
