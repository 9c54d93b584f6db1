#include "format/solver.h"

namespace refute::format {

Solver::Solver(const Format& format, const Instance* built)
    : format_(format),
      built_(built),
      open_rows_(format.scopes.size(), none),
      is_absent_(format.variables.size()),
      is_finished_(format.scopes.size()),
      term_limits_(format.totals.size()) {
  for (const Variable& variable : format.variables) {
    domains_.push_back(variable.bounds);
  }
}

void Solver::restore(int scope, const std::vector<Range>& saved) {
  is_finished_[scope] = 0;
  open_rows_[scope] = none;
  for (const int variable : format_.scopes[scope].variables) {
    domains_[variable] = saved[variable];
    is_absent_[variable] = 0;
  }
  for (const int child : format_.scopes[scope].children) {
    restore(child, saved);
  }
}

bool Solver::has_absent(const Expr& expr) const {
  if (expr.op == Op::variable) {
    return is_absent_[expr.variable] != 0;
  }
  return std::ranges::any_of(expr.operands, [&](const Expr& part) { return has_absent(part); }) ||
         (expr.op == Op::element && !element_range(expr));
}

std::optional<Range> Solver::element_range(const Expr& element) const {
  if (const int base_row = open_rows_[format_.base_of(element)]; base_row != none) {
    const Wide value = built_->element(element, base_row, [&](const Expr& subscript) {
      const Range range = range_of(subscript);
      return range.is_point() ? range.low : absent;
    });
    if (value != absent) {
      return Range::only(value);
    }
  }
  const Variable& column = format_.variables[element.column];
  if (!element.always_exists || column.is_text()) {
    return std::nullopt;
  }
  // While a row is open, the domain is that row's alone.
  return open_rows_[column.scope] == none ? domains_[element.column] : column.bounds;
}

Range Solver::range_if(const Expr& condition, int variable, Range range) const {
  Solver trial = *this;
  trial.current_scope_ = format_.variables[variable].scope;
  trial.set(variable, range);
  return trial.narrow(condition, Range::only(1)) ? trial.domain(variable) : Range{1, 0};
}

Range Solver::term_range(const Total& total) const {
  bool is_optional = false;
  total.term.for_each_variable([&](int variable) {
    is_optional = is_optional || format_.variables[variable].selector != none;
  });
  const Range range = range_of(total.term);
  return is_optional && total.op == Op::add ? range | Range::only(0) : range;
}

bool Solver::propagate(int scope) {
  return repeat_passes(scope, true);
}

bool Solver::propagate_row(int scope) {
  return repeat_passes(scope, false);
}

bool Solver::admits(int variable) {
  const Variable& chosen = format_.variables[variable];
  for (const int index : chosen.row_rules) {
    const Rule& rule = format_.scopes[chosen.scope].rules[index];
    if (range_of(rule.condition).high == 0 && !has_absent(rule.condition)) {
      culprit_ = &rule;
      return false;
    }
  }
  for (std::size_t index = 0; index < format_.totals.size(); ++index) {
    const Total& total = format_.totals[index];
    if (total.scope == chosen.scope && (range_of(total.term) & term_limits_[index]).empty() &&
        !has_absent(total.term)) {
      blame_rule_with(total.variable);
      return false;
    }
  }
  return true;
}

const Rule& Solver::culprit() const {
  static const Rule unknown;
  return has_culprit() ? *culprit_ : unknown;
}

bool Solver::repeat_passes(int scope, bool with_plain_bounds) {
  // Rules such as x < y and y < x would move the ends by one in every pass.
  const std::size_t max_passes = format_.variables.size() + 2;
  has_changed_ = true;
  for (std::size_t passes = 0; has_changed_ && passes < max_passes; ++passes) {
    has_changed_ = false;
    if (!pass(scope, with_plain_bounds)) {
      return false;
    }
  }
  return true;
}

bool Solver::pass(int scope, bool with_plain_bounds) {
  current_scope_ = scope;
  for (const Total& sum : format_.earlier_sums) {
    if (sum.scope == scope && open_rows_[scope] == none) {
      narrow(Expr::of(sum.variable),
             range_of(format_.scopes[scope].length) * range_of(sum.term) | Range::only(0));
    }
  }
  for (const Rule& rule : format_.scopes[scope].rules) {
    if ((with_plain_bounds || !rule.is_plain_bound) && !has_absent(rule.condition) &&
        !narrow(rule.condition, Range::only(1))) {
      culprit_ = &rule;
      return false;
    }
  }
  if (!narrow_term_limits(scope)) {
    return false;
  }
  for (const int child : format_.scopes[scope].children) {
    const Scope& inner = format_.scopes[child];
    const bool can_have_rows = is_finished_[child] != 0 || pass(child, true);
    current_scope_ = scope;
    if (!can_have_rows && !inner.is_optional && !narrow(inner.length, Range::only(0))) {
      return false;
    }
  }
  return std::ranges::all_of(format_.totals, [&](const Total& total) {
    return format_.variables[total.variable].scope != scope || relate(total);
  });
}

bool Solver::narrow_term_limits(int scope) {
  for (std::size_t index = 0; index < format_.totals.size(); ++index) {
    const Total& total = format_.totals[index];
    if (total.scope == scope && term_limits_[index] != Range{} && !has_absent(total.term) &&
        !narrow(total.term, term_limits_[index])) {
      blame_rule_with(total.variable);
      return false;
    }
  }
  return true;
}

// Between a total, its term and its number of rows.
bool Solver::relate(const Total& total) {
  const int home = current_scope_;
  Expr rows = Expr::constant(1);
  for (int scope = total.scope; scope != home; scope = format_.scopes[scope].parent) {
    const Scope& level = format_.scopes[scope];
    if (is_finished_[scope] != 0 || level.is_optional) {
      return true;
    }
    // Only the outermost length is one value; an inner one may differ from row to row.
    if (level.parent == home && scope == total.scope) {
      rows = level.length;
    } else {
      rows = {Op::multiply, {std::move(rows), level.length}};
    }
  }
  const Range count = range_of(rows) & Range{0, infinity};
  const Range term = term_range(total);
  const Expr value = Expr::of(total.variable);
  bool holds = true;
  if (total.op == Op::add) {
    holds = narrow(value, count * term);
    const Range sum = domains_[total.variable];
    if (holds && term.low > 0 && sum.high < infinity &&
        format_.scopes[total.scope].parent == home) {
      holds = narrow(
          rows, {ceiling_quotient(std::max<Wide>(sum.low, 0), term.high), sum.high / term.low});
    }
    current_scope_ = total.scope;
    if (holds && count.high > 0 && term == range_of(total.term)) {
      const Range others = (count & Range{1, infinity}) - Range::only(1);
      holds = narrow(total.term, sum - others * term) || count.low == 0;
    }
  } else if (count.low > 0) {
    holds = narrow(value, term);
    const Range extreme = domains_[total.variable];
    current_scope_ = total.scope;
    holds = holds && narrow(total.term, total.op == Op::least ? Range{.low = extreme.low}
                                                              : Range{.high = extreme.high});
  }
  current_scope_ = home;
  if (!holds) {
    blame_rule_with(total.variable);
  }
  return holds;
}

void Solver::blame_rule_with(int variable) {
  for (const Rule& rule : format_.scopes[format_.variables[variable].scope].rules) {
    culprit_ = rule.condition.has(variable) ? &rule : culprit_;
  }
}

}  // namespace refute::format
