// Decides which claims are put to which columns of an input.

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <tuple>

#include "format/claims/claims.h"
#include "format/claims/promises.h"

namespace refute::format::claim {
namespace {

using Kind = Column::Kind;

// A column's values within one test, in the forms that claims are made about.
struct View {
  const Column* column;
  Series series;
  std::vector<std::string_view> words;
  std::vector<Value> lengths;  // Of the words.
  std::string symbols;         // All letters in a row, or one character for each recurring value.
  std::string alphabet;

  bool is_numeric() const { return column->kind == Kind::number; }
  bool is_scalar() const { return column->is_scalar() && series.values.size() == 1; }
  // What arithmetic can be done with.
  Operand operand() const {
    return {series.key, is_numeric() ? series.values : lengths, is_scalar()};
  }
};

struct Edges {
  Series from;
  Series to;
};

void append(const Series& more, Series& series) {
  series.key = series.key / more.key;
  series.values.insert(series.values.end(), more.values.begin(), more.values.end());
}

// Dictionary order, but long numbers go by their size.
bool comes_before(std::string_view one, std::string_view other) {
  const auto key = [](std::string_view word) {
    const bool is_number = word.find_first_not_of("0123456789") == std::string_view::npos;
    return std::tuple(is_number ? word.size() : 0, word);
  };
  return key(one) < key(other);
}

// The values of each line.
std::vector<Values> lines_of(const Series& series) {
  std::vector<Values> lines;
  for (auto first = series.lines.begin(); first != series.lines.end();) {
    const auto end = std::upper_bound(first, series.lines.end(), *first);
    lines.push_back(Values(series.values).subspan(first - series.lines.begin(), end - first));
    first = end;
  }
  return lines;
}

template <class Cell, class Cells>
Grid<Cell> grid_of(const Cells& cells, std::size_t rows) {
  Grid<Cell> grid(static_cast<int>(rows), static_cast<int>(cells.size() / rows));
  std::copy_n(cells.begin(), grid.area(), grid.begin());
  return grid;
}

class Inspection {
 public:
  Inspection(const Instance& instance, std::span<const Column> columns, Claims& claims)
      : instance_(instance), format_(instance.format()), columns_(columns), claims_(claims) {
    for (int variable = 0; variable < std::ssize(format_.variables); ++variable) {
      const Variable& text = format_.variables[variable];
      for (int row = 0; text.is_text() && row < instance.row_count(text.scope); ++row) {
        words_.emplace_back(instance.text(variable, row));
      }
    }
    std::ranges::sort(words_, comes_before);
    words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
  }

  // The scalars are those of the scopes around it.
  void inspect_test(int scope, int row, Scalars scalars) {
    std::deque<View> views;
    Edges all_edges;
    for (const Column& column : columns_) {
      if (column.test_scope != scope || !claims_.passed()) {
        continue;
      }
      View view = view_of(column, scope, row);
      inspect_values(view, scalars);
      inspect_with_earlier(view, views, scalars, all_edges);
      if (view.is_scalar()) {
        claim_size(claims_, column.key, view.operand()(0));
        scalars.push_back({column.key, view.operand()(0), format_.is_size(column.variables[0])});
      } else {
        inspect_list(view, scalars);
        inspect_grid(view);
      }
      views.push_back(std::move(view));
    }
    inspect_whole_lines(views);

    for (const int child : format_.scopes[scope].children) {
      if (std::ranges::count(columns_, child, &Column::test_scope) > 0) {
        const Span tests = instance_.span(child, row);
        for (int test = tests.first; test < tests.end && claims_.passed(); ++test) {
          inspect_test(child, test, scalars);
        }
        inspect_across_tests(child, row, views);
      }
    }
  }

 private:
  View view_of(const Column& column, int outer, int outer_row) const {
    View view{&column, {column.key}};
    const Scope& scope = format_.scopes[column.scope];
    const Span rows = instance_.rows_within(column.scope, outer, outer_row);
    for (int row = rows.first; row < rows.end; ++row) {
      for (const int variable : column.variables) {
        if (instance_.number(variable, row) != absent) {
          add_value(variable, row, view);
          // Blocks follow each other, and so do the lines of a block.
          const int line = scope.is_array() ? instance_.parent_row(column.scope, row) : row;
          view.series.lines.push_back((std::size_t{1} << 32) * column.first_of_block + line);
        }
      }
    }
    if (column.kind == Kind::letters) {
      view.alphabet = column.alphabet;
    } else if (column.is_symbolic) {
      view.alphabet.resize(column.seen.numbers.size() + column.seen.words.size());
      std::iota(view.alphabet.begin(), view.alphabet.end(), '\0');
    }
    return view;
  }

  void add_value(int variable, int row, View& view) const {
    const Column& column = *view.column;
    const auto place_in = [](const auto& seen, const auto& value) {
      return static_cast<char>(std::ranges::find(seen, value) - seen.begin());
    };
    const Wide number = instance_.number(variable, row);
    if (view.is_numeric()) {
      view.series.values.push_back(
          static_cast<Value>(number) /
          static_cast<Value>(power(10, format_.variables[variable].decimals)));
      if (column.is_symbolic) {
        view.symbols += place_in(column.seen.numbers, number);
      }
      return;
    }
    const std::string& word = instance_.text(variable, row);
    view.words.emplace_back(word);
    view.lengths.push_back(static_cast<Value>(number));
    view.series.values.push_back(std::ranges::lower_bound(words_, word, comes_before) -
                                 words_.begin());
    view.symbols += column.kind == Kind::name && column.is_symbolic
                        ? std::string{place_in(column.seen.words, word)}
                        : word;
  }

  void inspect_values(const View& view, const Scalars& scalars) {
    const Column& column = *view.column;
    const Key key = column.key;
    claim_values(claims_, key, view.operand().values);
    // Only values that the examples have keep a promise that no claim states, such as being prime.
    if (column.is_plain) {
      const auto unit =
          static_cast<Value>(power(10, format_.variables[column.variables[0]].decimals));
      claims_.claim_all(key / "seen", view.series.values.size(), [&](std::size_t i) {
        return std::ranges::binary_search(column.seen.numbers,
                                          Wide{std::llrint(view.series.values[i] * unit)});
      });
    }
    for (const std::string_view word : view.words) {
      if (column.kind == Kind::name) {
        claims_.never(key / "name" / word);
        continue;
      }
      claim_counts(claims_, key / "word", word, column.alphabet, scalars);
      claim_syntax(claims_, key / "word", word, column.alphabet);
      claim_sequence(claims_, key / "word", std::vector<Value>(word.begin(), word.end()));
    }
    claims_.claim_all(key / "one length", view.lengths.size(),
                      [&](std::size_t i) { return view.lengths[i] == view.lengths[0]; });
  }

  bool is_matrix(const Column& column) const {
    const Scope& scope = format_.scopes[column.scope];
    return scope.is_array() && scope.parent != column.test_scope;
  }

  void inspect_list(const View& view, const Scalars& scalars) {
    const Column& column = *view.column;
    const auto inspect_part = [&](Key key, Values values) {
      claim_sequence(claims_, key, values);
      if (view.is_numeric()) {
        claim_array(claims_, key, values, scalars);
      }
      if (view.is_numeric() && column.may_index) {
        claim_indices(claims_, key, values);
      }
    };
    inspect_part(column.key, view.series.values);
    for (const Values line : is_matrix(column) ? lines_of(view.series) : std::vector<Values>{}) {
      inspect_part(column.key / "line", line);
    }
    if (!view.alphabet.empty()) {
      claim_counts(claims_, column.key, view.symbols, view.alphabet, scalars);
    }
    if (column.is_symbolic && column.kind != Kind::letters) {
      claim_syntax(claims_, column.key, view.symbols, view.alphabet);
    }
  }

  void inspect_grid(const View& view) {
    const Column& column = *view.column;
    const bool has_letters =
        column.kind == Kind::letters && !format_.scopes[column.scope].is_array();
    std::vector<Value> widths = has_letters ? view.lengths : std::vector<Value>{};
    for (const Values line : is_matrix(column) ? lines_of(view.series) : std::vector<Values>{}) {
      widths.push_back(line.size());
    }
    const std::size_t rows = widths.size();
    if (rows == 0 || widths[0] == 0 ||
        std::ranges::count(widths, widths[0]) != std::ssize(widths)) {
      return;
    }
    const Key key = column.key / "grid";
    claims_.range(key / "area", widths[0] * rows);
    claim_matrix(claims_, key,
                 has_letters ? grid_of<Value>(view.symbols, rows)
                             : grid_of<Value>(view.series.values, rows));
    if (view.symbols.size() == widths[0] * rows) {
      claim_board(claims_, key, grid_of<char>(view.symbols, rows), view.alphabet);
    }
  }

  // Whether the i-th values of two columns belong together, in every input.
  bool are_side_by_side(const View& one, const View& other) const {
    const auto shape = [&](const View& view) {
      const Column& column = *view.column;
      const Variable& variable = format_.variables[column.variables[0]];
      int count = none;
      format_.scopes[column.scope].length.for_each_variable([&](int size) { count = size; });
      const bool is_own = is_matrix(column) || column.is_scalar() || variable.selector != none;
      return std::tuple(view.series.values.size(), is_own ? column.scope : none, count,
                        column.variables.size() > 1 ? 0 : variable.alternatives);
    };
    return shape(one) == shape(other) && !one.is_scalar();
  }

  void inspect_with_earlier(const View& view, const std::deque<View>& earlier_views,
                            const Scalars& scalars, Edges& all_edges) {
    std::vector<Operand> others;
    for (const Scalar& scalar : scalars) {
      others.push_back({scalar.key, {&scalar.value, 1}, true, scalar.is_count});
    }
    const View* left = nullptr;
    for (const View& earlier : earlier_views) {
      if (are_side_by_side(earlier, view)) {
        others.push_back(earlier.operand());
        left = earlier.is_numeric() == view.is_numeric() ? &earlier : left;
      }
      inspect_pair(earlier, view);
    }
    claim_relations(claims_, view.operand(), others);
    if (left != nullptr) {
      if (left->column->may_index == view.column->may_index) {
        claim_graph(claims_, left->series, view.series, scalars);
      }
      // Two lists of edges, such as roads and railways, may make one graph.
      if (!left->column->is_plain && !view.column->is_plain && view.is_numeric()) {
        append(left->series, all_edges.from);
        append(view.series, all_edges.to);
        claim_graph(claims_, all_edges.from, all_edges.to, scalars);
      }
      claim_geometry(claims_, left->series, view.series);
    }
  }

  void inspect_pair(const View& earlier, const View& view) {
    if (view.is_scalar() && !earlier.is_scalar()) {
      claim_relations(claims_, earlier.operand(), {view.operand()});
    }
    if (!earlier.is_numeric() && !view.is_numeric()) {
      claim_spelling(claims_, view.series.key / earlier.series.key, view.symbols, earlier.symbols);
      claim_spelling(claims_, earlier.series.key / view.series.key, earlier.symbols, view.symbols);
    }
    const bool is_count = earlier.is_scalar() && earlier.is_numeric() &&
                          (view.is_scalar() || format_.is_size(earlier.column->variables[0]));
    if (earlier.is_numeric() == view.is_numeric() && !is_count) {
      claim_references(claims_, view.series, earlier.series);
      claim_references(claims_, earlier.series, view.series);
    }
  }

  // That no line of a table comes twice.
  void inspect_whole_lines(const std::deque<View>& views) {
    for (const View& first : views) {
      const int block = first.column->first_of_block;
      claims_.claim(Key{} / "distinct lines" / first.column->key, [&] {
        std::unordered_map<std::size_t, Key> lines;
        for (const View& view : views) {
          const bool counts =
              first.column->variables[0] == block && view.column->first_of_block == block;
          for (std::size_t i = 0; counts && i < view.series.values.size(); ++i) {
            Key& content = lines[view.series.lines[i]];
            content = content / view.series.key / std::hash<Value>()(view.series.values[i]);
          }
        }
        std::unordered_set<std::uint64_t> contents;
        return std::ranges::all_of(
            lines, [&](const auto& line) { return contents.insert(line.second.hash).second; });
      });
    }
  }

  // What looks like tests may be the records of one problem, with distinct names, say.
  void inspect_across_tests(int scope, int parent_row, const std::deque<View>& outer_views) {
    for (const Column& column : columns_) {
      if (column.test_scope != scope) {
        continue;
      }
      View view = view_of(column, format_.scopes[scope].parent, parent_row);
      view.series.key = column.key / "all tests";
      if (column.is_scalar()) {
        claim_sequence(claims_, view.series.key, view.series.values);
      }
      for (const View& outer : outer_views) {
        if (!outer.is_scalar()) {
          claim_references(claims_, view.series, outer.series);
        }
      }
    }
  }

  const Instance& instance_;
  const Format& format_;
  std::span<const Column> columns_;
  Claims& claims_;
  std::vector<std::string_view> words_;  // A word's place among these stands for it.
};

}  // namespace

void inspect(const Instance& instance, std::span<const Column> columns, Claims& claims) {
  Inspection(instance, columns, claims).inspect_test(0, 0, {});
}

}  // namespace refute::format::claim
