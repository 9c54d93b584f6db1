#pragma once

// What a problem's setters expect of the solutions that come with it.

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/run.h"
#include "base/words.h"

namespace refute {

struct Expectation {
  std::string words;
  std::vector<Verdict> required;   // Some case has to get one of these. None if it should pass.
  std::vector<Verdict> tolerated;  // Any case may get these besides.
};

inline const std::vector<Verdict> crash_verdicts{Verdict::runtime_error, Verdict::memory_limit};
inline const std::vector<Verdict> wrong_verdicts{Verdict::wrong_answer, Verdict::output_limit};
inline const std::vector<Verdict> failing_verdicts{Verdict::wrong_answer, Verdict::runtime_error,
                                                   Verdict::time_limit, Verdict::memory_limit,
                                                   Verdict::output_limit};

struct Submission {
  std::string name;  // Within the package: "accepted/fast.cpp".
  fs::path path;
  Expectation expectation;
  Words flags;           // For the compiler.
  std::string obstacle;  // Why it cannot be run, if it cannot.
};

// For a package that states no time limit: that many times the slowest accepted submission, rounded
// up.
struct TimeRule {
  double factor = 1;
  double step_seconds = 1;
};

struct Package {
  std::vector<Submission> submissions;
  std::optional<TimeRule> time_rule;
};

}  // namespace refute
