#pragma once

// A case, and what became of it when the program under test was run on it.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/compare.h"
#include "base/fault.h"
#include "base/shared_text.h"

namespace refute {

struct TestCase {
  SharedText input;
  std::optional<SharedText> answer;  // From a file. Without it, the reference is asked.
  bool compared = true;       // False if nothing can judge the output, so the program is only run.
  bool is_from_user = false;  // Given to `refute shrink`, so it is not known to be legal.
  // If the reference does not answer it within its budget, the program is only run.
  bool answer_is_optional = false;
  bool is_inspected = false;      // If it passes, it is run again under sanitizers.
  std::optional<double> seconds;  // In place of the time limit, for a run that only nominates.
};

enum class Verdict : std::uint8_t {
  accepted,
  wrong_answer,
  runtime_error,
  time_limit,
  memory_limit,
  output_limit,
  flaky,
};

// As JSON spells it: "wrong-answer".
std::string_view verdict_id(Verdict verdict);

// As a sentence spells it: "wrong answer".
std::string_view verdict_words(Verdict verdict);

// A fast run may reuse a process, so it can only suggest that a case fails. A verdict that the user
// sees always comes from a fresh process.
enum class RunMode : std::uint8_t { fast, fresh };

// How the reference took a case whose answer was optional.
enum class ReferenceEnd : std::uint8_t { normal, too_slow, crashed };

// The texts are raw, so a report has to escape them.
struct Run {
  Verdict verdict = Verdict::accepted;
  SharedText input;
  SharedText expected;
  SharedText actual;
  // With an interactor: the lines of both, after "> " for the program and "< " for the interactor.
  std::optional<SharedText> dialogue;
  std::string detail;  // One line: the signal, the exception, the checker's reason, the limit.
  std::string errors;  // The start and the end of the program's standard error.
  double seconds = 0;
  std::int64_t memory_kb = 0;
  double reference_seconds = 0;  // Only measured if the answer was optional.
  ReferenceEnd reference_end = ReferenceEnd::normal;
  bool fresh = true;       // False if a fast runner served it.
  bool compared = true;    // As in TestCase.
  bool has_answer = true;  // False if it is only run, or a checker or an interactor judges alone.
  bool is_inspected = false;              // As in TestCase.
  std::optional<double> allowed_seconds;  // As TestCase::seconds.
  std::optional<SourceLine> line;         // Where it went wrong, if that is known.
  std::optional<Fault> fault;             // If only an inspection made it fail.
  std::vector<Warning> warnings;
  Comparison comparison;  // What decided between the outputs; the default if a checker did.

  bool failed() const { return verdict != Verdict::accepted; }
};

}  // namespace refute
