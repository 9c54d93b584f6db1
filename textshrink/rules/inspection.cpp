#include "textshrink/rules/inspection.h"

#include <algorithm>
#include <deque>
#include <map>

#include "textshrink/rules/numbers.h"
#include "textshrink/rules/pairs.h"
#include "textshrink/rules/subject.h"
#include "textshrink/rules/symbols.h"

namespace refute::textshrink {
namespace {

using Kind = Role::Kind;

// Calls visit(first, count) for the places of each line.
template <class Visit>
void for_each_line(const Column& column, Visit visit) {
  for (std::size_t first = 0, end = 0; first < column.places.size(); first = end) {
    while (end < column.places.size() && column.places[end].line == column.places[first].line) {
      ++end;
    }
    visit(first, end - first);
  }
}

template <class Cell, class Cells>
Grid<Cell> grid_of(const Cells& cells, std::size_t rows) {
  Grid<Cell> grid(rows, cells.size() / rows);
  std::copy_n(cells.begin(), grid.area(), grid.begin());
  return grid;
}

class Inspection {
 public:
  Inspection(const Model& model, const Reading& reading, Claims& claims)
      : model_(model),
        reading_(reading),
        document_(*reading.document),
        claims_(claims),
        words_(sorted_words(model, reading)) {}

  void run() {
    const Format& format = model_.format;
    std::size_t head_subjects = 0;
    std::size_t head_scalars = 0;
    for (std::size_t table = 0; table < reading_.tables.size() && claims_.passed(); ++table) {
      const std::size_t block = reading_.tables[table].block;
      if (format.cases && block == format.first_body_block) {
        subjects_.erase(subjects_.begin() + head_subjects, subjects_.end());
        scalars_.resize(head_scalars);
        first_of_case_ = head_subjects;
      }
      inspect_table(table);
      if (!format.in_body(block)) {
        head_subjects = subjects_.size();
        head_scalars = scalars_.size();
      }
    }
    subjects_.erase(subjects_.begin() + head_subjects, subjects_.end());
    scalars_.resize(head_scalars);
    if (format.cases) {
      inspect_across_cases();
    }
  }

 private:
  void inspect_table(std::size_t table) {
    inspect_lines(table);
    for (Column& column : columns_of(reading_, table)) {
      const Subject& subject = subjects_.emplace_back(std::move(column), model_, document_, words_);

      inspect_tokens(subject);
      inspect_neighbours(subject);
      if (subject.is_scalar()) {
        claim_size(claims_, subject.series.key, subject.operand()(0));
        scalars_.push_back({subject.series.key, subject.operand()(0), subject.is_count});
      } else {
        inspect_array(subject);
        inspect_grid(subject);
      }
      if (model_.format.in_body(subject.column.id.block)) {
        remember(subject);
      }
    }
  }

  void inspect_open_size(Key key, Value size) {
    claims_.range(key, size);
    claims_.order(key, size, scalars_);
    claim_size(claims_, key, size);
  }

  void inspect_lines(std::size_t table) {
    const auto [number, first_line, rows] = reading_.tables[table];
    const Block& block = reading_.block_of(table);
    const Key key = Key{} / "lines" / number;
    if (block.rows.is_open()) {
      inspect_open_size(key / "rows", rows);
    }
    std::vector<Value> contents;
    for (std::size_t line = first_line; line < first_line + rows; ++line) {
      const auto& tokens = document_.tokens(line);
      if (block.tagged) {
        claims_.never(key / tokens[0] / tokens.size());
      } else if (block.tail && block.tail->is_open()) {
        inspect_open_size(key / "width", tokens.size());
        inspect_sentence(key, tokens);
      }
      Key content;
      for (const std::string& token : tokens) {
        content = content / token;
      }
      contents.push_back(content.hash);
    }
    claims_.claim(key / "distinct", [&] {
      std::sort(contents.begin(), contents.end());
      return std::adjacent_find(contents.begin(), contents.end()) == contents.end();
    });
    if (block.tagged) {
      inspect_tag_counts(table);
    }
  }

  // A line of any length may have to start or end in its own way: a capital, a full stop, a 0.
  void inspect_sentence(Key key, const std::vector<std::string>& tokens) {
    if (!tokens.empty()) {
      claims_.never(key / "opens" / tokens.front().front());
      claims_.never(key / "closes" / tokens.back().back());
    }
  }

  // "m updates and k queries, mixed" reads as two blocks, and each tag has to keep its total.
  void inspect_tag_counts(std::size_t table) {
    const Table& last = reading_.tables[table];
    if (table == 0 || !reading_.block_of(table - 1).tagged) {
      return;
    }
    for (const std::string& tag : model_.role({last.block, "", 0}).known) {
      const auto lines = document_.lines.begin();
      const auto count = std::count_if(lines + reading_.tables[table - 1].first_line,
                                       lines + last.first_line + last.rows,
                                       [&](const Line& line) { return line.tokens[0] == tag; });
      claims_.order(Key{} / "tags" / last.block / tag, count, scalars_);
    }
  }

  void inspect_tokens(const Subject& subject) {
    const Role& role = *subject.role;
    const Key key = subject.series.key;
    claim_values(claims_, key, subject.operand().values);
    if (role.is_numeric()) {
      return;
    }
    for (const Place place : subject.column.places) {
      const std::string& word = document_[place];
      if (role.kind == Kind::name) {
        claims_.never(key / "name" / word);
        continue;
      }
      claims_.claim(key / "length", [&] {
        return !role.length ||
               reading_.evaluate(*role.length, subject.column.table, place.line) == word.size();
      });
      claim_counts(claims_, key / "word", word, role.alphabet, scalars_);
      claim_syntax(claims_, key / "word", word, role.alphabet);
      claim_sequence(claims_, key / "word", std::vector<Value>(word.begin(), word.end()));
    }
    claims_.claim_all(key / "one length", subject.lengths.size(),
                      [&](std::size_t i) { return subject.lengths[i] == subject.lengths[0]; });
  }

  void inspect_array(const Subject& subject) {
    const auto inspect_part = [&](Key key, Values values) {
      claim_sequence(claims_, key, values);
      if (subject.role->is_numeric()) {
        claim_array(claims_, key, values, scalars_);
      }
      if (subject.role->kind == Kind::integer && subject.may_index()) {
        claim_indices(claims_, key, values);
      }
    };
    const Key key = subject.series.key;
    const Values values = subject.series.values;
    inspect_part(key, values);
    if (subject.column.is_tail && !subject.column.extent) {
      for_each_line(subject.column, [&](std::size_t first, std::size_t count) {
        inspect_part(key / "line", values.subspan(first, count));
      });
    }
    if (!subject.alphabet.empty()) {
      claim_counts(claims_, key, subject.symbols, subject.alphabet, scalars_);
    }
    if (subject.role->symbolic && subject.role->kind != Kind::letters) {
      claim_syntax(claims_, key, subject.symbols, subject.alphabet);
    }
  }

  void inspect_grid(const Subject& subject) {
    const Block& block = reading_.block_of(subject.column.table);
    const std::size_t rows = reading_.tables[subject.column.table].rows;
    const Key key = subject.series.key / "grid";
    const bool of_letters = subject.role->kind == Kind::letters && !subject.column.is_tail;
    if (block.is_single() || subject.column.places.empty() || !subject.column.id.tag.empty() ||
        !(of_letters || subject.column.is_tail)) {
      return;
    }
    std::vector<Value> widths = of_letters ? subject.lengths : std::vector<Value>{};
    if (!of_letters) {
      for_each_line(subject.column,
                    [&](std::size_t, std::size_t count) { widths.push_back(count); });
    }
    if (std::count(widths.begin(), widths.end(), widths[0]) != static_cast<std::ptrdiff_t>(rows)) {
      return;
    }
    claims_.range(key / "area", widths[0] * rows);
    claim_matrix(claims_, key,
                 of_letters ? grid_of<Value>(subject.symbols, rows)
                            : grid_of<Value>(subject.series.values, rows));
    if (subject.symbols.size() == widths[0] * rows) {
      claim_board(claims_, key, grid_of<char>(subject.symbols, rows), subject.alphabet);
    }
  }

  // Whether the i-th values of two columns belong together, in every document.
  static bool side_by_side(const Column& a, const Column& b) {
    const bool same_lines = a.table == b.table && a.id.tag == b.id.tag && !a.is_tail && !b.is_tail;
    return a.places.size() == b.places.size() && (same_lines || (a.extent && a.extent == b.extent));
  }

  void inspect_pair(const Subject& earlier, const Subject& subject) {
    const bool alike = earlier.role->is_numeric() == subject.role->is_numeric();
    const bool both_scalars = earlier.is_scalar() && subject.is_scalar();
    if (subject.is_scalar() && !earlier.is_scalar()) {
      claim_relations(claims_, earlier.operand(), {subject.operand()});
    }
    if (!earlier.role->is_numeric() && !subject.role->is_numeric()) {
      claim_spelling(claims_, subject.series.key / earlier.series.key, subject.symbols,
                     earlier.symbols);
      claim_spelling(claims_, earlier.series.key / subject.series.key, earlier.symbols,
                     subject.symbols);
    }
    if (alike && !earlier.is_count && !(both_scalars && subject.role->is_numeric())) {
      claim_references(claims_, subject.series, earlier.series);
      claim_references(claims_, earlier.series, subject.series);
    }
  }

  void inspect_neighbours(const Subject& subject) {
    std::vector<Operand> others;
    for (const Scalar& scalar : scalars_) {
      others.push_back({scalar.key, {&scalar.value, 1}, true, scalar.is_count});
    }
    const Subject* left = nullptr;
    for (std::size_t i = first_of_case_; i + 1 < subjects_.size(); ++i) {
      const Subject& earlier = subjects_[i];
      const bool both_scalars = subject.is_scalar() && earlier.is_scalar();
      const bool alike = earlier.role->is_numeric() == subject.role->is_numeric();
      if (side_by_side(earlier.column, subject.column) && !both_scalars) {
        others.push_back(earlier.operand());
        left = alike ? &earlier : left;
      }
      inspect_pair(earlier, subject);
    }
    claim_relations(claims_, subject.operand(), others);
    if (left != nullptr) {
      if (left->may_index() == subject.may_index()) {
        claim_graph(claims_, left->series, subject.series, scalars_);
      }
      claim_geometry(claims_, left->series, subject.series);
    }
  }

  void remember(const Subject& subject) {
    auto& [series, scalar] = across_cases_[subject.column.id];
    series.key = subject.series.key / "all cases";
    series.values.insert(series.values.end(), subject.series.values.begin(),
                         subject.series.values.end());
    series.lines.insert(series.lines.end(), subject.series.lines.begin(),
                        subject.series.lines.end());
    scalar = subject.is_scalar();
  }

  // What we take for test cases may be records of one problem, with distinct names, say.
  void inspect_across_cases() {
    inspect_open_size(Key{} / "cases", reading_.cases);
    for (const auto& [id, entry] : across_cases_) {
      if (entry.second) {
        claim_sequence(claims_, entry.first.key, entry.first.values);
      }
      for (const Subject& of_head : subjects_) {
        if (!of_head.is_scalar()) {
          claim_references(claims_, entry.first, of_head.series);
        }
      }
    }
  }

  const Model& model_;
  const Reading& reading_;
  const Document& document_;
  Claims& claims_;
  std::vector<std::string_view> words_;
  std::deque<Subject> subjects_;  // Of the head and the current case.
  std::size_t first_of_case_ = 0;
  Scalars scalars_;
  std::map<ColumnId, std::pair<Series, bool>> across_cases_;  // And whether it is a scalar.
};

}  // namespace

bool inspect(const Model& model, const Document& document, Claims& claims) {
  const auto reading = read(model.format, document);
  if (reading) {
    Inspection(model, *reading, claims).run();
  }
  return reading.has_value();
}

}  // namespace refute::textshrink
