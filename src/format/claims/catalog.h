#pragma once

// All that is claimed about the values of an input.

#include <string>
#include <string_view>
#include <vector>

#include "base/grid.h"
#include "format/claims/claims.h"

namespace refute::format::claim {

// About numbers. Words take part through their ranks in sorted order.

// A column, or a scalar that stands beside each of a column's rows.
struct Operand {
  Key key;
  Values values;
  bool is_scalar = false;
  bool is_count = false;

  Value operator()(std::size_t row) const { return values[is_scalar ? 0 : row]; }
};

// Range, sign and parity.
void claim_values(Claims& claims, Key key, Values values);

// What sizes tend to be: multiples, squares, powers of two.
void claim_size(Claims& claims, Key key, Value size);

// Order and repetition. Holds for words too.
void claim_sequence(Claims& claims, Key key, Values values);

// Sums, ends, extremes and gaps.
void claim_array(Claims& claims, Key key, Values values, const Scalars& scalars);

// Arrays of parents, cycles and pairings.
void claim_indices(Claims& claims, Key key, Values values);

// Row by row: l <= r, k <= n * m, i + length <= n + 1, start != goal.
void claim_relations(Claims& claims, const Operand& column, const std::vector<Operand>& others);

// About two columns.

// A column's values, and the line of each.
struct Series {
  Key key;
  std::vector<Value> values;
  std::vector<std::size_t> lines;
};

// For columns side by side, whose rows may be edges. Scalars may be vertices, or their number.
void claim_graph(Claims& claims, const Series& from, const Series& to, const Scalars& scalars);

// Likewise, where the rows may be intervals or points.
void claim_geometry(Claims& claims, const Series& x, const Series& y);

// For any two: that `user` names only what `source` has, or has added so far.
void claim_references(Claims& claims, const Series& user, const Series& source);

// About strings and grids. Tokens that come from a small set take part as characters.

// The characters that occur, the simplest first.
std::string alphabet_of(std::string_view text);

// Which symbols occur, and how often: exactly one start, as many bombs as a scalar says.
void claim_counts(Claims& claims, Key key, std::string_view text, std::string_view alphabet,
                  const Scalars& scalars);

// What starts, ends and follows what, and what balances: brackets, or pushes and pops.
void claim_syntax(Claims& claims, Key key, std::string_view text, std::string_view alphabet);

// That one text is made of another's letters, is an anagram of a part, or is a part.
void claim_spelling(Claims& claims, Key key, std::string_view text, std::string_view source);

// Borders, corners, regions and paths.
void claim_board(Claims& claims, Key key, const Board& board, std::string_view alphabet);

// Symmetry, the diagonal, and what rows and columns have in common.
void claim_matrix(Claims& claims, Key key, const Grid<Value>& matrix);

}  // namespace refute::format::claim
