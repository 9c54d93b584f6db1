#include "format/make/themed_values.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "format/make/colliding_keys.h"
#include "format/make/styles.h"

namespace refute::format {
namespace {

Wide largest_prime_in(Range range) {
  Wide value = range.high;
  while (value > std::max<Wide>(range.low, 2) && !is_prime(value)) {
    --value;
  }
  return value;
}

Wide with_many_divisors_in(Range range) {
  // The products of its beginnings are the superior highly composite numbers.
  constexpr std::array factors{2, 3,  2,  5, 2,  3, 7,  2, 11, 13, 2,  3,
                               5, 17, 19, 2, 23, 7, 29, 3, 31, 2,  37, 41};
  Wide value = 1;
  for (const int factor : factors) {
    value *= value * factor <= range.high ? factor : 1;
  }
  return range.nearest(value);
}

std::vector<std::int64_t> attack_on_hashing(Values style, Range range, int count,
                                            bool are_distinct) {
  if (style == Values::colliding) {
    return keys_colliding_in_libstdcxx(range, count, are_distinct);
  }
  if (style == Values::colliding_sums && !are_distinct) {
    return terms_colliding_in_libstdcxx(range, count);
  }
  if (style == Values::colliding_in_python && !are_distinct) {
    return keys_colliding_in_python(range, count);
  }
  return {};
}

// For each place, how many of the values are lower than the one that stands there.
std::vector<int> ranks_for(Values style, int count, Random& random) {
  std::vector<int> ranks(count);
  for (int index = 0; index < count; ++index) {
    const int from_end = count - 1 - index;
    if (style == Values::highest || style == Values::descending) {
      ranks[index] = from_end;
    } else if (style == Values::alternating) {
      ranks[index] = index % 2 == 0 ? index / 2 : count - 1 - index / 2;
    } else if (style == Values::peak) {
      ranks[index] = index <= from_end ? 2 * index : 2 * from_end + 1;
    } else {
      ranks[index] = index;
    }
  }
  constexpr std::array ordered{Values::highest,   Values::lowest,   Values::ascending,
                               Values::peak,      Values::counting, Values::alternating,
                               Values::descending};
  if (std::ranges::count(ordered, style) == 0) {
    random.shuffle(ranks);
  }
  return ranks;
}

// One value from each of `count` equal parts of the range, or of its end.
std::vector<std::int64_t> distinct_values(Values style, Range range, int count, Random& random) {
  if (style == Values::highest || style == Values::near_highest) {
    range.low = range.high - count + 1;
  } else if (style == Values::lowest || style == Values::counting) {
    range.high = range.low + count - 1;
  }
  const auto start_of = [&](int part) { return range.low + (range.width() + 1) * part / count; };
  std::vector<std::int64_t> values;
  for (const int rank : ranks_for(style, count, random)) {
    values.push_back(
        static_cast<std::int64_t>(draw_within({start_of(rank), start_of(rank + 1) - 1}, random)));
  }
  return values;
}

// Whether the place has the second symbol, in a style that uses two.
bool is_marked(Letters style, Position place, int row, Random& random) {
  const bool is_last = place.index == place.count - 1;
  switch (style) {
    case Letters::solid:
      return true;
    case Letters::two:
      return random.one_in(2);
    case Letters::alternating:
      return (place.index + row) % 2 == 1;
    case Letters::last_differs:
      return is_last;
    case Letters::halves:
      return 2 * place.index >= place.count;
    case Letters::maze:
      return row % 2 == 1 && !(row % 4 == 1 ? is_last : place.index == 0);
    case Letters::thue_morse:
      return std::popcount(static_cast<std::uint64_t>(place.index)) % 2 == 1;
    default:
      return false;
  }
}

}  // namespace

Wide themed_value(Values style, Range range, Position position, Random& random) {
  const auto [index, count] = position;
  const auto share_of_width = [&](Wide part, Wide whole) {
    return (range.width() + 1) * (2 * part + 1) / (2 * whole);
  };
  switch (style) {
    case Values::highest:
      return range.high;
    case Values::lowest:
      return range.low;
    case Values::near_highest:
      return range.high - draw_within({0, range.width() / 16}, random);
    case Values::ascending:
      return range.low + share_of_width(index, count);
    case Values::descending:
      return range.high - share_of_width(index, count);
    case Values::counting:
      return range.simplest() + index % (range.high - range.simplest() + 1);
    case Values::alternating:
      return index % 2 == 0 ? range.high : range.low;
    case Values::extremes:
      return random.one_in(2) ? range.high : range.low;
    case Values::peak:
      return range.low + share_of_width(std::min(index, count - 1 - index), (count + 1) / 2);
    case Values::prime:
      return largest_prime_in(range);
    case Values::many_divisors:
      return with_many_divisors_in(range);
    default:
      return draw_within(range, random);
  }
}

std::vector<std::int64_t> themed_column(Values style, Range range, int count, bool are_distinct,
                                        Random& random) {
  std::vector<std::int64_t> values = attack_on_hashing(style, range, count, are_distinct);
  if (!values.empty()) {
    return values;
  }
  if (are_distinct) {
    return distinct_values(style, range, count, random);
  }
  const bool is_constant = style == Values::prime || style == Values::many_divisors;
  for (int index = 0; index < count; ++index) {
    values.push_back(is_constant && index > 0 ? values.back()
                                              : static_cast<std::int64_t>(themed_value(
                                                    style, range, {index, count}, random)));
  }
  return values;
}

char themed_symbol(Letters style, std::string_view symbols, Position place, int row,
                   Random& random) {
  if (style == Letters::random) {
    return random.pick(symbols);
  }
  if (style == Letters::cycling) {
    return symbols[(place.index + row) % symbols.size()];
  }
  // An empty cell of a grid is mostly a dot.
  const bool is_dot_second = symbols[1] == '.';
  return symbols[is_marked(style, place, row, random) != is_dot_second ? 1 : 0];
}

}  // namespace refute::format
