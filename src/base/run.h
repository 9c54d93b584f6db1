#pragma once

// A case, and what became of it when the program under test was run on it.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/compare.h"
#include "base/shared_text.h"

namespace refute {

// Which checks that need no answer a run gets; see engine/checks/.
enum class SelfChecks : std::uint8_t { none, without_builds, all };

struct TestCase {
  SharedText input;
  std::optional<SharedText> answer;  // From a file. Without it, the reference is asked.
  bool compared = true;       // False if nothing can judge the output, so the program is only run.
  bool is_from_user = false;  // Given to `refute shrink`, so it is not known to be legal.
  // If the reference does not answer it within its budget, the program is only run.
  bool answer_is_optional = false;
  // If it passes, it is run again under sanitizers. A search asks that of its large inputs only, so
  // this also marks those.
  bool is_inspected = false;
  std::optional<double> seconds;  // A shorter time limit. A time-out at it is checked again.
  SelfChecks self_checks = SelfChecks::none;
};

struct SourceLine {
  int number = 0;
  std::string text;

  friend bool operator==(const SourceLine&, const SourceLine&) = default;
};

// " at line 12: board[r][c] = 0;", or nothing.
inline std::string at_line(const std::optional<SourceLine>& line) {
  return line ? " at line " + std::to_string(line->number) + ": " + line->text : "";
}

// Something that a sanitizer saw a program do.
struct Fault {
  enum class Kind : std::uint8_t {
    overrun,      // An element outside its array was read or written.
    stray_index,  // An index was out of bounds, but no memory outside the variable was touched.
    overflow,
    narrowing,
    other,
  };

  Kind kind = Kind::other;
  std::string what;  // With the values involved.
  std::optional<SourceLine> line;
  std::string effect;  // For an overflow that changes the output: how, in a sentence.

  bool is_overrun() const { return kind == Kind::overrun; }
  bool is_overflow() const { return kind == Kind::overflow || kind == Kind::narrowing; }
  bool has_site_of(const Fault& other) const { return kind == other.kind && line == other.line; }
  std::string words() const { return what + at_line(line); }
};

// What shows an output to be wrong, though its answer is not known.
struct Breach {
  enum class Kind : std::uint8_t { leak, symmetry, statement, uninitialised, optimisation };

  // A text that reports show beside the input.
  struct Exhibit {
    std::string title;
    SharedText text;

    friend bool operator==(const Exhibit&, const Exhibit&) = default;
  };

  Kind kind;
  std::vector<Exhibit> exhibits;
  // For `statement`: the output with its remainders reduced and its words spelt right, if that
  // helps.
  std::optional<SharedText> likely_answer;

  bool needs_builds() const { return kind >= Kind::uninitialised; }
  // As JSON spells it.
  std::string_view id() const {
    constexpr std::array ids{"leak", "symmetry", "statement", "uninitialised", "optimisation"};
    return ids.at(static_cast<std::size_t>(kind));
  }

  friend bool operator==(const Breach&, const Breach&) = default;
};

// Something that was seen, but that does not show the program to be wrong.
struct Warning {
  enum class Kind : std::uint8_t {
    undefined_behaviour,
    decimals,
    differs_on_judge,
    near_time_limit,
    reference_crashed,
    reference_is_wrong,
    references_disagree,
    reference_abstained,
  };

  Kind kind;
  std::string text;
  std::optional<SourceLine> line;  // Of the program.
};

// One of each kind for a line is enough.
inline void add_new_warnings(const std::vector<Warning>& seen, std::vector<Warning>& known) {
  for (const Warning& warning : seen) {
    if (std::ranges::none_of(known, [&](const Warning& other) {
          return other.kind == warning.kind && other.line == warning.line;
        })) {
      known.push_back(warning);
    }
  }
}

enum class Verdict : std::uint8_t {
  accepted,
  wrong_answer,
  runtime_error,
  time_limit,
  memory_limit,
  output_limit,
  flaky,
};

// As JSON spells it.
inline std::string_view verdict_id(Verdict verdict) {
  constexpr std::array ids{"accepted",     "wrong-answer", "runtime-error", "time-limit",
                           "memory-limit", "output-limit", "flaky"};
  return ids.at(static_cast<std::size_t>(verdict));
}

// As a sentence spells it.
inline std::string_view verdict_words(Verdict verdict) {
  constexpr std::array words{"accepted",
                             "wrong answer",
                             "runtime error",
                             "time limit exceeded",
                             "memory limit exceeded",
                             "output limit exceeded",
                             "flaky"};
  return words.at(static_cast<std::size_t>(verdict));
}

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
  SelfChecks self_checks = SelfChecks::none;
  std::optional<Breach> breach;  // If it is one of those that made it fail.
  std::vector<Warning> warnings;
  Comparison comparison;  // What decided between the outputs; the default if a checker did.

  bool failed() const { return verdict != Verdict::accepted; }
  bool differs_from_answer() const { return verdict == Verdict::wrong_answer && !breach; }
};

}  // namespace refute
