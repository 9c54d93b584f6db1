#pragma once

// Edits of a text whose layout is not known. Most results are illegal, so a validator has to check
// each one.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "input/inputs.h"

namespace refute {

// Deletes lines, tokens or characters, and guesses which number counted them. It cuts a list in no
// more than `max_parts`, and stops at `wanted_bytes`.
void cut_blindly(Shrinker& shrinker, int max_parts, std::size_t wanted_bytes = 0);
// Lowers the integers of a short text, one at a time.
void lower_blindly(Shrinker& shrinker);

// The text's first integers, without names or bounds.
std::vector<Quantity> leading_integers(std::string_view text);
std::string with_leading_integer(std::string_view text, std::size_t which, std::int64_t value);
// Changes one token. The number of tokens stays, so the sizes that the text states stay right.
std::string with_mutated_token(std::string_view text, Random& random, const Mutation& mutation);

}  // namespace refute
