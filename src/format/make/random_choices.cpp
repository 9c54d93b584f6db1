#include "format/make/random_choices.h"

#include <array>
#include <bit>

namespace refute::format {
namespace {

// Where the format gives no count, a judge's file seldom has more.
constexpr Wide usual_open_count = 100;

// The rule `variable in {...}`, or null.
const Expr* set_of(const Format& format, int variable) {
  const Variable& member = format.variables[variable];
  for (const int index : member.row_rules) {
    const Expr& rule = format.scopes[member.scope].rules[index].condition;
    if (rule.op == Op::member && rule.operands[0].variable == variable) {
      return &rule;
    }
  }
  return nullptr;
}

bool admits_edge(Solver& solver, const std::vector<int>& ends, Wide from, Wide to) {
  const Range first = solver.domain(ends[0]);
  const Range second = solver.domain(ends[1]);
  solver.set(ends[0], Range::only(from));
  solver.set(ends[1], Range::only(to));
  const bool is_admitted = first.contains(from) && second.contains(to) && solver.admits(ends[1]);
  solver.set(ends[0], first);
  solver.set(ends[1], second);
  return is_admitted;
}

// Appends every legal combination of the columns' values, from the given column on.
void list_tuples(Solver& solver, const std::vector<int>& columns, std::size_t from,
                 std::vector<std::int64_t>& tuples) {
  if (from == columns.size()) {
    for (const int column : columns) {
      tuples.push_back(static_cast<std::int64_t>(solver.domain(column).low));
    }
    return;
  }
  const Range range = solver.domain(columns[from]);
  for (Wide value = range.low; value <= range.high; ++value) {
    solver.set(columns[from], Range::only(value));
    if (solver.admits(columns[from])) {
      list_tuples(solver, columns, from + 1, tuples);
    }
  }
  solver.set(columns[from], range);
}

}  // namespace

RandomChoices::RandomChoices(const Format& format, const Extent& extent, Random& random)
    : format_(format),
      random_(random),
      row_index_(format.scopes.size()),
      attempt_(format.scopes.size()),
      extent_(extent),
      echoes_(format, random),
      room_in_row_(format.scopes.size(), extent.room) {
  // Most variables share a style, so that a target value has a chance to be in an array.
  const std::uint64_t shared_seed = random.next();
  for (const Variable& variable : format.variables) {
    Random style_random(random.one_in(3) ? random.next() : shared_seed);
    const Wide reach = variable.kind == Variable::Kind::selector ||
                               set_of(format, static_cast<int>(columns_.size())) != nullptr
                           ? infinity
                           : times(extent.reach, power(10, variable.decimals));
    const ValueStyle values(style_random, random, reach, extent.size);
    columns_.push_back({values, TextStyle(style_random)});
    if (format.version > 1) {
      columns_.back().values.allow_any_powers(style_random);
      if (style_random.one_in(3)) {
        columns_.back().text.scatter(style_random);
      }
      if (variable.decimals > 0 && style_random.one_in(2)) {
        columns_.back().grain = power(10, style_random.between(1, variable.decimals));
      }
    }
  }
}

void RandomChoices::start_span(int scope, int rows, Solver& solver) {
  if (scope > 0) {
    room_in_row_[scope] = std::max<Wide>(1, room_in_row_[format_.scopes[scope].parent] / rows);
  }
  for (const int variable : format_.scopes[scope].variables) {
    columns_[variable].plan.clear();
    columns_[variable].has_property = false;
  }
  for (const Property& property : format_.properties) {
    if (property.scope == scope && property.is_graph() &&
        property.home == format_.scopes[scope].parent &&
        !columns_[property.columns[0]].has_property) {
      plan_graph(property, rows, solver);
    }
  }
  for (const Property& property : format_.properties) {
    if (property.scope == scope && property.kind == Property::Kind::distinct &&
        property.columns.size() > 1 && format_.version > 1) {
      plan_tuples(property, rows, solver);
    }
  }
  for (const int variable : format_.scopes[scope].variables) {
    const Variable::Kind kind = format_.variables[variable].kind;
    if (rows > 1 && (kind == Variable::Kind::number || kind == Variable::Kind::selector) &&
        !format_.is_size(variable) && !columns_[variable].has_property) {
      plan_column(variable, rows, solver.domain(variable));
    }
  }
}

void RandomChoices::start_row(int scope, int index, int attempt) {
  row_index_[scope] = index;
  attempt_[scope] = attempt;
}

bool RandomChoices::has_planned(const Property& property) const {
  return property.home == format_.scopes[property.scope].parent &&
         columns_[property.columns[0]].has_property &&
         (property.is_graph() || format_.variables[property.columns[0]].row_rules.empty());
}

std::vector<std::int64_t> RandomChoices::values_for(int variable, Range range, int rows,
                                                    bool are_distinct) {
  const ValueStyle& style = columns_[variable].values;
  if (are_distinct) {
    return style.distinct_column(range, rows, random_);
  }
  std::vector<std::int64_t> values = style.column(range, rows, random_);
  if (const auto grain = static_cast<std::int64_t>(columns_[variable].grain); grain > 1) {
    std::ranges::for_each(values, [&](std::int64_t& value) { value -= value % grain; });
  }
  return echoes_.column(variable, std::move(values), random_);
}

std::vector<Edge> RandomChoices::edges_for(const GraphRequest& request, int /*last_end*/) {
  return random_graph(request, random_);
}

Wide RandomChoices::most_rows_for(int variable) const {
  const bool is_open = std::ranges::any_of(format_.scopes, [&](const Scope& scope) {
    return scope.row_count == variable && scope.has_open_count;
  });
  return is_open ? usual_open_count : infinity;
}

void RandomChoices::plan_column(int variable, int rows, Range range) {
  Column& column = columns_[variable];
  if (const Expr* const set = set_of(format_, variable)) {
    // An echo of another column may have any values.
    const Range members{1, std::ssize(set->operands) - 1};
    for (const std::int64_t index : values_for(variable, members, rows, false)) {
      const auto member = static_cast<std::size_t>(members.nearest(index));
      column.plan.push_back(static_cast<std::int64_t>(set->operands[member].number));
    }
    return;
  }
  bool is_distinct = false;
  bool is_sorted = false;
  bool is_descending = false;
  for (const Property& property : format_.properties) {
    if (std::ranges::count(property.columns, variable) == 0 ||
        property.kind == Property::Kind::recalled) {
      continue;
    }
    if (property.kind == Property::Kind::distinct && property.columns.size() > 1) {
      // Other styles would repeat most pairs.
      for (int row = 0; row < rows; ++row) {
        const Wide near = std::max<Wide>(rows, random_.one_in(2) ? 0 : extent_.reach);
        column.plan.push_back(static_cast<std::int64_t>(
            draw_within(range & (Range::only(range.simplest()) + Range{-near, near}), random_)));
      }
      return;
    }
    is_distinct =
        is_distinct || (property.kind != Property::Kind::sorted && property.columns.size() == 1);
    is_sorted =
        is_sorted || (property.kind != Property::Kind::distinct && property.columns[0] == variable);
    is_descending = is_descending || property.is_descending;
  }
  column.has_property = is_distinct && range.width() + 1 >= rows;
  column.plan = values_for(variable, range, rows, column.has_property);
  if (is_sorted) {
    std::ranges::sort(column.plan);
  }
  if (is_descending) {
    std::ranges::reverse(column.plan);
  }
}

// Where most combinations are needed, as on a board that is nearly full, drawing would find few
// free ones. So they are listed, and then dealt out.
void RandomChoices::plan_tuples(const Property& property, int rows, Solver& solver) {
  constexpr int max_tuples_for_each_row = 8;
  const std::vector<int>& columns = property.columns;
  Wide combinations = 1;
  for (const int column : columns) {
    const bool is_free = format_.variables[column].kind == Variable::Kind::number &&
                         !format_.is_size(column) && !columns_[column].has_property;
    combinations = times(combinations, is_free ? solver.domain(column).width() + 1 : infinity);
  }
  if (combinations > Wide{max_tuples_for_each_row} * rows) {
    return;
  }
  std::vector<std::int64_t> tuples;
  list_tuples(solver, columns, 0, tuples);
  const Wide count = tuples.size() / columns.size();
  if (count < rows) {
    return;
  }
  for (const std::int64_t tuple : values_for(columns[0], {0, count - 1}, rows, true)) {
    for (std::size_t place = 0; place < columns.size(); ++place) {
      columns_[columns[place]].plan.push_back(tuples[tuple * columns.size() + place]);
      columns_[columns[place]].has_property = true;
    }
  }
}

void RandomChoices::plan_graph(const Property& property, int rows, Solver& solver) {
  const std::vector<int>& ends = property.columns;
  const Wide first = solver.range_of(property.first_vertex).low;
  const Wide last = solver.range_of(property.last_vertex).low;
  const int counter = format_.scopes[property.scope].counter;
  GraphRequest request{.vertices = static_cast<std::int64_t>(std::max<Wide>(last - first + 1, 1)),
                       .edges = rows,
                       .allows_loops = admits_edge(solver, ends, first, first),
                       .is_parent_list = ends[0] == counter || ends[1] == counter};
  for (const Property& other : format_.properties) {
    if (std::ranges::is_permutation(other.columns, ends)) {
      request.is_connected |=
          other.kind == Property::Kind::tree || other.kind == Property::Kind::connected;
      request.is_simple |=
          other.kind == Property::Kind::simple || other.kind == Property::Kind::distinct;
      request.is_acyclic |= other.kind == Property::Kind::dag;
    }
  }
  const bool must_ascend =
      request.is_parent_list ? ends[1] == counter : !admits_edge(solver, ends, last, first);
  const bool must_descend =
      request.is_parent_list ? ends[0] == counter : !admits_edge(solver, ends, first, last);
  for (Edge edge : edges_for(request, std::max(ends[0], ends[1]))) {
    if (must_ascend != must_descend && must_ascend != (edge.from < edge.to)) {
      std::swap(edge.from, edge.to);
    }
    columns_[ends[0]].plan.push_back(static_cast<std::int64_t>(first + edge.from));
    columns_[ends[1]].plan.push_back(static_cast<std::int64_t>(first + edge.to));
  }
  columns_[ends[0]].has_property = columns_[ends[1]].has_property = true;
}

std::optional<Wide> RandomChoices::planned_number(int variable) const {
  const int scope = format_.variables[variable].scope;
  const std::vector<std::int64_t>& plan = columns_[variable].plan;
  return attempt_[scope] == 0 && row_index_[scope] < std::ssize(plan)
             ? std::optional<Wide>(plan[row_index_[scope]])
             : std::nullopt;
}

std::optional<Wide> RandomChoices::required_number(int variable) const {
  return format_.version > 1 && columns_[variable].has_property ? planned_number(variable)
                                                                : std::nullopt;
}

Wide RandomChoices::number(int variable, Range range) {
  if (format_.is_size(variable)) {
    return size(variable, range);
  }
  if (const Expr* const set = set_of(format_, variable)) {
    const Expr& member =
        set->operands[random_.between(1, static_cast<int>(set->operands.size()) - 1)];
    if (member.op == Op::number) {
      return member.number;
    }
  }
  // A style that has failed would give the same values again.
  if (attempt_[format_.variables[variable].scope] >= 2) {
    return draw_within(range, random_);
  }
  const Wide drawn = columns_[variable].values.draw(range, random_);
  return echoes_.number(variable, range, range.nearest(drawn - drawn % columns_[variable].grain),
                        random_);
}

Wide RandomChoices::size(int variable, Range range) {
  const Variable& about = format_.variables[variable];
  const Wide room = room_in_row_[about.scope];
  Wide most = std::min<Wide>(extent_.size, floor_root(room, about.size_depth));
  constexpr int most_of_one_magnitude = 16;
  const bool varies_more = format_.version > 1 && !extent_.is_full;
  if (about.counts_tests) {
    const Wide many = std::min<Wide>(room / 4, extent_.size * Wide{10});
    most = varies_more && random_.one_in(3)
               ? draw_within({1, most}, random_)
               : random_.pick(std::array<Wide, 8>{1, 1, 1, 1, 2, 2, 3, many});
  } else if (about.size_depth > 1 && !extent_.is_full && random_.one_in(8)) {
    most = extent_.size;
  } else if (varies_more && most > most_of_one_magnitude && random_.one_in(4)) {
    // So that one size can be far below another.
    most >>= random_.below(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most))));
  }
  // A row that has failed may need more room, as a maze does for its start and its end.
  most = std::min(most + attempt_[about.scope], most_rows_for(variable));
  // Even where the least size is above the wanted one, it should not always be the least.
  range = range & Range{.high = std::max(most, range.low + (about.counts_tests ? 0 : most / 2))};
  if (extent_.is_full || about.counts_tests || random_.one_in(3)) {
    return range.high;
  }
  return random_.one_in(12) ? range.low : draw_within(range, random_);
}

Range RandomChoices::share(Range allowed, Range term, Range rest, Wide rows) {
  // What the rows have to add, and may add, above the least that they can.
  const Range extra = rest - Range::only(rows) * Range::only(term.low);
  Range fair = allowed;
  if (extra.high >= 0 && extra.high < times(rows, term.width()) / 2) {
    fair.high = std::min(fair.high, term.low + rounded_at_random(2 * extra.high, rows));
  }
  if (extra.low > 0 && (extra.low < rows || term.width() == 1 || random_.one_in(3))) {
    fair.low = std::max(fair.low, term.low + rounded_at_random(extra.low, rows));
    fair.high = std::max(fair.high, fair.low);
  }
  return (fair & allowed).empty() ? allowed : fair & allowed;
}

char RandomChoices::symbol(int variable, std::size_t place, std::string_view symbols) {
  const int scope = format_.variables[variable].scope;
  TextStyle& style = columns_[variable].text;
  if (place == 0) {
    style.start_text(row_index_[scope], random_);
  }
  if (attempt_[scope] > 0) {
    return random_.pick(symbols);
  }
  const char drawn = style.symbol(place, symbols, random_);
  return echoes_.symbol(variable, place, symbols, drawn, random_);
}

Wide RandomChoices::rounded_at_random(Wide dividend, Wide divisor) {
  return (dividend + draw_within({0, divisor - 1}, random_)) / divisor;
}

}  // namespace refute::format
