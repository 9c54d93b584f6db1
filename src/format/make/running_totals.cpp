#include "format/make/running_totals.h"

namespace refute::format {

RunningTotals::RunningTotals(const Format& format, Solver& solver, Choices& choices)
    : format_(format),
      solver_(solver),
      choices_(choices),
      progress_(format.totals.size()),
      before_row_(format.scopes.size()),
      rows_(format.scopes.size()),
      rows_left_(format.scopes.size()),
      is_limited_(format.scopes.size()) {}

void RunningTotals::start_span(int scope, int rows) {
  rows_[scope] = rows;
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const Total& total = format_.totals[index];
    if (starts_at(total, scope)) {
      progress_[index] = {total.op == Op::add ? std::optional(Range::only(0)) : std::nullopt,
                          solver_.term_range(total)};
    }
  }
}

void RunningTotals::start_row(int scope, int index, int attempt) {
  rows_left_[scope] = rows_[scope] - index - 1;
  if (!format_.scopes[scope].children.empty()) {
    before_row_[scope] = progress_;
  }
  is_limited_[scope] = 0;
  for (std::size_t which = 0; which < progress_.size(); ++which) {
    if (format_.totals[which].scope == scope) {
      const Range term = progress_[which].term;
      const Range limit = limit_for(format_.totals[which], progress_[which], attempt == 0);
      if ((limit & term) != term) {
        solver_.limit_term(which, limit);
        is_limited_[scope] = 1;
      }
    }
  }
}

void RunningTotals::finish_row(int scope, bool is_kept) {
  if (!is_kept && !format_.scopes[scope].children.empty()) {
    progress_ = before_row_[scope];
  }
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const Total& total = format_.totals[index];
    if (total.scope != scope) {
      continue;
    }
    solver_.limit_term(index, {});
    if (!is_kept || solver_.has_absent(total.term)) {
      continue;
    }
    const Range term = solver_.range_of(total.term);
    std::optional<Range>& so_far = progress_[index].so_far;
    so_far = !so_far ? term
                     : Range{apply(total.op, so_far->low, term.low).value_or(0),
                             apply(total.op, so_far->high, term.high).value_or(0)};
  }
}

bool RunningTotals::finish_span(int scope) {
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const int variable = format_.totals[index].variable;
    const std::optional<Range>& value = progress_[index].so_far;
    if (!starts_at(format_.totals[index], scope)) {
      continue;
    }
    if (!value) {
      solver_.set_absent(variable);
    } else if ((*value & solver_.domain(variable)).empty()) {
      solver_.blame_rule_with(variable);
      return false;
    } else {
      solver_.set(variable, *value & solver_.domain(variable));
    }
  }
  return true;
}

bool RunningTotals::starts_at(const Total& total, int scope) const {
  return format_.variables[total.variable].scope == format_.scopes[scope].parent &&
         format_.encloses(scope, total.scope);
}

// Later spans are taken to be as long as the current one.
Range RunningTotals::rows_after_this(const Total& total) const {
  Wide rows = 0;
  Wide rows_in_each = 1;
  for (int scope = total.scope; scope != format_.variables[total.variable].scope;
       scope = format_.scopes[scope].parent) {
    rows += rows_left_[scope] * rows_in_each;
    rows_in_each *= rows_[scope];
  }
  return Range::only(rows);
}

Range RunningTotals::limit_for(const Total& total, const Progress& progress,
                               bool is_first_attempt) {
  const Range allowed = solver_.domain(total.variable);
  const Range later_rows = rows_after_this(total);
  if (total.op == Op::add) {
    const Range rest = allowed - progress.so_far.value();
    const Range limit = rest - later_rows * progress.term;
    return is_first_attempt && later_rows.low > 0
               ? choices_.share(limit & progress.term, progress.term, rest, later_rows.low + 1)
               : limit;
  }
  // Some row has to be the one that reaches the extreme.
  const bool is_least = total.op == Op::least;
  const bool is_reached = progress.so_far && !(*progress.so_far & allowed).empty();
  const bool is_automatic =
      is_least ? progress.term.high <= allowed.high : progress.term.low >= allowed.low;
  const bool is_planned =
      total.term.variable != none && choices_.required_number(total.term.variable);
  const bool is_this_row =
      !is_reached && !is_automatic && !is_planned &&
      choices_.share({0, 1}, {0, 1}, {1, infinity}, later_rows.low + 1).low == 1;
  if (is_this_row || (!is_reached && later_rows.low == 0)) {
    return allowed;
  }
  return is_least ? Range{.low = allowed.low} : Range{.high = allowed.high};
}

}  // namespace refute::format
