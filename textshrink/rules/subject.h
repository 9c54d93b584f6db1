#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "textshrink/model.h"
#include "textshrink/rules/numbers.h"
#include "textshrink/rules/pairs.h"

namespace refute::textshrink {

// The distinct words of a document in order. A word's rank among them stands for it in claims.
std::vector<std::string_view> sorted_words(const Model& model, const Reading& reading);

// A column in the forms that claims are made about.
struct Subject {
  Subject(Column of, const Model& model, const Document& document,
          const std::vector<std::string_view>& words);

  bool is_scalar() const { return !column.is_tail && column.extent == once; }

  // Claims about indices are the slowest, so values that were far too large are spared them.
  bool may_index() const { return !role->is_numeric() || role->bound || !role->outgrows_text; }

  // What arithmetic can be done with.
  Operand operand() const {
    return {series.key, role->is_numeric() ? series.values : lengths, is_scalar()};
  }

  Column column;
  const Role* role;
  bool is_count;  // A scalar that gives some size.
  Series series;
  std::vector<Value> lengths;  // Of words.
  std::string symbols;         // All letters in a row, or one character for each recurring token.
  std::string alphabet;
};

}  // namespace refute::textshrink
