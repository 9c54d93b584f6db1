#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "problems/setup.h"

namespace refute {

struct SeedCase {
  ProblemSetup problem;
  std::string input;
  bool is_large = false;  // One of a format's largest, which no brute force may be given.
};

// Rebuilds the input of a built-in problem's seed or a user's generator's. Nothing if the word is
// no seed. Throws UsageError if it is one that no longer gives its input.
std::optional<SeedCase> case_of_seed(std::string_view word);

}  // namespace refute
