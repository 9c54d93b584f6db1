#include "input/shrinker.h"

#include <algorithm>
#include <bit>

#include "base/text.h"

namespace refute {

void Shrinker::require(const Predicate& is_legal) {
  filter_ = [is_legal](const SharedText& input) {
    return !is_legal || is_legal(input) ? std::optional(input) : std::nullopt;
  };
}

bool Shrinker::attempt(std::string candidate) {
  const auto is_worth_trying = [&](std::string_view text) {
    return !stopped() && job_.is_simpler(text, best()) &&
           tried_.insert(std::hash<std::string_view>()(text)).second;
  };
  if (!is_worth_trying(candidate)) {
    return false;
  }
  const SharedText offered = std::move(candidate);
  std::optional<SharedText> input = filter_ ? filter_(offered) : offered;
  if (!input || (*input != offered && !is_worth_trying(*input)) || stopped() ||
      !job_.still_fails(*input)) {
    return false;
  }
  job_.input = std::move(*input);
  ++successes_;
  return true;
}

bool Shrinker::stopped() {
  stopped_ = stopped_ || (job_.should_stop && job_.should_stop());
  return stopped_;
}

bool is_simpler_text(std::string_view one, std::string_view other) {
  const std::pair one_size(count_tokens(one), one.size());
  const std::pair other_size(count_tokens(other), other.size());
  return one_size != other_size
             ? one_size < other_size
             : std::ranges::lexicographical_compare(one, other, is_simpler_symbol);
}

bool is_simpler_symbol(char one, char other) {
  const auto rank = [](unsigned char symbol) { return symbol == '.' ? -1 : symbol; };
  return rank(one) < rank(other);
}

std::vector<int> halvings(int count) {
  std::vector<int> sizes;
  for (unsigned size = std::bit_floor<unsigned>(std::max(count, 0)); size > 0; size /= 2) {
    sizes.push_back(static_cast<int>(size));
  }
  return sizes;
}

void try_runs(Shrinker& shrinker, const Length& length, int count, const TryRun& try_run) {
  for (int end = length(); end > 0 && count <= length() && !shrinker.stopped(); end -= count) {
    end = std::min(end, length());
    try_run(std::max(0, end - count), count);
  }
}

bool try_any_run(Shrinker& shrinker, int length, const TryRun& try_run) {
  for (int count = length <= longest_short_list ? length - 1 : 0; count > 1; --count) {
    for (int first = length - count; first >= 0 && !shrinker.stopped(); --first) {
      if (try_run(first, count)) {
        return true;
      }
    }
  }
  return false;
}

void lower_distance(const std::function<std::uint64_t()>& distance,
                    const std::function<bool(std::uint64_t)>& try_distance) {
  constexpr std::uint64_t each_up_to = 12;
  for (std::uint64_t near = 0; near < distance() && near >> 60 == 0;
       near = near < each_up_to ? near + 1 : std::bit_ceil(near) * 4) {
    try_distance(near);
  }
  // Taking off powers of two keeps the low bits, on which parity and periods depend.
  for (std::uint64_t step = std::bit_floor(distance()); step > 0; step /= 2) {
    for (int repeats = 0; repeats < 3 && step <= distance() && try_distance(distance() - step);
         ++repeats) {
    }
  }
}

}  // namespace refute
