#include "engine/fuzz/comparisons.h"

#include <algorithm>

namespace refute {
namespace {

constexpr std::size_t max_hints = 256;
constexpr std::size_t max_waiting = 512;
constexpr std::size_t max_seen = 1 << 20;

// Random edits reach small values soon enough. A value next to the quantity is usually a loop's
// counter on its last round.
bool is_worth_trying(std::int64_t value, std::int64_t quantity) {
  constexpr Bounds small{"", -8, 8};
  const std::uint64_t distance = static_cast<std::uint64_t>(std::max(value, quantity)) -
                                 static_cast<std::uint64_t>(std::min(value, quantity));
  return !small.admits(value) && distance > 1;
}

}  // namespace

void ComparedValues::learn(const SharedText& input, const CoverageMap& map) {
  const std::vector<Quantity> quantities = inputs_.editor->quantities(input);
  // A substitution is new again if other quantities have met their tests since, as they must in
  // `r == 17 && c == 19`.
  std::uint64_t context = 0;
  for (std::size_t which = 0; which < quantities.size(); ++which) {
    if (std::ranges::count(hints_, quantities[which].value) > 0) {
      context = scramble(context + which) + quantities[which].value;
    }
  }
  const auto substitute = [&](std::int64_t seen, std::int64_t other) {
    for (std::size_t which = 0; which < quantities.size(); ++which) {
      const Quantity& quantity = quantities[which];
      if (quantity.value == seen && quantity.bounds.admits(other) && is_worth_trying(other, seen)) {
        add(input, which, other, context);
      }
    }
  };
  for (const auto& [left, right] : map.operands) {
    if (left != right) {
      substitute(left, right);
      substitute(right, left);
    }
  }
}

std::optional<std::string> ComparedValues::take_substitution(Random& random) {
  if (waiting_.empty()) {
    return std::nullopt;
  }
  std::swap(waiting_[random.below(static_cast<int>(waiting_.size()))], waiting_.back());
  const Substitution taken = std::move(waiting_.back());
  waiting_.pop_back();
  return inputs_.editor->with_quantity(taken.input, taken.which, taken.value);
}

void ComparedValues::add(const SharedText& input, std::size_t which, std::int64_t value,
                         std::uint64_t context) {
  if (waiting_.size() == max_waiting || seen_.size() == max_seen ||
      !seen_.insert(scramble(scramble(context) + which) + value).second) {
    return;
  }
  waiting_.push_back({input, which, value});
  if (hints_.size() < max_hints && std::ranges::count(hints_, value) == 0) {
    hints_.push_back(value);
  }
}

}  // namespace refute
