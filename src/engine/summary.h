#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "engine/failure.h"
#include "engine/output_variety.h"
#include "input/inputs.h"
#include "runner/program.h"

namespace refute {

// The limits and the comparison under which a program is judged.
struct AppliedLimits {
  std::string judge;
  std::string comparison;
  std::optional<Limits> limits;  // None for code that runs inside refute.
  int stack_mb = 0;
  bool memory_is_heap = false;

  std::string line() const;
};

// A row of the table that `refute judge` prints.
struct JudgedCase {
  std::string name;
  Verdict verdict = Verdict::accepted;
  double seconds = 0;
  std::int64_t memory_kb = 0;
  bool compared = true;

  // It ended well, but there is no answer to compare its output with.
  bool was_only_run() const { return verdict == Verdict::accepted && !compared; }
};

// A row of the table that `refute judge` prints for a package.
struct JudgedSubmission {
  std::string name;
  std::string expected;
  Verdict verdict = Verdict::accepted;
  bool is_as_expected = true;
  std::string test;     // The case that gave the verdict.
  double seconds = 0;   // Of its slowest case.
  std::string skipped;  // Why refute cannot run it, which is no fault of the package.
  std::string refusal;  // The message, if it does not compile or start.

  std::string_view got() const {
    return refusal.empty() ? verdict_words(verdict) : "does not compile";
  }
};

// Something that a search did not check.
struct Gap {
  std::string text;
  std::string command;  // One that would check it. May be empty.
};

// The large inputs that a search took turns with.
struct LargeInputs {
  std::uint64_t cases = 0;
  std::uint64_t compared = 0;
  std::uint64_t inspected = 0;
  double seconds = 0;
};

// What `refute slowest` found.
struct SlowestInput {
  double seconds = 0;
  std::int64_t memory_kb = 0;
  bool is_over_limit = false;
  std::string description;
  std::string style;
  std::optional<std::string> seed;
  std::optional<double> growth;    // The exponent of the size.
  std::optional<SourceLine> line;  // The hottest.
  std::string path;
};

// What one command found out about one problem.
struct Summary {
  std::string problem;  // The label.
  std::string program;
  std::string source;   // Its path, for an editor to open.
  std::string heading;  // Of both: "my.cpp against brute.cpp".
  // Fingerprints, by which `merge` knows that shards tested the same thing.
  std::string problem_id;
  std::string program_id;
  AppliedLimits applied;
  std::string runner;
  std::uint64_t fresh_runs = 0;

  std::uint64_t cases = 0;
  std::optional<std::uint64_t> distinct_cases;  // Only if they are few.
  std::uint64_t uncompared_cases = 0;           // Those of the cases that were only run.
  LargeInputs large;                            // Not counted in `cases`.
  double seconds = 0;                           // With those of the large inputs.
  OutputVariety outputs;                        // For the generated inputs that were compared.
  bool listed_every_input = false;
  std::vector<LimitReached> reached;
  std::vector<Warning> warnings;
  std::vector<Gap> gaps;
  std::optional<SlowestInput> slowest;
  std::vector<Failure> failures;
  std::exception_ptr later_error;  // A JuryError after a failure, which is still reported first.

  std::uint64_t saved_cases = 0;  // Tried first, and not counted in `cases` unless one fails.
  std::uint64_t rejected = 0;     // Saved inputs that are not legal.
  std::optional<std::uint64_t> campaign_seed;
  std::string shard;
  bool interrupted = false;
  std::string resume_command;

  std::optional<int> test_set_version;
  std::vector<JudgedCase> tests;
  std::optional<std::vector<SourceLine>> unreached_lines;
  std::vector<JudgedSubmission> submissions;
  std::optional<double> derived_time_limit;

  void add_warnings(const std::vector<Warning>& seen) { add_new_warnings(seen, warnings); }
  bool has_warning(Warning::Kind kind) const {
    return std::ranges::count(warnings, kind, &Warning::kind) > 0;
  }
  std::size_t surprises() const {
    return std::ranges::count(submissions, false, &JudgedSubmission::is_as_expected);
  }
};

}  // namespace refute
