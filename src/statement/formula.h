#pragma once

// A formula of a statement, as a flat list of symbols that no longer depends on its spelling.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/words.h"

namespace refute::statement {

struct Symbol {
  enum class Kind : std::uint8_t {
    name,
    number,
    sign,  // An operator or a function as the format language spells it, or else what was written.
    dots,
    literal,
  };

  Kind kind = Kind::sign;
  std::string text;
  std::vector<std::vector<Symbol>> subscripts;

  bool is(std::string_view sign) const { return kind == Kind::sign && text == sign; }
  bool is_name() const { return kind == Kind::name; }
  bool is_relation() const;
  // 1 for an opening bracket, -1 for a closing one, and else 0.
  int depth_change() const;
};

using Formula = std::vector<Symbol>;

// Takes TeX, Unicode and ASCII alike. A fraction becomes a division, and `a[i]` and `a1` get
// subscripts.
Formula read_formula(std::string_view text);

// In ASCII, for the user and for comparing.
std::string spelled(std::span<const Symbol> formula);
std::string spelled_without_subscripts(Formula formula);

bool has_relation(std::span<const Symbol> formula);
bool is_dots(const Formula& formula);
std::optional<int> small_number(const Formula& formula);
Formula number_formula(int value);
Formula operator+(Formula front, const Formula& back);
using refute::operator+;

// With `start` as "len(", for example.
Formula call(std::string_view start, const Formula& argument);

// At each such sign outside brackets.
std::vector<Formula> split(const Formula& formula, std::string_view sign);
Formula joined(const std::vector<Formula>& parts, std::string_view sign);
// Unless it is one symbol.
Formula in_parentheses(const Formula& inner);
// Without the brackets, if one pair encloses all of it.
Formula unbracketed(const Formula& formula);

// The indices from `first` to `last`.
struct IndexRange {
  Formula first;
  Formula last;

  Formula count() const;
};

// With the number added to the one that it ends with, so that N-1 plus 1 is N.
Formula plus(Formula formula, int number);

// The members of a list like `a_1, a_2, ..., a_n`, as one.
struct Run {
  std::size_t first = 0;  // In the list.
  std::size_t end = 0;
  Formula member;  // With i, or else j, for the subscript that runs.
  IndexRange indices;
};

// Nothing if the list has no dots, or they stand between unlike members.
std::optional<Run> find_run(const std::vector<Formula>& list);

}  // namespace refute::statement
