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
  void start_check() {
    learning_ = false;
    passed_ = true;
  }
  bool passed() const { return passed_; }

  // Most claims fall at the first sample, and their tests never run again.
  template <class Test>
  void claim(Key key, Test holds) {
    if (!passed_ || refuted_.contains(key.hash) || holds()) {
      return;
    }
    passed_ = learning_;
    if (learning_) {
      refuted_.insert(key.hash);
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
    passed_ =
        passed_ && seen != ranges_.end() && seen->second.low <= value && value <= seen->second.high;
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
  bool passed_ = true;
};

}  // namespace refute::format::claim
