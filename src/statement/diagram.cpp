// Reads a picture of the input, in which dots stand for the rest of an array or of the rows:
//
//   N M
//   A_1 A_2 ... A_N
//   u_1 v_1
//    :
//   u_M v_M

#include <algorithm>
#include <deque>
#include <span>

#include "base/text.h"
#include "statement/layout.h"

namespace refute::statement {
namespace {

// A value, or an array with the range of its last subscript.
struct Cell {
  Symbol symbol;  // Of an array, without that subscript.
  std::optional<IndexRange> indices;
};

// Empty for the dots between rows.
using Row = std::vector<Cell>;
using Diagram = std::vector<Row>;

struct Unreadable {};

bool has_subscript(const std::vector<Formula>& lines, std::string_view wanted) {
  return std::ranges::any_of(lines, [&](const Formula& line) {
    return std::ranges::any_of(line, [&](const Symbol& symbol) {
      return symbol.subscripts.size() == 1 && spelled(symbol.subscripts[0]) == wanted;
    });
  });
}

// A matrix may be written from A_{11} to A_{HW}.
void split_paired_subscripts(std::vector<Formula>& lines) {
  if (!has_subscript(lines, "11") || has_subscript(lines, "10")) {
    return;
  }
  for (Formula& line : lines) {
    for (Symbol& symbol : line) {
      const std::string pair =
          symbol.subscripts.size() == 1 ? replaced(spelled(symbol.subscripts[0]), "_", "") : "";
      if (pair.size() == 2) {
        symbol.subscripts = {read_formula(pair.substr(0, 1)), read_formula(pair.substr(1))};
      }
    }
  }
}

// As `case` and `query` do, which a later diagram spells out.
bool stands_for_lines(const Symbol& symbol) {
  return symbol.is_name() && (symbol.text.size() > 3 || symbol.text == "op");
}

// Without dots, a few values like x_1, x_2 and x_3 keep their own names.
bool is_list(const Symbol& first, std::size_t count) {
  return count >= (first.subscripts.size() > 1 ? 3 : 5);
}

Row row_of(Formula line) {
  if (line.size() == 2 && stands_for_lines(line[0]) && line[0].subscripts.empty()) {
    line = {{Symbol::Kind::name, line[0].text, {{line[1]}}}};
  }
  if (std::ranges::all_of(
          line, [](const Symbol& one) { return is_dots({one}) || one.is(":") || one.is("."); })) {
    return {};
  }
  Row row;
  for (auto first = line.begin(); first != line.end();) {
    const auto end = std::find_if(first + 1, line.end(), [&](const Symbol& symbol) {
      return !first->is_name() || (symbol.text != first->text && !is_dots({symbol}));
    });
    std::vector<Formula> members;
    std::transform(first, end, std::back_inserter(members),
                   [](const Symbol& one) { return Formula{one}; });
    if (is_list(*first, members.size()) && std::ranges::none_of(members, is_dots)) {
      members.insert(members.begin() + 1, read_formula("..."));
    }
    if (std::optional<Run> run = find_run(members)) {
      Symbol& array = run->member[0];
      std::erase_if(array.subscripts,
                    [](const Formula& one) { return spelled(one) == "i" || spelled(one) == "j"; });
      row.push_back({array, run->indices});
      first = end;
    } else if (is_dots({*first}) || (first->kind == Symbol::Kind::sign && !row.empty())) {
      throw Unreadable{};
    } else {
      row.push_back({*first++});
    }
  }
  return row;
}

Diagram diagram_of(const Block& block) {
  std::vector<Formula> lines;
  for (const std::string_view line : split_lines(block.text)) {
    lines.push_back(formula_of_line(line));
  }
  std::erase_if(lines, [](const Formula& line) { return line.empty(); });
  split_paired_subscripts(lines);
  Diagram diagram;
  for (Formula& line : lines) {
    if (Row row = row_of(std::move(line));
        !row.empty() || diagram.empty() || !diagram.back().empty()) {
      diagram.push_back(std::move(row));
    }
  }
  return diagram;
}

// The names of the rows, which their repeats share.
std::string shape_of(std::span<const Row> rows) {
  std::string shape;
  for (const Row& row : rows) {
    for (const Cell& cell : row) {
      shape += shape.ends_with(" " + cell.symbol.text) ? "" : " " + cell.symbol.text;
    }
    shape += ";";
  }
  return shape;
}

// The rows from `first` to `end` are repeats of `period` rows.
struct Repeat {
  std::size_t first = 0;
  std::size_t end = 0;
  std::size_t period = 1;
};

std::optional<Repeat> repeat_at(std::span<const Row> rows, std::size_t first) {
  constexpr std::size_t max_period = 6;
  for (std::size_t period = 1; period <= max_period && first + period < rows.size(); ++period) {
    const std::string shape = shape_of(rows.subspan(first, period));
    std::size_t end = first;
    std::size_t copies = 0;
    bool has_dots = false;
    for (; end + period <= rows.size() && shape_of(rows.subspan(end, period)) == shape; ++copies) {
      end += period;
      if (!has_dots && end < rows.size() && rows[end].empty()) {
        has_dots = true;
        ++end;
      }
    }
    const bool is_numbered =
        rows[first][0].symbol.is_name() && !rows[first][0].symbol.subscripts.empty();
    if (is_numbered && !rows[end - 1].empty() &&
        (has_dots || is_list(rows[first][0].symbol, copies + (rows[first][0].indices ? 2 : 0)))) {
      return Repeat{first, end, period};
    }
  }
  return std::nullopt;
}

class DiagramReader {
 public:
  DiagramReader(std::deque<Diagram> diagrams, const std::vector<Form>& queries, Doubts& doubts)
      : diagrams_(std::move(diagrams)), queries_(queries), doubts_(doubts) {}

  Layout run() {
    Layout layout = take_lines();
    if (diagrams_.empty()) {
      return layout;
    }
    const bool may_count_tests =
        layout.size() == 1 && layout[0].forms.size() == 1 && layout[0].forms[0].size() == 1;
    if (may_count_tests && doubts_.choose(2) == 0) {
      layout.push_back(
          {.body = take_lines(), .count = {layout[0].forms[0][0].written}, .repeats_tests = true});
    } else if (doubts_.choose(2) == 1) {
      std::ranges::move(take_lines(), std::back_inserter(layout));
    }
    return layout;
  }

 private:
  Layout take_lines() {
    const Diagram rows = std::move(diagrams_.front());
    diagrams_.pop_front();
    return lines_of(rows);
  }

  Layout lines_of(const Diagram& rows) {
    Layout lines;
    for (std::size_t at = 0; at < rows.size();) {
      if (rows[at].empty()) {
        throw Unreadable{};
      }
      const std::optional<Repeat> repeat = repeat_at(rows, at);
      lines.push_back(repeat ? repeated(rows, *repeat) : Line{{form_of(rows[at])}});
      at = repeat ? repeat->end : at + 1;
    }
    return lines;
  }

  Form form_of(const Row& row) {
    // C_1 C_2 C_3 may be one word.
    const auto is_part = [&](const Cell& cell) {
      return !cell.indices && cell.symbol.text == row[0].symbol.text &&
             cell.symbol.subscripts.size() == 1;
    };
    if (row.size() > 1 && std::ranges::all_of(row, is_part) && doubts_.choose(2) == 1) {
      return {{.written = {Symbol::Kind::name, row[0].symbol.text},
               .size = number_formula(static_cast<int>(row.size())),
               .is_text = true,
               .is_indexed = true}};
    }
    Form form;
    for (const Cell& cell : row) {
      Field& field = form.emplace_back(Field{cell.symbol});
      if (!cell.symbol.is_name()) {
        field.written.kind = Symbol::Kind::literal;
      } else if (cell.indices) {
        field.size = cell.indices->count();
        field.first_index = cell.indices->first;
        field.is_indexed = true;
        // Whether TeX has spaces between the characters of a word says little.
        field.is_text = doubts_.choose(2) == 1;
      }
    }
    return form;
  }

  // A triangle may start or end with a row of one value, and A_{1,1} A_{1,2} may start a matrix.
  static Row as_arrays(Row row, const Row& other) {
    if (other.size() == 1 && other[0].indices && !row[0].indices) {
      const Formula first = row.front().symbol.subscripts.back();
      row[0].indices = IndexRange{first, row.back().symbol.subscripts.back()};
      row[0].symbol.subscripts.pop_back();
      row.resize(1);
    }
    return row;
  }

  // By how much an array grows from each row to the next.
  static int growth(const IndexRange& top, const IndexRange& bottom) {
    const auto moves = [](const Formula& one, const Formula& other) {
      return spelled_without_subscripts(one) != spelled_without_subscripts(other);
    };
    const int end_step = small_number(top.last) ? 1 : -1;
    return (moves(top.last, bottom.last) ? end_step : 0) - (moves(top.first, bottom.first) ? 1 : 0);
  }

  // Removes the subscript that counts the rows from the top row's cells, and returns its range.
  static std::optional<IndexRange> take_row_index(Row& top, const Row& bottom) {
    std::optional<IndexRange> rows;
    for (std::size_t index = 0; index < std::min(top.size(), bottom.size()); ++index) {
      std::vector<Formula>& subscripts = top[index].symbol.subscripts;
      const auto [first, last] =
          std::ranges::mismatch(subscripts, bottom[index].symbol.subscripts, {}, spelled, spelled);
      if (first != subscripts.end() && last != bottom[index].symbol.subscripts.end()) {
        rows = rows.value_or(IndexRange{*first, *last});
        subscripts.erase(first);
      }
    }
    return rows;
  }

  // Each repeat has dots of its own. The first, less the outer subscript, is then a diagram itself.
  Line nested(std::span<const Row> first, std::span<const Row> last) {
    Diagram inner(first.begin(), first.end());
    const std::optional<IndexRange> indices = take_row_index(inner[0], last[0]);
    if (!indices) {
      throw Unreadable{};
    }
    for (std::size_t at = 1; at < inner.size(); ++at) {
      take_row_index(inner[at], last[at]);
    }
    Line line{.body = lines_of(inner), .count = indices->count(), .first_index = indices->first};
    for (Line& part : line.body) {
      for (Form& form : part.forms) {
        std::ranges::for_each(form, [](Field& field) { field.is_indexed = true; });
      }
    }
    return line;
  }

  Line repeated(const Diagram& rows, const Repeat& repeat) {
    if (const auto first = std::span(rows).subspan(repeat.first, repeat.period);
        std::ranges::any_of(first, &Row::empty)) {
      return nested(first, std::span(rows).subspan(repeat.end - repeat.period, repeat.period));
    }
    Line line;
    for (std::size_t offset = 0; offset < repeat.period; ++offset) {
      const Row& last = rows[repeat.end - repeat.period + offset];
      if (last[0].symbol.subscripts.empty() || last.back().symbol.subscripts.empty() ||
          rows[repeat.first + offset].back().symbol.subscripts.empty()) {
        throw Unreadable{};
      }
      Row top = as_arrays(rows[repeat.first + offset], last);
      const Row bottom = as_arrays(last, top);
      const std::optional<IndexRange> indices = take_row_index(top, bottom);
      if (!indices || top.size() != bottom.size()) {
        throw Unreadable{};
      }
      line.count = indices->count();
      line.first_index = indices->first;
      Form form = form_of(top);
      for (std::size_t index = 0; index < form.size(); ++index) {
        Field& field = form[index];
        field.is_indexed = true;
        if (const auto& columns = top[index].indices; columns && bottom[index].indices) {
          const int step = growth(*columns, *bottom[index].indices);
          field.size = in_row(field.size, step, small_number(indices->first).value_or(1));
        }
      }
      line.body.push_back({{std::move(form)}});
    }
    if (const Form& form = line.body[0].forms[0];
        repeat.period == 1 && form.size() == 1 && stands_for_lines(form[0].written)) {
      spell_out(line);
    } else if (repeat.period == 1 && form.size() == 1 && form[0].size.empty() &&
               doubts_.choose(2) == 1) {
      // Some statements draw a column for values that share a line.
      return {{{{form[0].written, line.count, line.first_index, false, true}}}};
    }
    return line;
  }

  // The size of an array in row i.
  static Formula in_row(const Formula& first_size, int step, int first_row) {
    if (step == 0) {
      return first_size;
    }
    const Formula constant = plus(first_size, -step * first_row);
    return small_number(constant) == 0 ? read_formula("i")
                                       : constant + read_formula(step > 0 ? "+i" : "-i");
  }

  void spell_out(Line& repeat) {
    const auto is_query = [](const Row& row) { return !row.empty() && !row[0].symbol.is_name(); };
    std::vector<Form> forms;
    for (; !diagrams_.empty() && std::ranges::all_of(diagrams_.front(), is_query);
         diagrams_.pop_front()) {
      for (Row row : diagrams_.front()) {
        for (Cell& cell : row) {
          std::erase_if(cell.symbol.subscripts, is_lone_letter);
        }
        forms.push_back(form_of(row));
      }
    }
    const std::string name = lower_case(repeat.body[0].forms[0][0].written.text);
    repeat.repeats_tests = contains(name, "case") || contains(name, "test");
    if (forms.empty() && !diagrams_.empty()) {
      repeat.body = take_lines();
    } else if (!forms.empty() || !queries_.empty()) {
      repeat.body = {{forms.empty() ? queries_ : forms}};
    }
  }

  std::deque<Diagram> diagrams_;  // Those that are not used yet.
  const std::vector<Form>& queries_;
  Doubts& doubts_;
};

}  // namespace

Layout layout_of_diagrams(const std::vector<Block>& input, const std::vector<Form>& queries,
                          Doubts& doubts) {
  try {
    std::deque<Diagram> diagrams;
    for (const Block& block : input) {
      if (block.is_preformatted) {
        diagrams.push_back(diagram_of(block));
      }
    }
    std::erase_if(diagrams, [](const Diagram& diagram) { return diagram.empty(); });
    return diagrams.empty() ? Layout{} : DiagramReader(std::move(diagrams), queries, doubts).run();
  } catch (const Unreadable&) {
    return {};
  }
}

}  // namespace refute::statement
