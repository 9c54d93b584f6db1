#pragma once

// Cuts a block into sentences, and those into words, formulas and literals. A formula need not be
// marked as one.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "statement/formula.h"

namespace refute::statement {

struct Piece {
  enum class Kind : std::uint8_t {
    word,  // In lower case. Each punctuation mark is one, and so is each letter outside ASCII.
    formula,
    literal,
  };

  Kind kind = Kind::word;
  std::string text;
  Formula formula;
};

struct Sentence {
  std::string text;  // For the user.
  std::vector<Piece> pieces;
  bool starts_block = false;
};

std::vector<Sentence> sentences_of(std::string_view block);

// A line of a preformatted block, all of which is one formula.
Formula formula_of_line(std::string_view line);

}  // namespace refute::statement
