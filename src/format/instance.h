#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "format/format.h"

namespace refute::format {

// A value that a row lacks: one of another alternative, or the least of no values.
inline constexpr Wide absent = -infinity - 1;

// Consecutive rows of a scope.
struct Span {
  int first = 0;
  int end = 0;
  bool is_present = false;  // False for an array of an alternative that was not taken.

  int size() const { return end - first; }
};

// One input as tables: for each scope, its rows in the order in which they are written.
class Instance {
 public:
  explicit Instance(const Format& format);

  const Format& format() const { return *format_; }
  int row_count(int scope) const { return static_cast<int>(parent_rows_[scope].size()); }
  int parent_row(int scope, int row) const { return parent_rows_[scope][row]; }
  // The row of the variable's scope that holds this row.
  int row_of(int variable, int scope, int row) const;
  // The rows of `scope` within one row of a scope around it.
  Span rows_within(int scope, int outer, int outer_row) const;
  Span& span(int scope, int parent_row) { return spans_[scope][parent_row]; }
  const Span& span(int scope, int parent_row) const { return spans_[scope][parent_row]; }

  // Of a text, its length.
  Wide number(int variable, int row) const {
    const std::int64_t value = numbers_[variable][row];
    return value == lacking ? wide_number(variable, row) : value;
  }
  const std::string& text(int variable, int row) const { return texts_[variable][row]; }
  std::string spelling(int variable, int row) const;
  // By the property's columns, and in its direction.
  std::strong_ordering compare_rows(const Property& property, int one, int other) const;
  // Those with the least and the greatest value, of the rows that have one. The span is not empty.
  std::pair<int, int> extreme_rows(int variable, Span rows) const;
  // A hash, for a KeySet.
  std::uint64_t key_of(std::span<const int> columns, int row) const;

  // Starts the scope's rows within a row of its parent.
  void open_span(int scope, int parent_row);
  // With all its values absent.
  int add_row(int scope, int parent_row);
  // Of a scope that holds only numbers. Each column has a value for each new row.
  void add_rows(int scope, int parent_row,
                const std::vector<std::span<const std::int64_t>>& columns);
  // Removes the scope's last row, and all that it holds.
  void remove_row(int scope);
  void set_number(int variable, int row, Wide value);
  // Also sets its length and its counts.
  void set_text(int variable, int row, std::string text);
  // Cuts the text off after that place, but leaves its length and its counts as they are.
  void end_text_with(int variable, int row, std::size_t place, char symbol);
  // Of a scope that holds no other. Its counter stays in order.
  void sort_rows(const Property& property, Span rows);

  // The value in that row of the scope: absent if it needs an absent one. Throws DivisionByZero.
  Wide evaluate(const Expr& expr, int scope, int row, Wide place = 0) const;
  // True too if it divides by 0.
  bool breaks(const Expr& condition, int scope, int row, Wide place = 0) const;
  // Within that row of its base scope. Absent if there is no such element, or none yet.
  Wide element(const Expr& element, int base_row,
               const std::function<Wide(const Expr&)>& subscript) const;
  void update_total(const Total& total, int home_row);
  // From the row before, whose own has to be up to date.
  void update_earlier_sum(const Total& sum, int row);

  // As the judge would write it.
  std::string print() const;
  // Adds the lines of one row of a repeat.
  void print_row(int scope, int row, std::string& out) const;

 private:
  static constexpr std::int64_t lacking = std::numeric_limits<std::int64_t>::min();

  int row_in(int outer, int scope, int row) const;
  Wide evaluate_operator(const Expr& expr, int scope, int row, Wide place) const;
  // A sum may need more than 64 bits, and the least of those is also the mark of a missing value.
  bool needs_wide_numbers(int variable) const;
  Wide wide_number(int variable, int row) const;
  void print_value(int variable, int row, std::string& out) const;

  const Format* format_;
  // By variable.
  std::vector<std::vector<std::int64_t>> numbers_;
  std::vector<std::vector<Wide>>
      wide_numbers_;  // Of those that need them; they count where `numbers_` has `lacking`.
  std::vector<std::vector<std::string>> texts_;
  // By scope.
  std::vector<std::vector<int>> parent_rows_;
  std::vector<std::vector<Span>> spans_;  // One for each row of the parent.
};

// Rows and characters together.
std::size_t value_count(const Instance& instance);

struct DivisionByZero {};

}  // namespace refute::format
