#pragma once

// Oracles that need no answer. Each knows one thing that holds for every right program.

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "problems/problem.h"
#include "runner/program.h"

namespace refute::checks {

// The program's output for another input. Nothing unless it ends normally.
using Rerun = std::function<std::optional<SharedText>(const SharedText& input)>;

// Thread-safe.
class Check {
 public:
  virtual ~Check() = default;

  // For a run that has ended normally. If it shows the program to be wrong, this fails it.
  virtual void examine(Run& run, RunMode mode, const Rerun& rerun) = 0;
  // What holds if no run fails, in a few words each.
  virtual Words claims() const = 0;
};

inline void fail(Run& run, std::string detail, Breach breach) {
  run.verdict = Verdict::wrong_answer;
  run.detail = std::move(detail);
  run.breach = std::move(breach);
}

// What the statement and the samples show about the outputs.
struct Outputs {
  Outputs(const Problem& problem, const Rerun& rerun);

  // Without the numbering of its tests, as in "Case #2:".
  std::string unnumbered(std::string_view output) const;

  std::vector<TestCase> samples;
  std::optional<statement::StatedAnswers> stated;
  std::optional<std::string> test_label;  // What comes before a test's number.
  bool has_independent_tests = false;
};

// False if the input has so many tests that the check for leaks runs several at a time.
bool covers_each_test(const Problem& problem, std::string_view input);

// Each is null where it does not apply.
std::unique_ptr<Check> leak_check(const Problem& problem, const Outputs& outputs);
std::unique_ptr<Check> symmetry_check(const Problem& problem);
std::unique_ptr<Check> statement_check(const Problem& problem, const Outputs& outputs);
std::unique_ptr<Check> builds_check(const Problem& problem, Inspector* inspector);

}  // namespace refute::checks
