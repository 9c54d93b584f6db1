#include "engine/large_source.h"

namespace refute {
namespace {

constexpr double max_answer_seconds = 1.5;

// A try at an eighth of the size costs little, and rules out most brute forces.
bool is_out_of_reach(const Problem& problem, const SeededInput& input) {
  constexpr int fraction = 8;
  const std::int64_t size = problem.inputs->size_of(input.input) / fraction;
  const auto smaller = size > 0 ? problem.inputs->resized(input, size) : std::nullopt;
  return smaller &&
         !problem.oracle.quick_reference(smaller->input, 2 * max_answer_seconds / fraction).text;
}

TestCase case_answered_in_time(const Problem& problem, const SharedText& input) {
  std::optional<std::string> answer =
      problem.oracle.quick_reference(input, max_answer_seconds).text;
  const bool is_answered = answer.has_value();
  return {.input = input, .answer = std::move(answer), .compared = is_answered, .is_large = true};
}

}  // namespace

TestCase large_case(const Problem& problem, const SeededInput& input) {
  if (!problem.oracle.quick_reference) {
    return {.input = input.input, .is_large = true};
  }
  return is_out_of_reach(problem, input)
             ? TestCase{.input = input.input, .compared = false, .is_large = true}
             : case_answered_in_time(problem, input.input);
}

std::optional<TestCase> LargeSource::case_at(std::uint64_t index) {
  std::optional<TestCase> test = largest_->case_at(index);
  if (!test) {
    return std::nullopt;
  }
  if (test->answer || unanswered_ >= max_unanswered) {
    test->compared = test->answer.has_value();
    test->is_large = true;
    return test;
  }
  test = large_case(problem_, {test->input, largest_->seed_at(index, test->input)});
  unanswered_ += test->compared ? 0 : 1;
  return test;
}

}  // namespace refute
