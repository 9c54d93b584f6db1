#include "format/make/styles.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "base/text.h"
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

template <class Items>
void edit_slightly(Items& items, Random& random) {
  const auto any_place = [&] {
    return items.begin() + random.below(static_cast<int>(items.size()));
  };
  for (int edits = items.empty() ? 0 : random.below(3); edits > 0; --edits) {
    const auto one = any_place();
    const auto other = any_place();
    switch (random.below(6)) {
      case 0:
        std::iter_swap(one, other);
        break;
      case 1:
        *one = *other;
        break;
      case 2:
        std::rotate(items.begin(), one, items.end());
        break;
      case 3:
        std::reverse(std::min(one, other), std::max(one, other) + 1);
        break;
      case 4:
        std::ranges::reverse(items);
        break;
      default:
        random.shuffle(items);
    }
  }
}

}  // namespace

Wide draw_within(Range range, Random& random) {
  return range.low + static_cast<Wide>((random.next() >> 1) * (range.width() + 1) >> 63);
}

ValueStyle::ValueStyle(Random& random, Random& own, Wide reach, int size)
    : kind_(random.pick(std::array{Kind::uniform, Kind::uniform, Kind::uniform, Kind::uniform,
                                   Kind::lowest, Kind::lowest, Kind::lowest, Kind::highest,
                                   Kind::highest, Kind::extremes, Kind::extremes,
                                   Kind::any_magnitude, Kind::powers, Kind::sparse, Kind::dense})),
      order_(own.one_in(2) ? Order::any : static_cast<Order>(own.between(1, 6))),
      reach_(reach),
      spread_(random.pick(std::array{1, 2, 4, size, 2 * size + 5})) {}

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

Echoes::Echoes(const Format& format, Random& random) : tracks_(format.variables.size()) {
  for (int index = 0; format.version > 1 && index < std::ssize(tracks_); ++index) {
    const Variable& variable = format.variables[index];
    // A text in a repeat may echo itself, in the row before.
    std::vector<int> alike(variable.is_text() && variable.scope > 0 ? 1 : 0, index);
    for (int earlier = 0; variable.is_written() && earlier < index; ++earlier) {
      const Variable& other = format.variables[earlier];
      if (other.kind == variable.kind && (other.is_text() || !format.is_size(earlier))) {
        alike.push_back(earlier);
      }
    }
    if (!alike.empty() && random.one_in(5)) {
      tracks_[index].source = random.pick(alike);
    }
  }
}

std::vector<std::int64_t> Echoes::column(int variable, std::vector<std::int64_t> drawn,
                                         Random& random) {
  Track& track = tracks_[variable];
  if (track.source != none && !tracks_[track.source].column.empty()) {
    const std::vector<std::int64_t>& earlier = tracks_[track.source].column;
    std::copy_n(earlier.begin(), std::min(earlier.size(), drawn.size()), drawn.begin());
    edit_slightly(drawn, random);
  }
  if (std::ranges::count(tracks_, variable, &Track::source) > 0) {
    track.column = drawn;
  }
  return drawn;
}

Wide Echoes::number(int variable, Range range, Wide drawn, Random& random) {
  Track& track = tracks_[variable];
  if (track.source != none) {
    const Track& source = tracks_[track.source];
    const Wide earlier =
        source.column.empty() ? source.number.value_or(drawn) : Wide{random.pick(source.column)};
    const Wide echo = random.pick(
        std::array{earlier, earlier, earlier - 1, earlier + 1, earlier / 2, 2 * earlier});
    drawn = range.contains(echo) ? echo : drawn;
  }
  track.number = drawn;
  return drawn;
}

char Echoes::symbol(int variable, std::size_t place, std::string_view symbols, char drawn,
                    Random& random) {
  Track& track = tracks_[variable];
  const bool starts_text = place < track.text.size() || track.text.empty();
  if (starts_text) {
    track.echoed_text = track.source == none ? "" : tracks_[track.source].text;
    edit_slightly(track.echoed_text, random);
    track.text.clear();
  }
  const std::string_view echo =
      std::string_view(track.echoed_text).substr(std::min(place, track.echoed_text.size()), 1);
  const bool echoes = !echo.empty() && contains(symbols, echo) &&
                      !random.one_in(2 * static_cast<int>(track.echoed_text.size()));
  track.text.resize(place, drawn);
  track.text += echoes ? echo[0] : drawn;
  return track.text.back();
}

}  // namespace refute::format
