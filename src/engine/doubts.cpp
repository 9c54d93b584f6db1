#include "engine/doubts.h"

#include <fmt/format.h>

#include "base/text.h"
#include "runner/inspector.h"

namespace refute {
namespace {

// Calls `goes_on` with each smaller case of the failure's style, the smallest first. Gives the size
// at which the reference did not answer within that time, if it came to that.
template <class Visit>
std::optional<std::int64_t> climb_with_reference(const Problem& problem, const Failure& failure,
                                                 double answer_seconds, Visit goes_on) {
  // Up to here the steps are short, so that an exponential reference is met while it is only slow.
  constexpr std::int64_t widest_mask = 64;
  const SeededInput largest{failure.original.input, failure.seed};
  const std::int64_t top = problem.inputs->size_of(largest.input);
  for (std::int64_t size = 2; size <= top / 2; size += size < widest_mask ? size / 4 + 1 : size) {
    const std::optional<SeededInput> smaller = problem.inputs->resized(largest, size);
    if (!smaller) {
      continue;
    }
    std::optional<std::string> answer =
        problem.oracle.quick_reference(smaller->input, answer_seconds).text;
    if (!answer) {
      return size;
    }
    if (!goes_on(TestCase{smaller->input, std::move(*answer)})) {
      break;
    }
  }
  return std::nullopt;
}

// No true value is too large there, so the program means to drop the bits, as when it unpacks a
// key.
void excuse_narrowings_on_tiny_inputs(const Tester& tester) {
  constexpr std::uint64_t tried_inputs = 8;
  const std::unique_ptr<CaseSource> tiniest = tester.problem.inputs->generate(0, "tiny");
  for (std::uint64_t index = 0; index < tried_inputs; ++index) {
    const std::optional<TestCase> test = tiniest->case_at(index);
    if (!test) {
      break;
    }
    const Run run = tester.run({.input = test->input, .compared = false}, RunMode::fresh);
    for (const Fault& fault : tester.program.inspector()->narrowings_in(run)) {
      tester.excuse(fault);
    }
  }
}

}  // namespace

std::optional<std::string> doubt_about_answer(const Tester& tester, const Failure& failure) {
  constexpr double answer_seconds = 3;
  const Oracle& oracle = tester.problem.oracle;
  if (failure.original.verdict != Verdict::wrong_answer || !oracle.quick_reference) {
    return std::nullopt;
  }
  const auto passes = [&](TestCase test) {
    return !tester.run(std::move(test), RunMode::fresh).failed();
  };
  if (const auto size = climb_with_reference(tester.problem, failure, answer_seconds, passes)) {
    return fmt::format("the reference answers a large input, but not one of size {}",
                       with_commas(*size));
  }
  if (const std::optional<Fault> fault = oracle.fault_in_reference(failure.original.input)) {
    return "on a large input, the reference itself has a fault: " + fault->words();
  }
  return std::nullopt;
}

bool wraps_harmlessly(const Tester& tester, const Failure& failure) {
  constexpr double answer_seconds = 0.2;
  const std::optional<Fault>& fault = failure.original.fault;
  if (!fault || !fault->is_wrap()) {
    return false;
  }
  const auto says_nothing = [&](TestCase test) {
    test.is_large = true;
    return !tester.run(std::move(test), RunMode::fresh).failed() && !tester.is_harmless(*fault);
  };
  if (tester.problem.oracle.quick_reference) {
    climb_with_reference(tester.problem, failure, answer_seconds, says_nothing);
    return tester.is_harmless(*fault);
  }
  // Only the samples have answers then, and they come first in the test set.
  const TestSet samples = tester.problem.inputs->test_set();
  for (std::uint64_t index = 0;; ++index) {
    std::optional<TestCase> test = samples.cases->case_at(index);
    if (!test || !test->answer || !says_nothing(std::move(*test))) {
      break;
    }
  }
  if (fault->kind == Fault::Kind::narrowing && tester.problem.inputs->knows_limits()) {
    excuse_narrowings_on_tiny_inputs(tester);
  }
  return tester.is_harmless(*fault);
}

}  // namespace refute
