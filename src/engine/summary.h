#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "base/words.h"
#include "engine/failure.h"
#include "input/inputs.h"

namespace refute {

// Whether a program printed the same on every input. Two programs that agree on that much may both
// be ignoring the input.
class OutputVariety {
 public:
  void add(std::string_view output, std::uint64_t times = 1) {
    constexpr std::size_t max_bytes = 200;
    output = trim_end(output);
    varies_ = varies_ || output.size() > max_bytes || (count_ > 0 && output != first_);
    first_ = count_ == 0 ? output.substr(0, max_bytes) : first_;
    count_ += times;
  }

  void add(const OutputVariety& other) {
    varies_ = varies_ || other.varies_;
    if (other.count_ > 0) {
      add(other.first_, other.count_);
    }
  }

  bool varies() const { return varies_; }

  // Nothing unless there were that many outputs, and all alike.
  std::optional<std::string> only_one_in(std::uint64_t least_count) const {
    return !varies_ && count_ >= least_count ? std::optional(first_) : std::nullopt;
  }

 private:
  std::string first_;
  std::uint64_t count_ = 0;
  bool varies_ = false;
};

// A row of the table that `refute judge` prints.
struct JudgedCase {
  std::string name;
  Verdict verdict = Verdict::accepted;
  double seconds = 0;
  std::int64_t memory_kb = 0;
  bool compared = true;

  // It exited normally, but there is no answer to compare its output with.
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

// The large inputs of a campaign.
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
  std::string description;
  std::string style;
  std::optional<std::string> seed;
  std::optional<double> growth;    // The exponent of the size.
  std::optional<SourceLine> line;  // The hottest.
  std::string path;
};

// What `refute judge` found for one program.
struct TestSetResult {
  std::optional<int> version;
  std::vector<JudgedCase> tests;
};

// What `refute judge` found for a package.
struct PackageResult {
  std::vector<JudgedSubmission> submissions;
  std::optional<double> derived_time_limit;

  std::size_t surprises() const {
    return std::ranges::count(submissions, false, &JudgedSubmission::is_as_expected);
  }
};

// What only `refute stress` has to say.
struct CampaignResult {
  std::uint64_t saved_cases = 0;  // Tried first, and not counted as cases unless one fails.
  std::uint64_t rejected = 0;     // Saved inputs that are not legal.
  LargeInputs large;              // Not counted as cases either.
  bool listed_every_input = false;
  std::string shard;
  std::string resume_command;
};

// What one command found out about one problem.
struct Summary {
  Subject subject;
  std::string runner;
  std::uint64_t fresh_runs = 0;

  std::uint64_t cases = 0;
  std::optional<std::uint64_t> distinct_cases;  // Only if they are few.
  std::uint64_t uncompared_cases = 0;           // Those of the cases that were only run.
  double seconds = 0;                           // With those of the large inputs.
  OutputVariety outputs;                        // For the generated inputs that were compared.
  std::vector<LimitReached> reached;
  std::vector<Warning> warnings;
  Words checked;  // What held, by the checks that need no answer.
  std::vector<Gap> gaps;
  std::vector<Failure> failures;
  std::exception_ptr later_error;  // A JuryError after a failure, which is still reported first.

  std::optional<std::uint64_t> campaign_seed;
  bool interrupted = false;

  // Each is for one command.
  CampaignResult campaign;
  std::optional<SlowestInput> slowest;
  std::optional<TestSetResult> test_set;
  std::optional<PackageResult> package;
  std::optional<std::vector<SourceLine>> unreached_lines;  // For `refute fuzz`.

  void add_warnings(const std::vector<Warning>& seen) { add_new_warnings(seen, warnings); }
  bool has_warning(Warning::Kind kind) const {
    return std::ranges::count(warnings, kind, &Warning::kind) > 0;
  }
};

}  // namespace refute
