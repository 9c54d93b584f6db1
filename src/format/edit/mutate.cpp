#include "format/edit/edits.h"

#include "format/edit/edits.h"
#include "format/match.h"

namespace refute::format {
namespace {

// A brute force has to cope with the result, so an input grows by little at a time.
std::size_t room_for_mutant(const Instance& instance) {
  return std::max<std::size_t>(value_count(instance) * 5 / 4, 300);
}

void mutate_text(Guide& guide, Place place, Random& random) {
  Instance& values = guide.values();
  const std::string symbols = symbols_of(values.format().variables[place.variable].pattern.value());
  std::string text = values.text(place.variable, place.row);
  const int at = random.below(static_cast<int>(text.size()) + 1);
  const int removed = random.one_in(4) ? 0 : 1;
  if (!symbols.empty()) {
    const int inserted = random.one_in(4) ? 1 - removed : 1;
    text.replace(at, removed, inserted, random.pick(symbols));
  }
  values.set_text(place.variable, place.row, std::move(text));
}

void mutate_number(Guide& guide, Place place, Random& random, std::span<const std::int64_t> hints) {
  Instance& values = guide.values();
  const Format& format = values.format();
  const Variable& variable = format.variables[place.variable];
  const auto old = static_cast<std::int64_t>(values.number(place.variable, place.row));
  Wide value = mutated_value(old,
                             {"", static_cast<std::int64_t>(variable.bounds.low),
                              static_cast<std::int64_t>(variable.bounds.high)},
                             random, hints);
  if (format.is_size(place.variable)) {
    value = std::min<Wide>(value, old + 4);
  } else if (random.one_in(4)) {
    value = values.number(place.variable, random.below(values.row_count(variable.scope)));
  }
  values.set_number(place.variable, place.row, value);
}

void swap_rows(Guide& guide, int scope, int row, Random& random) {
  const int parent_row = guide.values().parent_row(scope, row);
  std::vector<int> rows = guide.rows(scope, parent_row);
  std::swap(rows[row - rows[0]], rows[random.below(static_cast<int>(rows.size()))]);
  guide.set_rows(scope, parent_row, std::move(rows));
}

}  // namespace

std::optional<Legal> mutant_of(const Instance& instance, Random& random,
                               std::span<const std::int64_t> hints) {
  const Format& format = instance.format();
  std::vector<Place> places;
  for (int index = 0; index < std::ssize(format.variables); ++index) {
    const Variable& variable = format.variables[index];
    const int rows = instance.row_count(variable.scope);
    const bool is_free = variable.is_written() || variable.kind == Variable::Kind::selector ||
                         variable.kind == Variable::Kind::row_count;
    if (const int row = random.below(rows);
        is_free && rows > 0 && instance.number(index, row) != absent) {
      places.push_back({index, row});
    }
  }
  if (places.empty()) {
    return std::nullopt;
  }
  const Place place = random.pick(places);
  const Variable& variable = format.variables[place.variable];
  const Wide value = instance.number(place.variable, place.row);
  if (format.is_size(place.variable) && Range{1, 1 << 30}.contains(value) && random.one_in(3)) {
    const int first = random.below(static_cast<int>(value));
    return without(instance, {place.variable, place.row}, first, 1, IndexRepair::renumber)
        .rebuilt(room_for_mutant(instance));
  }
  Guide guide(instance);
  if (variable.scope > 0 && random.one_in(8)) {
    swap_rows(guide, variable.scope, place.row, random);
  } else if (variable.is_text()) {
    mutate_text(guide, place, random);
  } else {
    mutate_number(guide, place, random, hints);
  }
  return guide.rebuilt(room_for_mutant(instance));
}

std::vector<Place> leading_numbers(const Instance& instance) {
  constexpr int rows_of_each = 8;
  const Format& format = instance.format();
  std::vector<Place> places;
  for (int index = 0; index < std::ssize(format.variables); ++index) {
    const Variable& variable = format.variables[index];
    for (int row = 0; row < std::min(rows_of_each, instance.row_count(variable.scope)); ++row) {
      if (variable.kind == Variable::Kind::number && instance.number(index, row) != absent) {
        places.push_back({index, row});
      }
    }
  }
  return places;
}

std::optional<Legal> with_number(const Instance& instance, Place place, Wide value) {
  Guide guide(instance);
  guide.values().set_number(place.variable, place.row, value);
  return guide.rebuilt(room_for_mutant(instance));
}

}  // namespace refute::format
