#pragma once

#include <optional>
#include <vector>

#include "format/instance.h"

namespace refute::format {

// Keeps a range for each variable, and narrows the ranges by the rules. A value that is chosen is a
// range of one. A range never loses a legal value, but it may keep some illegal ones.
class Solver {
 public:
  // Starts from the variables' bounds. `built` has the values so far, which subscripts can name.
  explicit Solver(const Format& format, const Instance* built = nullptr);

  Range domain(int variable) const { return domains_[variable]; }
  void set(int variable, Range range) { domains_[variable] = range; }
  const std::vector<Range>& domains() const { return domains_; }
  // Puts back the ranges of a scope and of those within it, and forgets what was absent or
  // finished.
  void restore(int scope, const std::vector<Range>& saved);

  // It is the scope's current one until restore().
  void open_row(int scope, int row) { open_rows_[scope] = row; }
  // The rules that have an absent variable do not apply.
  void set_absent(int variable) { is_absent_[variable] = 1; }
  bool has_absent(const Expr& expr) const;
  // All the scope's rows are made, so its rules say nothing further.
  void set_finished(int scope) { is_finished_[scope] = 1; }
  // What the current row may add to a total.
  void limit_term(std::size_t total, Range limit) { term_limits_[total] = limit; }

  Range range_of(const Expr& expr) const;
  // Of one row's term, which is 0 in a sum if the row may lack it.
  Range term_range(const Total& total) const;

  // The part of `range` that is left for the variable if the condition holds.
  Range range_if(const Expr& condition, int variable, Range range) const;

  // Narrows the variables of the scope and of those within it. False if the rules cannot all hold.
  bool propagate(int scope);
  // The same after a choice within a row, for which the plain bounds are known to hold.
  bool propagate_row(int scope);
  // False if the variable's current range breaks a rule for certain.
  bool admits(int variable);

  // The rule that failed last.
  bool has_culprit() const { return culprit_ != nullptr; }
  const Rule& culprit() const;
  void blame_rule_with(int variable);

 private:
  bool repeat_passes(int scope, bool with_plain_bounds);
  bool pass(int scope, bool with_plain_bounds);
  bool narrow_term_limits(int scope);
  bool relate(const Total& total);

  // Nothing if the element may not exist.
  std::optional<Range> element_range(const Expr& element) const;
  Range condition_range(const Expr& expr) const;
  // Narrows the variables of the current scope, and no outer one, so that the value is in range.
  bool narrow(const Expr& expr, Range wanted);
  bool narrow_arithmetic(const Expr& expr, Range wanted);
  bool narrow_condition(const Expr& expr, bool holds);
  bool narrow_to_one_of(const Expr& one, const Expr& other, Range wanted);
  bool narrow_at_most(const Expr& smaller, const Expr& larger, Wide gap);
  bool narrow_apart(const Expr& one, const Expr& other);

  const Format& format_;
  const Instance* built_;
  std::vector<Range> domains_;
  std::vector<int> open_rows_;  // By scope.
  std::vector<char> is_absent_;
  std::vector<char> is_finished_;
  std::vector<Range> term_limits_;
  int current_scope_ = 0;
  bool has_changed_ = false;
  const Rule* culprit_ = nullptr;
};

}  // namespace refute::format
