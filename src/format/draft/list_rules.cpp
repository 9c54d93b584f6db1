#include "format/draft/guesses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

namespace refute::format {
namespace {

// Samples are short, so a rule needs enough values not to hold by chance.
constexpr std::size_t rows_for_list_rule = 3;
constexpr std::size_t values_for_list_rule = 5;
constexpr std::size_t values_for_parity = 4;
constexpr Wide least_telling_sum = 5;
constexpr std::size_t max_grid_symbols = 8;
constexpr std::size_t cells_per_single_symbol = 6;
constexpr std::size_t max_coordinates = 3;

DraftRule property_of(std::string_view property, const Column& column) {
  return {fmt::format("{}({})", property, column.name)};
}

// As the start and the goal of a maze.
void guess_single_symbols(const Column& column, Guesses& guesses) {
  std::map<char, std::size_t> counts;
  std::size_t cells = 0;
  for (const std::string_view word : column.words) {
    for (const char symbol : word) {
      ++counts[symbol];
    }
    cells += word.size();
  }
  if (counts.size() > max_grid_symbols) {
    return;
  }
  for (const auto& [symbol, count] : counts) {
    if (cells_per_single_symbol * count <= cells && symbol != '"') {
      guesses.try_adding({fmt::format("count({}, \"{}\")", column.name, symbol), "==", "1"});
    }
  }
}

// Authors like multiples of 10, so those say nothing about parity.
void guess_gaps(const Column& column, Guesses& guesses) {
  std::set<std::string_view> telling;
  for (const std::string_view word : column.words) {
    if (!word.ends_with('0')) {
      telling.insert(word);
    }
  }
  if (telling.size() >= values_for_parity && column.words.size() >= values_for_list_rule) {
    guesses.try_adding_one_of(
        {{column.name + " % 2", "==", "0"}, {column.name + " % 2", "==", "1"}});
  }
  const bool is_dense = std::ssize(column.words) > column.values.width() / 2;
  if (column.values.low < 0 && column.values.high > 0 && is_dense) {
    guesses.try_adding({column.name, "!=", "0"});
  }
}

// The values share out an earlier number, as the sizes of groups do.
void guess_sum(const Columns& columns, const Column& column, Guesses& guesses) {
  for (const Column& total : columns) {
    if (total.block < column.block && total.is_integer() && total.is_scalar() && !total.is_size &&
        total.values.high >= least_telling_sum && total.values.high > column.values.high &&
        guesses.try_adding({fmt::format("sum({})", column.name), "==", total.name})) {
      return;
    }
  }
}

void guess_arrangement(const Column& column, Guesses& guesses) {
  const std::size_t rows = column.words.size() / guesses.sample_count();
  const bool is_matrix = column.is_element && column.is_repeated;
  if ((rows < rows_for_list_rule && guesses.sample_count() < many_samples) ||
      column.words.size() < values_for_list_rule || column.values.is_point() ||
      column.is_edge_end) {
    return;
  }
  if (!column.is_integer()) {
    guesses.try_adding(property_of("distinct", column));
    return;
  }
  if (guesses.try_adding_one_of({property_of("permutation", column),
                                 property_of("increasing", column),
                                 property_of("sorted", column)})) {
    return;
  }
  // Different values are telling only where random ones would have met.
  const Wide pairs = Wide{column.words.size()} * (rows - 1) / 2;
  if (pairs > column.values.width() && !is_matrix) {
    guesses.try_adding(property_of("distinct", column));
  }
}

// Rows of two or three numbers are often points, which most problems promise to differ.
void guess_distinct_points(const Columns& columns, const Column& first, Guesses& guesses) {
  std::vector<std::string_view> names;
  for (const Column& column : columns) {
    if (column.line != first.line) {
      continue;
    }
    if (column.is_element || column.is_edge_end || !column.is_integer()) {
      return;
    }
    names.push_back(column.name);
  }
  if (names.size() >= 2 && names.size() <= max_coordinates && names[0] == first.name) {
    // The third may be a weight.
    guesses.try_adding_one_of({{fmt::format("distinct({}, {})", names[0], names[1])},
                               {fmt::format("distinct({})", fmt::join(names, ", "))}});
  }
}

}  // namespace

void guess_list_rules(const Columns& columns, Guesses& guesses) {
  for (const Column& column : columns) {
    if (column.is_integer()) {
      guess_gaps(column, guesses);
    }
    if (column.is_scalar() || column.is_size || column.is_question) {
      continue;
    }
    const bool is_grid = !column.is_integer() && column.is_repeated && !column.limit.empty();
    if (is_grid) {
      guess_single_symbols(column, guesses);
      continue;
    }
    guess_arrangement(column, guesses);
    if (column.is_integer()) {
      guess_sum(columns, column, guesses);
      guess_distinct_points(columns, column, guesses);
    }
  }
}

}  // namespace refute::format
