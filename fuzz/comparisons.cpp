#include "fuzz/comparisons.h"

#include <algorithm>

#include "core/edits.h"

namespace refute::fuzz {
namespace {

constexpr std::size_t max_hints = 256;
constexpr std::size_t max_leads = 512;
constexpr std::size_t max_followed = 1 << 20;
// Random edits reach these soon enough, and loop counters meet them all the time.
constexpr int max_easy_value = 8;

}  // namespace

void Comparisons::learn(const Parts& input, const CoverageMap& map) {
  const std::vector<int> numbers = numbers_of(schema_, input);
  // A lead is new if other numbers have met their tests since, as in `r == 7 && c == 9`.
  std::uint64_t context = 0;
  for (std::size_t which = 0; which < numbers.size(); ++which) {
    if (std::ranges::count(hints_, numbers[which]) > 0) {
      context = scramble(context + which) + numbers[which];
    }
  }
  for (const auto& [left, right] : map.operands) {
    if (left != right) {
      follow(input, numbers, context, left, right);
      follow(input, numbers, context, right, left);
    }
  }
}

void Comparisons::follow(const Parts& input, const std::vector<int>& numbers, std::uint64_t context,
                         int seen, int other) {
  // A value next to the number is a loop's counter on its last round.
  if (other <= max_easy_value || std::abs(std::int64_t{other} - seen) <= 1) {
    return;
  }
  for (int which = 0; which < std::ssize(numbers); ++which) {
    if (numbers[which] != seen || !number_bounds(schema_)[which].admits(other) ||
        leads_.size() == max_leads || followed_.size() == max_followed ||
        !followed_.insert(scramble(scramble(context) + which) + other).second) {
      continue;
    }
    leads_.push_back({input, which, other});
    if (hints_.size() < max_hints && std::ranges::count(hints_, other) == 0) {
      hints_.push_back(other);
    }
  }
}

std::optional<Parts> Comparisons::take_lead(Random& random) {
  if (leads_.empty()) {
    return std::nullopt;
  }
  std::swap(leads_[random.below(static_cast<int>(leads_.size()))], leads_.back());
  Lead lead = std::move(leads_.back());
  leads_.pop_back();
  return with_number(schema_, std::move(lead.input), lead.which, lead.value);
}

}  // namespace refute::fuzz
