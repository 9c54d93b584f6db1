#pragma once

// The words that rebuild one input of a user's problem, and the way back from any seed to its
// input.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "problems/setup.h"

namespace refute {

// One output of a user's generator. The word names the files too, so that it is enough by itself:
// "48211.3f9a1c@/home/me/sums,gen=gen.py,ref=brute.cpp".
struct GeneratorSeed {
  std::uint64_t number = 0;  // The generator's argument.
  std::string check;         // Tells whether the generator still prints the same.
  ProblemSetup setup;        // Its generator is the one that was run.
};

// Nothing if the word has another form.
std::optional<GeneratorSeed> parse_generator_seed(std::string_view word);

// The part of a seed from its @ on, which holds the problem's flags.
std::string seed_suffix(ProblemSetup setup);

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
