#include "problems/problem.h"

#include "base/errors.h"
#include "base/text.h"
#include "problems/checker.h"
#include "problems/interactor.h"

namespace refute {

std::string Oracle::answer(std::string_view input, RunMode mode) const {
  if (!reference) {
    throw UsageError(
        "there is no reference to give the answer: add a correct.* file, or give --ref");
  }
  return reference(input, mode);
}

std::optional<std::string> Oracle::objection(const Run& run, RunMode mode) const {
  if (interactor) {
    return std::nullopt;
  }
  if (checker) {
    return checker->objection(run, mode);
  }
  return comparison.accepts(run.expected, run.actual) ? std::nullopt
                                                      : std::optional<std::string>("");
}

bool Oracle::tells_apart(const SharedText& input, const SharedText& one,
                         const SharedText& other) const {
  return one != other &&
         objection({.input = input, .expected = one, .actual = other}, RunMode::fast) &&
         !((contains(one, ".") || contains(other, ".")) && is_off_by_rounding(one, other));
}

std::string Oracle::words() const {
  if (interactor && !checker) {
    return "by " + interactor->name();
  }
  return checker ? checker->words() : comparison.words();
}

std::string checker_advice() {
  return "a checker is needed: `" + command_line({"init", "--checker"}) +
         "` writes one to start from, and --checker names it.";
}

std::vector<SharedText> Problem::sample_inputs() const {
  std::vector<SharedText> texts;
  std::ranges::transform(samples(), std::back_inserter(texts), &TestCase::input);
  return texts;
}

}  // namespace refute
