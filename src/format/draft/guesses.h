#pragma once

// The rules of a draft. Each is written in the format language, and kept only if the format still
// reads every sample.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <cstdint>
#include "format/draft/draft.h"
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

Column::Type type_of(const WordList& words);
// From its words and its type.
void find_values(Column& column);

struct NamedLayout {
  std::string source;
  Columns columns;
};

// Gives the slots the names that a statement might, and writes the layout in the format language.
NamedLayout name_layout(const Sketch& sketch, const Findings& findings, std::string_view last_line);

using DraftRules = std::vector<DraftRule>;

// A draft as it grows.
class Guesses {
 public:
  explicit Guesses(std::span<const Sample> samples);

  const Draft& draft() const { return draft_; }
  std::size_t sample_count() const { return samples_.size(); }

  // Each of these is false, and changes nothing, if a sample speaks against the change.
  bool try_draft(Draft changed);
  // In place of the first rule with the same subject, if there is one.
  bool try_replacing(const DraftRule& rule);
  bool try_adding(const DraftRule& rule) { return try_adding_all({rule}); }
  bool try_adding_all(const DraftRules& rules);
  // Adds only the first that holds.
  bool try_adding_one_of(const DraftRules& rules);

 private:
  std::span<const Sample> samples_;
  Draft draft_;
  // Each trial reads the samples anew, so huge samples get only the first few guesses.
  std::int64_t bytes_left_ = 24 * max_sample_bytes;
};

// Of an integer column: what the samples show, and as much around it as limits nearly always allow.
Range likely_range(const Column& column);

// These name no other column.
DraftRules own_rules(const Column& column);
DraftRules text_rules(const Column& column);
// For words whose length is the value of an expression.
DraftRule sized_text_rule(const Column& column, std::string_view length);

// Replaces own rules where an earlier number is a text's length or the limit of an index.
void tie_to_earlier_numbers(Columns& columns, Guesses& guesses);
// Adds the rules between two numbers that are read together: an order, or an edge of a graph.
void guess_relations(Columns& columns, Guesses& guesses);
// Adds the rules about all the values of an array or a repeat, such as distinct or sorted.
void guess_list_rules(const Columns& columns, Guesses& guesses);

}  // namespace refute::format
