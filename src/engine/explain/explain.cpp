#include "engine/explain/explain.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/text.h"
#include "engine/explain/probe.h"
#include "problems/reference.h"

namespace refute {
namespace {

std::optional<std::string> reordering_hint(const Run& run) {
  constexpr std::size_t max_bytes = 1 << 20;  // A list of the tokens takes many times their size.
  if (run.expected.size() > max_bytes || run.actual.size() > max_bytes) {
    return std::nullopt;
  }
  std::vector<std::string_view> expected = split_tokens(run.expected);
  std::vector<std::string_view> actual = split_tokens(run.actual);
  std::ranges::sort(expected);
  std::ranges::sort(actual);
  if (expected != actual) {
    return std::nullopt;
  }
  return "The outputs hold the same tokens in another order. If several answers are right, " +
         checker_advice();
}

// Says why a run that exited normally still fails.
std::string fault_hint(const Oracle& oracle, const Run& run) {
  if (!run.fault.value().effect.empty()) {
    return run.fault.value().effect;
  }
  std::string hint = "Sanitizers show this; the ordinary build runs to its end";
  if (!run.compared) {
    return hint + ".";
  }
  return hint + (oracle.objection(run, RunMode::fresh)
                     ? ", and prints a wrong answer."
                     : ", and prints the right answer here, which it may not on the judge.");
}

// Further runs can only lead to a known mistake, or to a condition on a quantity that has a name.
bool is_worth_probing(const Problem& problem, const Run& run) {
  const auto is_named = [](const Quantity& quantity) { return !quantity.bounds.name.empty(); };
  return !run.fault &&
         (run.verdict == Verdict::wrong_answer || run.verdict == Verdict::runtime_error) &&
         (!problem.mistakes.empty() ||
          std::ranges::any_of(problem.inputs.editor->quantities(run.input), is_named));
}

}  // namespace

void explain(const Tester& tester, Failure& failure) {
  const Run& run = failure.shrunk;
  failure.line = run.line;
  failure.description =
      run.input.size() > readable_bytes ? tester.problem.inputs.editor->describe(run.input) : "";
  if (run.fault) {
    failure.notes.insert(failure.notes.begin(), fault_hint(tester.problem.oracle, run));
  }
  if (run.verdict == Verdict::wrong_answer && !tester.problem.oracle.checker && !run.dialogue) {
    const auto near_miss = run.comparison.near_miss(run.expected, run.actual);
    if (const auto hint = near_miss ? near_miss : reordering_hint(run)) {
      failure.notes.insert(failure.notes.begin(), *hint);
    }
  }
  try {
    if (is_worth_probing(tester.problem, run)) {
      Probe probe(tester, failure);
      failure.diagnosis = diagnose(probe, failure);
      failure.pattern = find_pattern(probe);
    }
    if (const auto doubt = run.verdict == Verdict::wrong_answer && failure.sample.empty()
                               ? examine_reference(tester.problem, run)
                               : std::nullopt) {
      failure.notes.push_back(fmt::format("Check the expected answer: {}.", doubt->words));
    }
    if (const auto note = failing_test_note(tester, failure)) {
      failure.notes.insert(failure.notes.begin(), *note);
    }
    const auto [notes, line] = tester.program.explain(run);
    failure.line = line;
    failure.notes.insert(failure.notes.begin(), notes.begin(), notes.end());
  } catch (const Interrupted&) {
    return;
  } catch (const JuryError& error) {
    notice(error.what());  // The failure itself was confirmed before, so it is still reported.
  }
}

}  // namespace refute
