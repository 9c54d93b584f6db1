#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/run.h"

namespace refute {

class Checker;
class Interactor;
class Reference;

// Knows the answer to an input, and whether an output is as good as that answer.
struct Oracle {
  std::function<std::string(std::string_view input, RunMode)> reference;  // Empty if there is none.
  Comparison comparison;
  std::shared_ptr<Checker> checker;  // If there is one, it decides in place of the comparison.
  // If there is one, a run has its verdict when it ends, and a checker reads what the interactor
  // wrote.
  std::shared_ptr<Interactor> interactor;
  // For when a verdict from the fast runners of the reference or the checker did not hold.
  std::function<void()> drop_fast_runners = [] {};
  // What `reference` runs, if that is a program of the user's that reads an input.
  std::shared_ptr<Reference> users_reference;
  // Nobody has said how the judge compares decimals, and nearly all judges allow for rounding.
  bool allows_rounding = false;
  // A package's answer files are for its checker, and need not be right outputs themselves.
  bool answers_may_be_hints = false;

  // Whether it can judge the output for any input. A checker or an interactor may need no answer.
  bool can_judge() const { return reference || checker || interactor; }

  // Throws UsageError if there is no reference.
  std::string answer(std::string_view input, RunMode mode) const;
  // Nothing if the run's output is accepted; else the reason, which may be empty.
  std::optional<std::string> objection(const Run& run, RunMode mode) const;
  // To follow "compared": "line by line".
  std::string words() const;
};

// To follow "If several answers are right,".
std::string checker_advice();

}  // namespace refute
