#pragma once

// From a formula with comparisons to rules of the format language.

#include <vector>

#include "base/words.h"
#include "statement/names.h"

namespace refute::statement {

// Several relations may share a formula, as in `1 <= a, b <= n, a != b`.
std::vector<Formula> clauses_of(const Formula& formula);

// The parts of a chain of comparisons, and the relations between them.
struct Chain {
  explicit Chain(const Formula& clause);

  Formula whole() const;

  std::vector<Formula> sides;
  Formula relations;
};

// With one member in place of a list like `a_1, a_2, ..., a_n`, and with a sum spelled as sum().
Formula without_dots(const Formula& list);

// Several rules as one spelling.
std::string lines_of(const Words& rules);

// The ways to write the clause, the likeliest first. It has none if it is not understood, and the
// empty one if it only says which indices are meant.
Words spellings_of(const Formula& clause, Names& names);

}  // namespace refute::statement
