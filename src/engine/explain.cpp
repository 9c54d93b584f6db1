#include "engine/explain.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/text.h"

namespace refute {
namespace {

std::optional<std::string> note_on_tests(const Tester& tester, const Run& run,
                                         std::string_view which_input) {
  const Problem& problem = tester.problem;
  const auto is_legal = [&](const std::string& part) {
    return !problem.inputs.validator->flaw_in(part, RunMode::fast);
  };
  const auto answer_to = [&](const std::string& part) {
    return is_legal(part) ? std::optional(problem.oracle.answer(part, RunMode::fresh))
                          : std::nullopt;
  };
  const std::optional<TestList> list = problem.inputs.editor->tests_of(run.input);
  if (!list || list->tests.size() < 2 || !answers_add_up(*list, 1, 2, answer_to)) {
    return std::nullopt;
  }
  const auto part_fails = [&](std::size_t first, std::size_t count) {
    const std::string part = list->part(first, count);
    return is_legal(part) ? std::optional(tester.run({part}, RunMode::fresh).failed())
                          : std::nullopt;
  };

  // The first `passing` tests pass together, and the first `failing` do not.
  std::size_t passing = 0;
  std::size_t failing = list->tests.size();
  while (failing - passing > 1) {
    const std::size_t middle = (passing + failing) / 2;
    const std::optional<bool> fails = part_fails(0, middle);
    if (!fails) {
      return std::nullopt;
    }
    (*fails ? failing : passing) = middle;
  }
  const std::optional<bool> fails_alone = part_fails(failing - 1, 1);
  if (!fails_alone) {
    return std::nullopt;
  }
  const std::string test = fmt::format("Test {} of the {} in {}", with_commas(failing),
                                       with_commas(list->tests.size()), which_input);
  return *fails_alone ? test + " is the first that fails, and it fails on its own too."
                      : fmt::format(
                            "{} passes on its own, but fails after {}. Look for something that is "
                            "not reset, or not read to its end, between tests.",
                            test, failing == 2 ? "test 1" : "the tests before it");
}

// For an input that holds several independent tests: which one fails, and whether it does so alone.
std::optional<std::string> failing_test_note(const Tester& tester, const Failure& failure) {
  const Verdict verdict = failure.shrunk.verdict;
  if ((verdict != Verdict::wrong_answer && verdict != Verdict::runtime_error) ||
      !tester.problem.oracle.reference || !failure.original.compared || failure.original.fault ||
      failure.original.breach) {
    return std::nullopt;
  }
  const auto note = note_on_tests(tester, failure.shrunk, "this input");
  return note ? note : note_on_tests(tester, failure.original, "the original input");
}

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
  std::string hint = "Only sanitizers show this; without them the program exits normally";
  if (!run.compared) {
    return hint + ".";
  }
  return hint + (oracle.objection(run, RunMode::fresh)
                     ? ", and prints a wrong answer."
                     : ", and prints the right answer here, but it may fail on the judge.");
}

}  // namespace

void explain(const Tester& tester, Failure& failure) {
  const Run& run = failure.shrunk;
  // Of these hints, the later ones tell more.
  const auto put_first = [&](const std::optional<std::string>& hint) {
    if (hint) {
      failure.notes.insert(failure.notes.begin(), *hint);
    }
  };
  failure.description =
      run.input.size() > readable_bytes ? tester.problem.inputs.editor->describe(run.input) : "";
  if (run.input.size() < 50 * readable_bytes) {
    failure.drawing = tester.problem.inputs.editor->drawing(run.input);
  }
  if (run.fault) {
    put_first(fault_hint(tester.problem.oracle, run));
  }
  if (run.differs_from_answer() && !tester.problem.oracle.checker && !run.dialogue) {
    const auto near_miss = run.comparison.near_miss(run.expected, run.actual);
    put_first(near_miss ? near_miss : reordering_hint(run));
    // A statement may ask for a construction, and never say that there are several.
    if (failure.notes.empty() && !tester.problem.setup.statement.empty() &&
        !failure.sample.empty() && count_tokens(run.expected) > 1) {
      put_first("If several answers are right, " + checker_advice());
    }
  }
  for (const Warning& doubt : run.warnings) {
    if (doubt.kind == Warning::Kind::reference_is_wrong && failure.sample.empty()) {
      failure.notes.push_back(fmt::format("Check the expected answer: {}.", doubt.text));
    }
  }
  try {
    probe_failure(tester, failure);
    put_first(failing_test_note(tester, failure));
    const auto [notes, line] = tester.program.explain(run, failure.diagnosis.has_value());
    failure.shrunk.line = line;
    failure.notes.insert(failure.notes.begin(), notes.begin(), notes.end());
  } catch (const Interrupted&) {
    return;
  } catch (const JuryError& error) {
    notice(error.what());  // The failure itself was confirmed before, so it is still reported.
  }
}

}  // namespace refute
