#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "format/draft/sketch.h"

namespace refute::format {

// A slot of a sketch, with its name and all the words that the samples have in it.
struct Column {
  enum class Type : std::uint8_t { integer, decimal, text };

  std::string name;
  WordList words;
  int slot = 0;
  int line = 0;  // Columns of one line, or of one alternative, share this.
  int block = 0;
  bool is_size = false;
  bool is_element = false;   // Of an array.
  bool is_repeated = false;  // Its line is, not counting a loop around the whole block.
  Type type = Type::integer;
  Range values;  // Of an integer. Of a text, its lengths.

  // What is guessed about it later.
  bool counts_questions = false;  // It is the number of tests or of queries.
  bool is_question = false;       // Each of its lines gets an answer of its own.
  bool is_test_case = false;      // And nothing but their number comes before those lines.
  std::string limit;              // The column that is its length or its upper bound, if one is.
  bool is_limit = false;          // It is the upper bound of another.
  bool is_edge_end = false;

  bool is_scalar() const { return !is_element && !is_repeated; }
  bool is_integer() const { return type == Type::integer; }
};
using Columns = std::vector<Column>;

struct NamedLayout {
  std::string source;
  Columns columns;
};

// Gives the slots the names that a statement might, and writes the layout in the format language.
NamedLayout name_layout(const Sketch& sketch, const Findings& findings, std::string_view last_line);

}  // namespace refute::format
