#pragma once

// We put hundreds of claims to every sample: "this array is sorted", "l <= r", "the graph is
// connected". Those that no sample refutes are taken for rules of the problem. A claim that holds
// by chance only makes the result larger; one that we fail to make can make it illegal.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <string>
#include "base/grid.h"
#include "base/random.h"

namespace refute::format::claim {

// Holds every 64-bit integer exactly, and products of two without overflow.
using Value = long double;
using Values = std::span<const Value>;

// Names a claim, like a path: column / "sorted".
struct Key {
  std::uint64_t hash = 0;

  Key operator/(std::uint64_t part) const { return {scramble(hash * 31 + part + 1)}; }
  Key operator/(std::string_view part) const { return *this / hash_text(part); }
  Key operator/(Key part) const { return *this / part.hash; }
};

struct Scalar {
  Key key;
  Value value = 0;
  bool is_count = false;
};

using Scalars = std::vector<Scalar>;

template <class Test>
bool for_all(std::size_t count, Test test) {
  for (std::size_t i = 0; i < count; ++i) {
    if (!test(i)) {
      return false;
    }
  }
  return true;
}

// A function that calls `make` at most once, and only if a claim that is still alive needs it.
template <class Make>
auto lazily(Make make) {
  using Summary = decltype(make());
  return [make, result = std::optional<Summary>()]() mutable -> const Summary& {
    return result ? *result : result.emplace(make());
  };
}

// Learns from samples until the first start_check(), and from then on judges candidates.
class Claims {
 public:
  // A candidate passes if it breaks at most that many.
  void start_check(int tolerance) {
    learning_ = false;
    breaks_left_ = tolerance;
  }
  bool passed() const { return breaks_left_ >= 0; }

  // Most claims fall at the first sample, and their tests never run again.
  template <class Test>
  void claim(Key key, Test holds) {
    if (!passed() || refuted_.contains(key.hash) || holds()) {
      return;
    }
    if (learning_) {
      refuted_.insert(key.hash);
    } else {
      --breaks_left_;
    }
  }

  template <class Test>
  void claim_all(Key key, std::size_t count, Test holds_at) {
    claim(key, [&] { return for_all(count, holds_at); });
  }

  // That left <= right everywhere, and that left >= right.
  template <class Left, class Right>
  void order(Key key, std::size_t count, Left left, Right right) {
    claim_all(key / 0, count, [&](std::size_t i) { return left(i) <= right(i); });
    claim_all(key / 1, count, [&](std::size_t i) { return left(i) >= right(i); });
  }

  // Those, and that they differ everywhere.
  template <class Left, class Right>
  void compare(Key key, std::size_t count, Left left, Right right) {
    order(key, count, left, right);
    claim_all(key / 2, count, [&](std::size_t i) { return left(i) != right(i); });
  }

  void order(Key key, Value left, Value right) {
    claim(key / 0, [&] { return left <= right; });
    claim(key / 1, [&] { return left >= right; });
  }

  void order(Key key, Value left, const Scalars& scalars) {
    for (const Scalar& scalar : scalars) {
      order(key / scalar.key, left, scalar.value);
    }
  }

  // That this never happens: the samples must have shown it.
  void never(Key key) {
    claim(key, [] { return false; });
  }

  // That the value is between the samples' least and greatest.
  void range(Key key, Value value) {
    if (learning_) {
      Extremes& seen = ranges_.try_emplace(key.hash, Extremes{value, value}).first->second;
      seen = {std::min(seen.low, value), std::max(seen.high, value)};
      return;
    }
    const auto seen = ranges_.find(key.hash);
    if (seen == ranges_.end() || value < seen->second.low || value > seen->second.high) {
      --breaks_left_;
    }
  }

  // That the value is the samples' own, if they all agree.
  void constant(Key key, Value value) {
    const auto seen = ranges_.find(key.hash);
    if (learning_ || seen == ranges_.end() || seen->second.low == seen->second.high) {
      range(key, value);
    }
  }

 private:
  struct Extremes {
    Value low = 0;
    Value high = 0;
  };

  std::unordered_set<std::uint64_t> refuted_;
  std::unordered_map<std::uint64_t, Extremes> ranges_;
  bool learning_ = true;
  int breaks_left_ = 0;
};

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
