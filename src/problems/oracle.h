#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"

namespace refute {

class Checker;
class Interactor;

struct TimedAnswer {
  std::optional<std::string> text;
  double seconds = 0;
  std::string obstacle;  // If there is no text: "the reference brute.py is too slow for ...".
};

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
  // These three are empty unless the reference is the user's.
  // The reference again, but it gives up after that long, or if it fails.
  std::function<TimedAnswer(std::string_view input, double seconds)> quick_reference;
  // The same for as many of the first cases as one batch settles, which may be none.
  std::function<std::vector<TimedAnswer>(std::span<const TestCase>, double seconds)>
      batch_reference;
  // An overrun or a wrap that sanitizers see it make.
  std::function<std::optional<Fault>(const SharedText& input)> fault_in_reference;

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
