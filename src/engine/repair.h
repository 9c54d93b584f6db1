#pragma once

// What `refute fix` has found out about a failure. engine/fix/ does the work.

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/run.h"

namespace refute {

struct TestsPassed {
  std::uint64_t cases = 0;
  std::uint64_t large_cases = 0;  // Among those.
  bool is_exhaustive = false;
  bool is_still_slow = false;  // Some input times out with the edit, and without it.
};

// Whole lines that give way to others.
struct Hunk {
  int line = 0;  // The first that goes, or else the one before which the new ones come.
  std::vector<std::string> removed;
  std::vector<std::string> added;
};

struct Fix {
  std::vector<Hunk> hunks;  // At least one.
  std::string bytes;        // The edited file, in the user's encoding.
  TestsPassed tests;
  std::string path;  // Where that is saved. Empty if it is not.
};

// A line that is about to run.
struct Step {
  int line = 0;
  std::vector<std::pair<std::string, std::string>> variables;  // Names and values.
};

inline constexpr std::string_view alternative_reason =
    "an edit here fixes every failure that it was tried on";

struct Suspect {
  SourceLine line;
  std::string reason;
};

struct Repair {
  std::optional<Fix> fix;
  std::vector<Suspect> suspects;  // The likeliest first.
  std::uint64_t tried_edits = 0;
  double seconds = 0;
  bool ran_out_of_time = false;

  // For the page: the program, and what it does on the shrunk input.
  std::string source;
  std::set<int> lines_run;
  std::vector<Step> steps;
};

}  // namespace refute
