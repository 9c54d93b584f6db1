#include <algorithm>
#include <map>

#include "format/make/random_choices.h"
#include "format/make/themes.h"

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

constexpr int max_skipped_sizes = 4;

// The last value that passes, if all that pass come first. Otherwise the range's lowest.
template <class Test>
Wide last_passing(Range range, Test passes) {
  if (passes(range.high)) {
    return range.high;
  }
  while (range.width() > 1) {
    const Wide middle = range.low + range.width() / 2;
    (passes(middle) ? range.low : range.high) = middle;
  }
  return range.low;
}

// At least, by what the solver knows.
Wide rows_within(const Format& format, const Solver& solver, int scope) {
  Wide rows = 1;
  for (const int variable : format.scopes[scope].variables) {
    rows += format.variables[variable].is_text() ? solver.domain(variable).low / 2 : 0;
  }
  for (const int child : format.scopes[scope].children) {
    const Wide length = std::max<Wide>(0, solver.range_of(format.scopes[child].length).low);
    rows = plus(rows, times(length, rows_within(format, solver, child)));
  }
  return rows;
}

class ThemedChoices : public RandomChoices {
 public:
  ThemedChoices(const Format& format, const Theme& theme, std::int64_t size, Random& random)
      : RandomChoices(format,
                      {static_cast<int>(std::min<std::int64_t>(size, max_themed_rows)),
                       max_themed_rows, infinity},
                      random),
        roles_(format),
        theme_(theme),
        size_(size),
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

  void start_span(int scope, int rows, Solver& solver) override {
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

  Wide number(int variable, Range range) override {
    const Variable& about = format_.variables[variable];
    if (about.is_text() || roles_.of[variable] == Roles::Role::size) {
      const Wide size = themed_size(variable, range);
      const bool falls_short = size == range.high && size > 2;
      return lengths_[variable] = falls_short ? range.nearest(size - shortfalls_[variable]) : size;
    }
    range = within_size(range);
    if (attempt_[about.scope] > 0 || values_[variable] == Values::styled) {
      return RandomChoices::number(variable, range);
    }
    if (roles_.of[variable] == Roles::Role::limit && values_[variable] != Values::lowest) {
      return range.high;
    }
    if (const std::optional<Wide> end = end_for(variable, range)) {
      return *end;
    }
    return themed_value(values_[variable], range, {row_index_[about.scope], rows_[about.scope]},
                        random_);
  }

  char symbol(int variable, std::size_t place, std::string_view symbols) override {
    const int scope = format_.variables[variable].scope;
    if (attempt_[scope] > 0 || letters_[variable] == Letters::styled) {
      return RandomChoices::symbol(variable, place, symbols);
    }
    const Wide length = std::max(solver_->domain(variable).low, lengths_[variable]);
    return themed_symbol(letters_[variable], symbols,
                         {static_cast<std::int64_t>(place), static_cast<std::int64_t>(length)},
                         row_index_[scope], random_);
  }

  bool gives_up_on_collisions() const override { return true; }

 private:
  std::vector<std::int64_t> values_for(int variable, Range range, int rows,
                                       bool are_distinct) override {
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

  std::vector<Edge> edges_for(const GraphRequest& request, int last_end) override {
    const int weight = roles_.weight_after(format_, last_end);
    WeightedGraph graph =
        themed_graph(theme_.graph, request,
                     weight == none ? Range{1, max_themed_rows} : solver_->domain(weight), random_);
    if (weight != none && !graph.weights.empty()) {
      prepared_[weight] = std::move(graph.weights);
    }
    return std::move(graph.edges);
  }

  void mix_styles() {
    theme_.graph = any_up_to(GraphShape::funnel, random_);
    theme_.ends = any_up_to(Ends::as_edges, random_);
    theme_.sizes = random_.one_in(2) ? Sizes::even : any_up_to(Sizes::first_halved, random_);
    // A size is only kept small to leave room for another.
    if (format_.version > 1 && !has_several_sizes(format_)) {
      theme_.sizes = Sizes::even;
    }
    theme_.tests = random_.one_in(2) ? Tests::one : any_up_to(Tests::most, random_);
    for (std::size_t variable = 0; variable < values_.size(); ++variable) {
      values_[variable] = random_.one_in(3) ? Values::styled : any_up_to(Values::styled, random_);
      letters_[variable] =
          random_.one_in(2) ? Letters::styled : any_up_to(Letters::styled, random_);
    }
  }

  void plan_pair(const Pair& pair, int rows) {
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

  Wide themed_size(int variable, Range range) const {
    constexpr int max_balanced_rows = 4;  // Balancing is slow.
    const Variable& about = format_.variables[variable];
    const Wide room = std::max<Wide>(1, max_themed_rows / rows_in_all_[about.scope]);
    // A row that has failed may need more room, as a maze does for its start and its end.
    range.high = range.nearest(std::min(size_ + attempt_[about.scope], most_rows_for(variable)));
    if (about.counts_tests) {
      const Wide most = theme_.tests == Tests::one ? 1 : std::min(range.high, room / 4);
      return range.nearest(theme_.tests == Tests::some ? floor_root(most, 2) : most);
    }
    if (about.is_text()) {
      return range.nearest(2 * room);
    }
    if (rows_in_all_[about.scope] > max_balanced_rows) {
      return range.nearest(floor_root(room, std::max(1, about.size_depth)));
    }
    return balanced_size(variable, range, room);
  }

  // Chooses one size of a row that may have several, which rules or the room may set against each
  // other, as `n*m <= 1e6` does. The solver has the row's earlier values.
  Wide balanced_size(int variable, Range range, Wide room) const {
    const Sizes style = theme_.sizes;
    const int scope = format_.variables[variable].scope;
    std::vector<int> later;
    bool is_first = true;
    for (const int other : format_.scopes[scope].variables) {
      if (roles_.of[other] == Roles::Role::size && other > variable) {
        later.push_back(other);
      }
      is_first = is_first && (roles_.of[other] != Roles::Role::size || other >= variable);
    }
    // A value that breaks a rule is for the builder to move.
    const auto solver_if_legal = [&](Wide value) {
      Solver trial = *solver_;
      trial.set(variable, Range::only(value));
      return trial.propagate_row(scope) ? std::optional(trial) : std::nullopt;
    };
    const auto solver_with = [&](Wide value) { return solver_if_legal(value).value_or(*solver_); };
    const auto reach_of = [&](int other, Wide value) {
      return std::min(size_, solver_with(value).domain(other).high);
    };
    const auto holds_others_back = [&](Wide value) {
      return std::ranges::any_of(later, [&](int other) {
        return reach_of(other, value) < std::min(size_, solver_->domain(other).high);
      });
    };
    const auto crowds_others_out = [&](Wide value) {
      return std::ranges::any_of(later, [&](int other) {
        return reach_of(other, value) < std::min(value, reach_of(other, range.nearest(value / 2)));
      });
    };
    const auto fits = [&](Wide value) {
      Solver trial = solver_with(value);
      for (const int other : later) {
        trial.set(other,
                  Range::only(trial.domain(other).nearest(style == Sizes::even ? value : 1)));
      }
      trial.propagate_row(scope);
      return rows_within(format_, trial, scope) <= room &&
             !(style == Sizes::even && crowds_others_out(value));
    };

    range = {range.nearest(1), last_passing(range, fits)};
    range.high = std::max(range.low, range.high);
    if (is_first && style == Sizes::first_smallest) {
      for (int skipped = 0; skipped < max_skipped_sizes && !solver_if_legal(range.low); ++skipped) {
        range.low = range.nearest(range.low + 1);
      }
      return holds_others_back(range.low)
                 ? range.nearest(last_passing(range, holds_others_back) + 1)
                 : range.low;
    }
    if (is_first && style == Sizes::first_halved && !later.empty()) {
      return range.nearest(reach_of(later.front(), range.high) / 2);
    }
    return range.high;
  }

  // For an index on its own, such as where a search starts. Nothing if the theme does not care.
  std::optional<Wide> end_for(int variable, Range range) const {
    if (rows_[format_.variables[variable].scope] > 1 || theme_.ends == Ends::random) {
      return std::nullopt;
    }
    if (std::ranges::count(roles_.pairs, variable, &Pair::second) > 0) {
      return range.high;
    }
    const bool is_start = std::ranges::count(roles_.pairs, variable, &Pair::first) > 0 ||
                          (roles_.of[variable] == Roles::Role::index && is_attack(theme_.graph));
    return is_start ? std::optional(range.low) : std::nullopt;
  }

  Range within_size(Range range) const {
    return roles_.is_sized_by_values && size_ < roles_.largest_size
               ? Range{range.nearest(-size_), range.nearest(size_)}
               : range;
  }

  Roles roles_;
  Theme theme_;
  Wide size_;
  const Solver* solver_ = nullptr;
  // By variable.
  std::vector<Values> values_;
  std::vector<Letters> letters_;
  std::vector<int> shortfalls_;                        // How far a size stays below its limit.
  std::vector<Wide> lengths_;                          // Of the text that is being made.
  std::map<int, std::vector<std::int64_t>> prepared_;  // Columns that go with other columns.
  // By scope.
  std::vector<int> rows_;
  std::vector<Wide> rows_in_all_;  // If every span were as long as the current one.
};

}  // namespace

std::unique_ptr<Choices> themed_choices(const Format& format, const Theme& theme, std::int64_t size,
                                        Random& random) {
  return std::make_unique<ThemedChoices>(format, theme, size, random);
}

}  // namespace refute::format
