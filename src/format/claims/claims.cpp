#include "format/claims/claims.h"

#include <algorithm>

namespace refute::format::claim {

void Claims::order(Key key, Value left, Value right) {
  claim(key / 0, [&] { return left <= right; });
  claim(key / 1, [&] { return left >= right; });
}

void Claims::order(Key key, Value left, const Scalars& scalars) {
  for (const Scalar& scalar : scalars) {
    order(key / scalar.key, left, scalar.value);
  }
}

void Claims::never(Key key) {
  claim(key, [] { return false; });
}

void Claims::range(Key key, Value value) {
  if (learning_) {
    Range& range = ranges_.try_emplace(key.hash, Range{value, value}).first->second;
    range = {std::min(range.low, value), std::max(range.high, value)};
    return;
  }
  const auto found = ranges_.find(key.hash);
  passed_ = passed_ && found != ranges_.end() && value >= found->second.low &&
            value <= found->second.high;
}

void Claims::constant(Key key, Value value) {
  const auto found = ranges_.find(key.hash);
  if (learning_ || found == ranges_.end() || found->second.low == found->second.high) {
    range(key, value);
  }
}

void Claims::refute(Key key) {
  if (learning_) {
    refuted_.insert(key.hash);
  } else {
    passed_ = false;
  }
}

}  // namespace refute::format::claim
