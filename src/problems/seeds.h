#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "problems/setup.h"

namespace refute {

struct SeedCase {
  ProblemSetup problem;
  std::string input;
  bool is_from_format = false;  // So it may be too much for a brute force.
};

// True for the part of a seed before its @, which needs the problem's flags or files.
bool is_short_seed(std::string_view word);

// Rebuilds the input of a built-in problem's seed or a user's generator's. Nothing if the word is
// no seed. Throws UsageError if it is one that no longer gives its input.
std::optional<SeedCase> case_of_seed(std::string_view word);

}  // namespace refute
