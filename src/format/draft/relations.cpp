#include "format/draft/guesses.h"

#include <fmt/format.h>

#include "base/text.h"

namespace refute::format {
namespace {

// With fewer rows than these, the rule holds by chance too often.
constexpr std::size_t rows_for_order = 3;
constexpr std::size_t rows_for_strict_order = 4;
constexpr std::size_t edges_for_no_cycle = 5;
// Far enough for the corners of a rectangle, x1 y1 x2 y2.
constexpr std::size_t max_distance_in_row = 2;
constexpr std::size_t max_distance_of_parameters = 4;

DraftRule comparison(const Column& one, const char* relation, const Column& other) {
  return {one.name, relation, other.name};
}

bool are_like_indices(const Column& left, const Column& right) {
  return !left.limit.empty() && left.limit == right.limit;
}

bool guess_graph(const Column& from, const Column& to, Guesses& guesses) {
  const auto property = [&](std::string_view name) {
    return DraftRule{fmt::format("{}({}, {})", name, from.name, to.name)};
  };
  if (guesses.try_adding(property("tree"))) {
    return true;
  }
  if (!guesses.try_adding(property("simple"))) {
    // Edges in both directions, as a directed graph has them.
    return guesses.try_adding_all({comparison(from, "!=", to), property("distinct")});
  }
  guesses.try_adding(property("connected"));
  if (!guesses.try_adding(comparison(from, "<", to)) && from.words.size() >= edges_for_no_cycle) {
    guesses.try_adding(property("dag"));
  }
  return true;
}

// An order between two parameters costs few inputs, and statements often promise one.
void guess_order_of_parameters(const Column& left, const Column& right, Guesses& guesses) {
  const bool are_both_sizes = left.is_size && right.is_size;
  if (are_both_sizes || left.counts_questions || right.counts_questions ||
      right.limit == left.name || (likely_range(left) & likely_range(right)).empty()) {
    return;
  }
  // The number of edges says little about that of the vertices.
  if (right.is_size && left.is_limit) {
    return;
  }
  guesses.try_adding_one_of({comparison(left, "<", right), comparison(right, "<", left),
                             comparison(right, "<=", left), comparison(left, "<=", right)});
}

void guess_order_in_rows(const Column& left, const Column& right, Guesses& guesses) {
  if (left.limit != right.limit || (left.values & right.values).empty()) {
    return;
  }
  const std::size_t rows = right.words.size();
  const bool are_indices = are_like_indices(left, right);
  if ((are_indices || rows >= rows_for_strict_order) &&
      guesses.try_adding(comparison(left, "<", right))) {
    return;
  }
  if (are_indices || rows >= rows_for_order) {
    guesses.try_adding_one_of({comparison(left, "<=", right), comparison(right, "<=", left)});
  }
  if (are_indices) {
    guesses.try_adding(comparison(left, "!=", right));
  }
}

void relate_columns(Column& left, Column& right, std::size_t distance, Guesses& guesses) {
  if (!left.is_integer() || !right.is_integer() || left.is_element || right.is_element) {
    return;
  }
  const bool share_line = left.line == right.line;
  if ((left.is_scalar() && right.is_scalar()) || (share_line && right.is_test_case)) {
    guess_order_of_parameters(left, right, guesses);
    return;
  }
  if (!share_line || distance > max_distance_in_row || left.is_edge_end) {
    return;
  }
  if (distance == 1 && are_like_indices(left, right) && !right.is_question &&
      guess_graph(left, right, guesses)) {
    left.is_edge_end = right.is_edge_end = true;
  } else {
    guess_order_in_rows(left, right, guesses);
  }
}

// In "1 i x" and "2 l r", only one type of query has a range.
bool guess_range_of_one_type(const Column& type, const Column& left, const Column& right,
                             Guesses& guesses) {
  const bool has_two_types = type.is_integer() && type.is_repeated && type.limit.empty() &&
                             (type.values == Range{0, 1} || type.values == Range{1, 2});
  if (!has_two_types || type.line != right.line || left.limit.empty() || !right.is_integer()) {
    return false;
  }
  bool is_found = false;
  for (const Wide code : {type.values.low, type.values.high}) {
    const auto rule = [&](const char* relation) {
      return DraftRule{fmt::format("{} != {} or {}", type.name, code, left.name), relation,
                       fmt::format("{} <= {}", right.name, left.limit)};
    };
    is_found |= guesses.try_adding_one_of({rule("<"), rule("<=")});
  }
  return is_found;
}

// A list with a value for each vertex but the root may hold the vertices' parents.
void guess_parents(Column& column, Guesses& guesses) {
  if (!column.is_integer() || column.is_scalar() || column.is_edge_end || column.limit.empty()) {
    return;
  }
  const auto words = [&](const std::string& size) {
    return column.is_element ? fmt::format("{}[{}]", column.name, size)
                             : fmt::format("repeat {}: {}", size, column.name);
  };
  const bool counts_from_zero = column.values.low == 0;
  Draft changed = guesses.draft();
  changed.layout = replaced(
      changed.layout, words(column.limit + "-1"),
      words(counts_from_zero ? "i = 1.." + column.limit + "-1" : "i = 2.." + column.limit));
  changed.rules.push_back({column.name, "<", "i"});
  if (changed.layout != guesses.draft().layout && guesses.try_draft(std::move(changed))) {
    column.is_edge_end = true;
    guesses.try_adding({fmt::format("tree({}, i)", column.name)});
  }
}

}  // namespace

void guess_relations(Columns& columns, Guesses& guesses) {
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (index >= 2 &&
        guess_range_of_one_type(columns[index - 2], columns[index - 1], columns[index], guesses)) {
      continue;
    }
    for (std::size_t distance = 1; distance <= std::min(index, max_distance_of_parameters);
         ++distance) {
      relate_columns(columns[index - distance], columns[index], distance, guesses);
    }
  }
  for (Column& column : columns) {
    guess_parents(column, guesses);
  }
}

}  // namespace refute::format
