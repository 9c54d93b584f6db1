#include "format/edit/edits.h"

#include <numeric>
#include "format/format.h"
#include "format/make/roles.h"
#include "format/read.h"

namespace refute::format {
namespace {

class GuidedChoices : public Choices {
 public:
  explicit GuidedChoices(const Guide& guide)
      : guide_(guide),
        format_(guide.values().format()),
        rows_(format_.scopes.size()),
        row_(format_.scopes.size(), none) {}

  void start_span(int scope, int /*rows*/, Solver& /*solver*/) override {
    const int parent_row = scope == 0 ? 0 : row_[format_.scopes[scope].parent];
    rows_[scope] = parent_row == none ? std::vector<int>{} : guide_.rows(scope, parent_row);
  }

  void start_row(int scope, int index, int /*attempt*/) override {
    row_[scope] = rows_[scope].empty() ? none : rows_[scope][index % rows_[scope].size()];
  }

  Wide number(int variable, Range range) override {
    return has(variable) ? guide_.values().number(variable, row_of(variable)) : range.simplest();
  }

  const std::string* known_text(int variable) override {
    return has(variable) ? &guide_.values().text(variable, row_of(variable)) : nullptr;
  }

  char symbol(int variable, std::size_t place, std::string_view symbols) override {
    const std::string* const text = known_text(variable);
    const char wanted = text == nullptr || text->empty() ? '\0' : (*text)[place % text->size()];
    return symbols.find(wanted) == std::string_view::npos ? symbols[0] : wanted;
  }

  std::size_t index(std::size_t /*count*/) override { return 0; }

 private:
  int row_of(int variable) const { return row_[format_.variables[variable].scope]; }

  bool has(int variable) const {
    return row_of(variable) != none && guide_.values().number(variable, row_of(variable)) != absent;
  }

  const Guide& guide_;
  const Format& format_;
  // By scope.
  std::vector<std::vector<int>> rows_;
  std::vector<int> row_;
};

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

template <class Visit>
void for_each_size(const Instance& instance, Visit visit) {
  const Format& format = instance.format();
  const Roles roles(format);
  for (int index = 0; index < std::ssize(format.variables); ++index) {
    const Variable& variable = format.variables[index];
    const bool counts = roles.gives_size(format, index);
    for (int row = 0; counts && row < instance.row_count(variable.scope); ++row) {
      if (const Wide value = instance.number(index, row); value != absent) {
        visit(index, row, value);
      }
    }
  }
}

}  // namespace

std::vector<int> Guide::rows(int scope, int parent_row) const {
  if (const auto edited = rows_.find({scope, parent_row}); edited != rows_.end()) {
    return edited->second;
  }
  const Span span = values_.span(scope, parent_row);
  std::vector<int> all(span.size());
  std::iota(all.begin(), all.end(), span.first);
  return all;
}

std::optional<Legal> Guide::rebuilt(std::size_t max_values) const {
  GuidedChoices choices(*this);
  return build(values_.format(), choices, max_values).legal;
}

std::optional<Legal> filtered(std::optional<Legal> legal, const Shrinker::Filter& filter) {
  if (!legal || !filter) {
    return legal;
  }
  const std::optional<SharedText> text = filter(legal->text);
  if (!text || *text == legal->text) {
    return text ? std::move(legal) : std::nullopt;
  }
  return Legal{read_instance(legal->instance.format(), *text), text->str()};
}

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

std::int64_t size_of(const Instance& instance) {
  Wide size = 1;
  for_each_size(instance, [&](int /*variable*/, int /*row*/, Wide value) {
    size = std::max(size, magnitude(value));
  });
  return static_cast<std::int64_t>(size);
}

std::optional<Legal> scaled_to(const Instance& instance, std::int64_t size) {
  const Format& format = instance.format();
  const Wide old_size = size_of(instance);
  const Wide new_size = std::min<Wide>(size, Roles(format).largest_size);
  Guide guide(instance);
  for_each_size(instance, [&](int variable, int row, Wide value) {
    const Wide scaled = value * new_size / old_size;
    if (!format.variables[variable].is_text()) {
      guide.values().set_number(
          variable, row,
          format.variables[variable].counts_tests ? std::min(value, scaled) : scaled);
      return;
    }
    const std::string& pattern = instance.text(variable, row);
    const Wide room =
        2 * Wide{max_themed_rows} / instance.row_count(format.variables[variable].scope);
    std::string text(static_cast<std::size_t>(std::min(scaled, room)), ' ');
    for (std::size_t place = 0; place < text.size(); ++place) {
      text[place] = pattern[place % pattern.size()];
    }
    guide.values().set_text(variable, row, std::move(text));
  });
  return guide.rebuilt(2 * max_themed_rows);
}

}  // namespace refute::format
