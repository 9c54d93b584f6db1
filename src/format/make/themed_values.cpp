// The numbers and the characters of a theme.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "format/make/styles.h"
#include "format/make/themes.h"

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

// libstdc++ puts an integer in the bucket of its remainder. A table that starts empty has these
// numbers of buckets, and takes the next when it has more keys than buckets.
constexpr std::array bucket_counts{1,    13,    29,    59,    127,   257,    541,    1109,  2357,
                                   5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697};

// Other keys make the table grow to its size, and then all the rest share one bucket.
struct Flood {
  std::int64_t buckets = 1;
  std::int64_t fillers = 0;
  std::int64_t colliding = 0;
  std::int64_t steps = 0;  // About twice the nodes that all the lookups pass.
};

Flood worst_flood(Wide width, int count, bool are_distinct) {
  Flood worst;
  for (std::size_t index = 1; index < bucket_counts.size(); ++index) {
    Flood flood{.buckets = bucket_counts[index]};
    const std::int64_t least_keys = bucket_counts[index - 1] + 1;
    const std::int64_t most_keys = std::min<std::int64_t>(flood.buckets, count);
    flood.colliding = static_cast<std::int64_t>(std::min<Wide>(width / flood.buckets, most_keys));
    flood.fillers = std::max<std::int64_t>(0, least_keys - flood.colliding);
    const std::int64_t repeats = are_distinct ? 0 : count - flood.fillers - flood.colliding;
    flood.steps = flood.colliding * (flood.colliding + repeats);
    if (least_keys <= most_keys && flood.steps > worst.steps) {
      worst = flood;
    }
  }
  return worst;
}

std::vector<std::int64_t> keys_colliding_in_libstdcxx(Range range, int count, bool are_distinct) {
  const auto base = static_cast<std::int64_t>(std::max<Wide>(range.low, 0));
  const Wide width = range.high - base;
  const Flood flood = worst_flood(width, count, are_distinct);
  if (flood.colliding < 2 || (are_distinct && width < Wide{2} * count)) {
    return {};
  }
  std::vector<std::int64_t> keys;
  std::int64_t filler = 0;
  for (std::int64_t index = 0; index < count; ++index) {
    const std::int64_t turn = index - flood.fillers;
    if (turn >= 0 && (turn < flood.colliding || !are_distinct)) {
      keys.push_back(base + (turn % flood.colliding + 1) * flood.buckets);
    } else {
      filler += (filler + 1) % flood.buckets == 0 ? 2 : 1;
      keys.push_back(base + filler);
    }
  }
  return keys;
}

// It is their prefix sums that collide.
std::vector<std::int64_t> terms_colliding_in_libstdcxx(Range range, int count) {
  std::vector<std::int64_t> terms;
  for (const int buckets : bucket_counts) {
    if (buckets <= count && range.contains(buckets)) {
      terms.assign(count, buckets);
    }
  }
  return terms;
}

// CPython starts at the slot of a key's remainder. For a key below 32 it goes on from slot i to
// 5i + 1. So this fills that walk, each slot with its own number, and then asks for the key.
std::vector<std::int64_t> keys_colliding_in_python(Range range, int count) {
  constexpr Range plain_keys{0, 31};
  const auto key = static_cast<std::int64_t>(range.simplest());
  if (!plain_keys.contains(key) || range.high < 4 * plain_keys.high || count < 16) {
    return {};
  }
  // A dict has this many slots while they are between one and two thirds full.
  const auto slots = static_cast<std::int64_t>(
      std::bit_floor(static_cast<std::uint64_t>(std::min<Wide>(range.high - key, count))));
  std::vector<std::int64_t> keys;
  for (std::int64_t slot = key % slots; std::ssize(keys) < slots / 2;
       slot = (5 * slot + 1) % slots) {
    keys.push_back(slot <= key ? slot + slots : slot);
  }
  keys.resize(count, key);
  return keys;
}

// Keys that make a hash table take quadratic time, or none if the range has no room for them.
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

// For a style that uses two symbols.
bool has_second_symbol(Letters style, Position place, int row, Random& random) {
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
  if (style == Values::prime || style == Values::many_divisors) {  // Slow, and the same each time.
    values.assign(count, static_cast<std::int64_t>(themed_value(style, range, {}, random)));
  }
  for (auto index = std::ssize(values); index < count; ++index) {
    values.push_back(static_cast<std::int64_t>(themed_value(style, range, {index, count}, random)));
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
  return symbols[has_second_symbol(style, place, row, random) != is_dot_second ? 1 : 0];
}

}  // namespace refute::format
