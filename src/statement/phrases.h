#pragma once

// Finds the phrases of phrases.txt in a sentence. That file explains its own notation.

#include <cstdint>
#include <string_view>
#include <vector>

#include "statement/sentences.h"

namespace refute::statement {

// A section of the file.
enum class Topic : std::uint8_t {
  heading,
  settings,
  input,
  story,
  answers,
  cues,
  bounds,
  clauses,
  constructions
};

struct Match {
  std::string_view action;  // Empty for a piece that no phrase covers.
  std::string_view argument;
  std::vector<Formula> slots;
  std::size_t first = 0;  // Of the sentence's pieces.
  std::size_t end = 0;

  // The argument as a formula, with $1, $2 and so on filled in.
  Formula filled() const { return filled(argument); }
  Formula filled(std::string_view text) const;
};

// From left to right, the longest phrase at each place. A phrase gives one match for each of its
// actions.
std::vector<Match> find_phrases(const Sentence& sentence, Topic topic);

// With every such sign replaced.
Formula substituted(const Formula& formula, std::string_view sign, const Formula& value);

}  // namespace refute::statement
