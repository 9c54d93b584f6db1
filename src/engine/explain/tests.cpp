#include "engine/explain/explain.h"

#include <fmt/format.h>

#include "base/text.h"

namespace refute {
namespace {

class TestSplitter {
 public:
  TestSplitter(const Tester& tester, const Run& run)
      : tester_(tester),
        inputs_(*tester.problem.inputs),
        run_(run),
        count_(inputs_.test_count(run.input)) {}

  std::optional<std::string> note(std::string_view which_input) const {
    if (count_ < 2 || !are_independent()) {
      return std::nullopt;
    }
    // The first `passing` tests pass together, and the first `failing` do not.
    std::size_t passing = 0;
    std::size_t failing = count_;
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
                                         with_commas(count_), which_input);
    return *fails_alone
               ? test + " is the first that fails, and it fails on its own too."
               : fmt::format(
                     "{} passes on its own, but fails after {}. Look for something that is "
                     "not reset, or not read to its end, between tests.",
                     test, failing == 2 ? "test 1" : "the tests before it");
  }

 private:
  std::optional<bool> part_fails(std::size_t first, std::size_t count) const {
    const std::optional<std::string> part = inputs_.with_tests(run_.input, first, count);
    return part ? std::optional(tester_.run({*part}, RunMode::fresh).failed()) : std::nullopt;
  }

  // A list of points looks like a list of tests, but its answer is not the parts' answers in a row.
  bool are_independent() const {
    const auto answer_of = [&](std::size_t first, std::size_t count) {
      const std::optional<std::string> part = inputs_.with_tests(run_.input, first, count);
      return part ? tester_.problem.oracle.answer(*part, RunMode::fresh) : "";
    };
    const std::string first = answer_of(0, 1);
    const std::string both = answer_of(0, 2);
    return count_tokens(first) > 0 && both.starts_with(trim_end(first)) &&
           count_tokens(both) == count_tokens(first) + count_tokens(answer_of(1, 1));
  }

  const Tester& tester_;
  Inputs& inputs_;
  const Run& run_;
  std::size_t count_;
};

}  // namespace

std::optional<std::string> failing_test_note(const Tester& tester, const Failure& failure) {
  const Verdict verdict = failure.shrunk.verdict;
  if ((verdict != Verdict::wrong_answer && verdict != Verdict::runtime_error) ||
      !tester.problem.oracle.reference || !failure.original.compared || failure.original.fault) {
    return std::nullopt;
  }
  const auto note = TestSplitter(tester, failure.shrunk).note("this input");
  return note ? note : TestSplitter(tester, failure.original).note("the original input");
}

}  // namespace refute
