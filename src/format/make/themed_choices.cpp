#include "format/make/themed_choices.h"

#include <algorithm>

#include "format/make/themed_graphs.h"
#include "format/make/themed_sizes.h"
#include "format/make/themed_values.h"

namespace refute::format {
namespace {

template <class Enum>
Enum any_up_to(Enum last, Random& random) {
  return static_cast<Enum>(random.between(0, static_cast<int>(last)));
}

Edge ends_for(Ends style, Range range, Position position, Random& random) {
  const auto inwards = [&]() -> Wide {
    switch (style) {
      case Ends::widest:
        return 0;
      case Ends::wide:
        return draw_within({0, range.width() / 20}, random);
      case Ends::nested:
        return range.width() * position.index / (2 * position.count);
      default:
        return draw_within({0, range.width()}, random);
    }
  };
  const auto first = static_cast<std::int64_t>(range.low + inwards());
  return {first, static_cast<std::int64_t>(range.high - inwards())};
}

}  // namespace

ThemedChoices::ThemedChoices(const Format& format, const Theme& theme, std::int64_t size,
                             Random& random)
    : RandomChoices(format,
                    {static_cast<int>(std::min<std::int64_t>(size, max_themed_rows)),
                     max_themed_rows, infinity},
                    random),
      format_(format),
      roles_(format),
      theme_(theme),
      size_(size),
      random_(random),
      letters_(format.variables.size(), theme.letters),
      shortfalls_(format.variables.size()),
      lengths_(format.variables.size()),
      rows_(format.scopes.size(), 1),
      rows_in_all_(format.scopes.size(), 1) {
  for (const Roles::Role role : roles_.of) {
    values_.push_back(role == Roles::Role::kind ? theme.kinds : theme.values);
  }
  if (&theme == &mixed_theme) {
    mix_styles();
  }
  // Limits are round numbers, and a program may take another branch for an odd size.
  if (format.version > 1 && &theme != &highest_theme()) {
    std::ranges::generate(shortfalls_, [&] { return random.below(2); });
  }
}

void ThemedChoices::start_span(int scope, int rows, Solver& solver) {
  solver_ = &solver;
  rows_[scope] = rows;
  rows_in_all_[scope] = scope == 0 ? 1 : rows_in_all_[format_.scopes[scope].parent] * rows;
  prepared_.clear();
  for (const Pair& pair : roles_.pairs) {
    const auto has_it = [&](const Property& property) {
      return std::ranges::count(property.columns, pair.first) > 0;
    };
    if (format_.variables[pair.first].scope == scope && rows > 1 &&
        std::ranges::none_of(format_.properties, has_it)) {
      plan_pair(pair, rows);
    }
  }
  RandomChoices::start_span(scope, rows, solver);
}

Wide ThemedChoices::number(int variable, Range range) {
  const Variable& about = format_.variables[variable];
  if (about.is_text() || roles_.of[variable] == Roles::Role::size) {
    const Wide size = themed_size(variable, range);
    const bool falls_short = size == range.high && size > 2;
    return lengths_[variable] = falls_short ? range.nearest(size - shortfalls_[variable]) : size;
  }
  range = within_size(range);
  if (attempt_in(about.scope) > 0 || values_[variable] == Values::styled) {
    return RandomChoices::number(variable, range);
  }
  if (roles_.of[variable] == Roles::Role::limit && values_[variable] != Values::lowest) {
    return range.high;
  }
  if (const std::optional<Wide> end = end_for(variable, range)) {
    return *end;
  }
  return themed_value(values_[variable], range, {row_in(about.scope), rows_[about.scope]}, random_);
}

char ThemedChoices::symbol(int variable, std::size_t place, std::string_view symbols) {
  const int scope = format_.variables[variable].scope;
  if (attempt_in(scope) > 0 || letters_[variable] == Letters::styled) {
    return RandomChoices::symbol(variable, place, symbols);
  }
  const Wide length = std::max(solver_->domain(variable).low, lengths_[variable]);
  return themed_symbol(letters_[variable], symbols,
                       {static_cast<std::int64_t>(place), static_cast<std::int64_t>(length)},
                       row_in(scope), random_);
}

std::vector<std::int64_t> ThemedChoices::values_for(int variable, Range range, int rows,
                                                    bool are_distinct) {
  if (auto prepared = prepared_.extract(variable); prepared && !are_distinct) {
    return std::move(prepared.mapped());
  }
  if (roles_.of[variable] == Roles::Role::size || roles_.of[variable] == Roles::Role::limit) {
    return {};
  }
  range = are_distinct ? range : within_size(range);
  return values_[variable] == Values::styled
             ? RandomChoices::values_for(variable, range, rows, are_distinct)
             : themed_column(values_[variable], range, rows, are_distinct, random_);
}

std::vector<Edge> ThemedChoices::edges_for(const GraphRequest& request, int last_end) {
  const int weight = roles_.weight_after(format_, last_end);
  WeightedGraph graph =
      themed_graph(theme_.network, request,
                   weight == none ? Range{1, max_themed_rows} : solver_->domain(weight), random_);
  if (weight != none && !graph.weights.empty()) {
    prepared_[weight] = std::move(graph.weights);
  }
  return std::move(graph.edges);
}

void ThemedChoices::mix_styles() {
  theme_.network = any_up_to(Network::funnel, random_);
  theme_.ends = any_up_to(Ends::as_edges, random_);
  theme_.sizes = random_.one_in(2) ? Sizes::even : any_up_to(Sizes::first_halved, random_);
  // A size is only kept small to leave room for another.
  if (format_.version > 1 && !has_several_sizes(format_)) {
    theme_.sizes = Sizes::even;
  }
  theme_.tests = random_.one_in(2) ? Tests::one : any_up_to(Tests::most, random_);
  for (std::size_t variable = 0; variable < values_.size(); ++variable) {
    values_[variable] = random_.one_in(3) ? Values::styled : any_up_to(Values::styled, random_);
    letters_[variable] = random_.one_in(2) ? Letters::styled : any_up_to(Letters::styled, random_);
  }
}

void ThemedChoices::plan_pair(const Pair& pair, int rows) {
  const Range range = solver_->domain(pair.first) | solver_->domain(pair.second);
  std::vector<Edge> edges;
  if (theme_.ends == Ends::as_edges) {
    const auto vertices = static_cast<std::int64_t>(std::min<Wide>(range.width(), rows) + 1);
    edges = edges_for({.vertices = vertices, .edges = rows, .is_acyclic = pair.is_ordered},
                      pair.second);
    for (Edge& edge : edges) {
      edge = {static_cast<std::int64_t>(range.low + edge.from),
              static_cast<std::int64_t>(range.low + edge.to)};
    }
  } else {
    for (int row = 0; row < rows; ++row) {
      edges.push_back(ends_for(theme_.ends, range, {row, rows}, random_));
    }
  }
  for (const Edge& edge : edges) {
    const Edge written = pair.is_ordered ? edge.ascending() : edge;
    prepared_[pair.first].push_back(written.from);
    prepared_[pair.second].push_back(written.to);
  }
}

Wide ThemedChoices::themed_size(int variable, Range range) const {
  constexpr int max_weighed_rows = 4;  // Weighing sizes against each other is slow.
  const Variable& about = format_.variables[variable];
  const Wide room = std::max<Wide>(1, max_themed_rows / rows_in_all_[about.scope]);
  // A row that has failed may need more room, as a maze does for its start and its end.
  range.high = range.nearest(std::min(size_ + attempt_in(about.scope), most_rows_for(variable)));
  if (about.counts_tests) {
    const Wide most = std::min(range.high, room / 4);
    return range.nearest(theme_.tests == Tests::one    ? 1
                         : theme_.tests == Tests::some ? floor_root(most, 2)
                                                       : most);
  }
  if (about.is_text()) {
    return range.nearest(2 * room);
  }
  if (rows_in_all_[about.scope] > max_weighed_rows) {
    return range.nearest(floor_root(room, std::max(1, about.size_depth)));
  }
  return SizeChoice{format_, roles_, *solver_, variable, size_, room}.within(range, theme_.sizes);
}

std::optional<Wide> ThemedChoices::end_for(int variable, Range range) const {
  if (rows_[format_.variables[variable].scope] > 1 || theme_.ends == Ends::random) {
    return std::nullopt;
  }
  if (std::ranges::count(roles_.pairs, variable, &Pair::second) > 0) {
    return range.high;
  }
  const bool is_start =
      std::ranges::count(roles_.pairs, variable, &Pair::first) > 0 ||
      (roles_.of[variable] == Roles::Role::index && theme_.network >= Network::fan);
  return is_start ? std::optional(range.low) : std::nullopt;
}

Range ThemedChoices::within_size(Range range) const {
  return roles_.is_sized_by_values && size_ < roles_.largest_size
             ? Range{range.nearest(-size_), range.nearest(size_)}
             : range;
}

}  // namespace refute::format
