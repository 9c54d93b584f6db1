#include "format/make/styles.h"

#include <array>
#include <bit>
#include <functional>

#include "format/key_set.h"

namespace refute::format {
namespace {

// Distinct values, in no useful order.
std::vector<std::int64_t> sample_of(Range range, int count, Random& random) {
  std::vector<std::int64_t> values;
  if (range.width() < Wide{2} * count) {
    for (Wide value = range.low; value <= range.high; ++value) {
      const auto wanted = count - static_cast<int>(values.size());
      if (random.below(static_cast<int>(range.high - value) + 1) < wanted) {
        values.push_back(static_cast<std::int64_t>(value));
      }
    }
    return values;
  }
  // Floyd's sampling takes one draw for each value.
  KeySet taken(count);
  for (Wide top = range.high - count + 1; top <= range.high; ++top) {
    const auto value = static_cast<std::int64_t>(draw_within({range.low, top}, random));
    values.push_back(taken.contains(value) ? static_cast<std::int64_t>(top) : value);
    taken.insert(values.back());
  }
  return values;
}

// Where digits carry, and where a root in floating point is off by one.
Wide any_power_up_to(Wide most, Random& random) {
  const int bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most)));
  if (random.one_in(3)) {
    return power(10, random.between(0, bits * 3 / 10));
  }
  const int exponent = random.one_in(2) ? random.between(2, 3) : random.between(2, bits / 3 + 2);
  const Wide highest_base = floor_root(most, exponent);
  return power(random.one_in(3) ? highest_base : draw_within({1, highest_base}, random), exponent);
}

}  // namespace

Wide draw_within(Range range, Random& random) {
  return range.low + static_cast<Wide>((random.next() >> 1) * (range.width() + 1) >> 63);
}

ValueStyle::ValueStyle(Random& random, Wide reach, int size)
    : kind_(random.pick(std::array{Kind::uniform, Kind::uniform, Kind::uniform, Kind::uniform,
                                   Kind::lowest, Kind::lowest, Kind::lowest, Kind::highest,
                                   Kind::highest, Kind::extremes, Kind::extremes,
                                   Kind::any_magnitude, Kind::powers, Kind::sparse, Kind::dense})),
      reach_(reach),
      spread_(random.pick(std::array{1, 2, 4, size, 2 * size + 5})) {}

ValueStyle ValueStyle::reordered(Random& random) const {
  ValueStyle style = *this;
  style.order_ = random.one_in(2) ? Order::any : static_cast<Order>(random.between(1, 6));
  return style;
}

void ValueStyle::allow_any_powers(Random& random) {
  kind_ = random.one_in(6) ? Kind::any_powers : kind_;
}

Range ValueStyle::window(Range range, Wide count) const {
  const auto around_simplest = [&](Wide distance) {
    return range & (Range::only(range.simplest()) + Range{-distance, distance});
  };
  const Range reached = around_simplest(std::max(reach_, count));
  const Wide spread = std::max(spread_, count);
  if (kind_ == Kind::lowest) {
    return reached & around_simplest(spread);
  }
  if (kind_ == Kind::highest) {
    // Half of these styles go far below 0 where they can.
    return reached.low < 0 && spread_ % 2 == 0 ? reached & Range{.high = reached.low + spread}
                                               : reached & Range{.low = reached.high - spread};
  }
  return reached;
}

Wide ValueStyle::draw(Range range, Random& random) const {
  range = window(range, 1);
  const Wide simplest = range.simplest();
  const auto any_power = [&] {
    const auto largest = static_cast<std::uint64_t>(std::max(-range.low, range.high));
    const Wide value = Wide{1} << random.below(static_cast<int>(std::bit_width(largest)) + 1);
    return range.low < 0 && (range.high <= 0 || random.one_in(2)) ? -value : value;
  };
  switch (kind_) {
    case Kind::extremes:
      return range.nearest(random.pick(std::array{range.low, range.low, range.high, range.high,
                                                  simplest, range.low + 1, range.high - 1}));
    case Kind::any_magnitude:
      return draw_within(Range::only(simplest) | Range::only(range.nearest(any_power())), random);
    case Kind::powers: {
      const Wide value = any_power();
      return range.nearest(value + random.between(-1, 1));
    }
    case Kind::any_powers: {
      const Wide value = any_power_up_to(std::max<Wide>({-range.low, range.high, 1}), random);
      const bool is_negative = range.low < 0 && (range.high <= 0 || random.one_in(2));
      return range.nearest((is_negative ? -value : value) + random.between(-1, 1));
    }
    case Kind::sparse:
      return random.one_in(6) ? draw_within(range, random) : simplest;
    case Kind::dense:
      return random.one_in(6) ? draw_within(range, random) : range.high;
    default:
      return draw_within(range, random);
  }
}

std::vector<std::int64_t> ValueStyle::column(Range range, int count, Random& random) const {
  const bool repeats = order_ == Order::periodic || order_ == Order::few_distinct;
  const int drawn = repeats ? random.between(1, 3) : count;
  std::vector<std::int64_t> values(count);
  for (int index = 0; index < count; ++index) {
    if (index >= drawn) {
      values[index] = values[order_ == Order::periodic ? index - drawn : random.below(drawn)];
    } else if (order_ == Order::runs && index > 0 && !random.one_in(4)) {
      values[index] = values[index - 1];
    } else {
      values[index] = static_cast<std::int64_t>(draw(range, random));
    }
  }
  arrange(values, random);
  return values;
}

std::vector<std::int64_t> ValueStyle::distinct_column(Range range, int count,
                                                      Random& random) const {
  range = window(range, count);
  std::vector<std::int64_t> values = sample_of(range, count, random);
  random.shuffle(values);
  arrange(values, random);
  return values;
}

void ValueStyle::arrange(std::vector<std::int64_t>& values, Random& random) const {
  if (order_ == Order::sorted || order_ == Order::nearly_sorted) {
    std::ranges::sort(values);
  } else if (order_ == Order::reversed) {
    std::ranges::sort(values, std::greater());
  }
  if (order_ == Order::nearly_sorted) {
    const int one = random.below(static_cast<int>(values.size()));
    std::swap(values[one], values[random.below(static_cast<int>(values.size()))]);
  }
}

TextStyle::TextStyle(Random& random)
    : kind_(random.pick(std::array{Kind::uniform, Kind::uniform, Kind::few, Kind::few, Kind::few,
                                   Kind::sparse, Kind::sparse, Kind::dense, Kind::periodic,
                                   Kind::runs, Kind::corridors})),
      alphabet_(random.pick(std::array{1, 2, 2, 2, 3, 3, 5})),
      offset_(random.one_in(3) ? random.below(100) : 0),
      odds_(random.pick(std::array{3, 5, 12})),
      salt_(random.next()) {}

void TextStyle::scatter(Random& random) {
  offset_ = random.below(100);
  stride_ = random.between(1, 25);
}

void TextStyle::start_text(int row, Random& random) {
  row_ = row;
  previous_ = random.below(alphabet_);
}

char TextStyle::symbol(std::size_t place, std::string_view symbols, Random& random) {
  const auto used = [&](std::uint64_t index) {
    return symbols[(offset_ + index * (symbols.size() > 4 ? stride_ : 1)) % symbols.size()];
  };
  switch (kind_) {
    case Kind::few:
      return used(random.below(alphabet_));
    case Kind::sparse:
    case Kind::dense:
      return random.one_in(odds_) ? random.pick(symbols) : symbols[kind_ == Kind::sparse ? 0 : 1];
    case Kind::periodic:
      return used(scramble(salt_ + (place + row_) % (alphabet_ + 1)) % std::max(alphabet_, 2));
    case Kind::runs:
      previous_ = random.one_in(odds_) ? random.below(alphabet_ + 1) : previous_;
      return used(previous_);
    case Kind::corridors: {
      // Every other row is a wall, with a gap at its start or with a few elsewhere.
      const bool is_gap = row_ % 4 == 1 ? place == 0 : place > 0 && random.one_in(odds_);
      return symbols[(salt_ + (row_ % 2 == 1 && !is_gap ? 1 : 0)) % 2];
    }
    default:
      return random.pick(symbols);
  }
}

}  // namespace refute::format
