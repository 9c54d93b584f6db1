#include "engine/explain/explain.h"

#include <fmt/format.h>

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

}  // namespace

std::optional<std::string> failing_test_note(const Tester& tester, const Failure& failure) {
  const Verdict verdict = failure.shrunk.verdict;
  if ((verdict != Verdict::wrong_answer && verdict != Verdict::runtime_error) ||
      !tester.problem.oracle.reference || !failure.original.compared || failure.original.fault) {
    return std::nullopt;
  }
  const auto note = note_on_tests(tester, failure.shrunk, "this input");
  return note ? note : note_on_tests(tester, failure.original, "the original input");
}

}  // namespace refute
