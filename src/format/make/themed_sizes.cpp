#include "format/make/themed_sizes.h"

#include <algorithm>
#include <optional>

namespace refute::format {
namespace {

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

}  // namespace

Wide SizeChoice::within(Range range, Sizes style) const {
  const int scope = format.variables[variable].scope;
  std::vector<int> later;
  bool is_first = true;
  for (const int other : format.scopes[scope].variables) {
    if (roles.of[other] == Roles::Role::size && other > variable) {
      later.push_back(other);
    }
    is_first = is_first && (roles.of[other] != Roles::Role::size || other >= variable);
  }
  // A value that breaks a rule is for the builder to move.
  const auto solver_if_legal = [&](Wide value) {
    Solver trial = solver;
    trial.set(variable, Range::only(value));
    return trial.propagate_row(scope) ? std::optional(trial) : std::nullopt;
  };
  const auto solver_with = [&](Wide value) { return solver_if_legal(value).value_or(solver); };
  const auto reach_of = [&](int other, Wide value) {
    return std::min(most, solver_with(value).domain(other).high);
  };
  const auto holds_others_back = [&](Wide value) {
    return std::ranges::any_of(later, [&](int other) {
      return reach_of(other, value) < std::min(most, solver.domain(other).high);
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
      trial.set(other, Range::only(trial.domain(other).nearest(style == Sizes::even ? value : 1)));
    }
    trial.propagate_row(scope);
    return rows_within(format, trial, scope) <= room &&
           !(style == Sizes::even && crowds_others_out(value));
  };

  range = {range.nearest(1), last_passing(range, fits)};
  range.high = std::max(range.low, range.high);
  if (is_first && style == Sizes::first_smallest) {
    for (int skipped = 0; skipped < max_skipped_sizes && !solver_if_legal(range.low); ++skipped) {
      range.low = range.nearest(range.low + 1);
    }
    return holds_others_back(range.low) ? range.nearest(last_passing(range, holds_others_back) + 1)
                                        : range.low;
  }
  if (is_first && style == Sizes::first_halved && !later.empty()) {
    return range.nearest(reach_of(later.front(), range.high) / 2);
  }
  return range.high;
}

}  // namespace refute::format
