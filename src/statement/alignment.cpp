// Where the statement's own layout is not understood, the samples still show one. Its values and
// the statement's names come in the same order, so the two are aligned like texts in a diff.

#include <algorithm>

#include "base/text.h"
#include "statement/layout.h"

namespace refute::statement {
namespace {

using format::none;

class Aligner {
 public:
  Aligner(const format::Format& sampled, const std::vector<Mention>& mentions)
      : format_(sampled), mentions_(mentions), fields_(sampled.variables.size()) {}

  Layout run(bool has_tests) {
    const std::vector<format::Step>& steps = format_.scopes[0].steps;
    tests_ = has_tests && steps.size() == 2 ? steps[1].repeat : none;
    list_columns(0);
    align();
    return lines_of(0);
  }

 private:
  // Statements list the kinds of query by their numbers.
  static std::vector<std::vector<format::Item>> forms_of(const format::Step& step) {
    std::vector<std::vector<format::Item>> forms = step.alternatives;
    std::ranges::stable_sort(forms, {}, [](const std::vector<format::Item>& items) {
      return parse_number<int>(items.empty() ? "" : items[0].literal).value_or(0);
    });
    return forms;
  }

  int variable_of(const format::Item& item) const {
    return item.array == none ? item.variable : format_.scopes[item.array].element;
  }

  void list_columns(int scope) {
    for (const format::Step& step : format_.scopes[scope].steps) {
      if (step.repeat != none) {
        list_columns(step.repeat);
      }
      for (const std::vector<format::Item>& items : forms_of(step)) {
        for (const format::Item& item : items) {
          if (variable_of(item) != none) {
            columns_.push_back(variable_of(item));
          }
        }
      }
    }
  }

  int score(const format::Variable& column, const Mention& mention) const {
    const bool is_many = column.scope != 0 && column.scope != tests_;
    const bool is_word =
        column.is_text() &&
        symbols_of(*column.pattern).find_first_not_of("0123456789") != std::string::npos;
    return mention.weight + (is_many == mention.is_many ? 1 : -2) +
           (is_word && !mention.field.is_text ? -mention.weight : 0) +
           (!mention.field.size.empty() && !is_many ? -2 : 0) +
           (!column.is_text() && mention.field.is_text ? -1 : 0) +
           ((column.selector == none ? mention.is_repetition : mention.is_kind) ? -10 : 0);
  }

  void align() {
    // The best total for the columns and the mentions from those two on.
    std::vector best(columns_.size() + 1, std::vector<int>(mentions_.size() + 1));
    const auto if_paired = [&](std::size_t column, std::size_t mention) {
      return score(format_.variables[columns_[column]], mentions_[mention]) +
             best[column + 1][mention + 1];
    };
    for (std::size_t column = columns_.size(); column-- > 0;) {
      for (std::size_t mention = mentions_.size(); mention-- > 0;) {
        best[column][mention] = std::max(
            {if_paired(column, mention), best[column + 1][mention], best[column][mention + 1]});
      }
    }
    Field last;
    for (std::size_t column = 0, mention = 0; column < columns_.size(); ++column) {
      const auto is_paired = [&] {
        return mention < mentions_.size() && best[column][mention] == if_paired(column, mention);
      };
      while (mention < mentions_.size() && !is_paired() &&
             best[column][mention] == best[column][mention + 1] &&
             best[column][mention] != best[column + 1][mention]) {
        ++mention;
      }
      last = is_paired() ? mentions_[mention++].field
                         : Field{.paragraph = last.paragraph, .match = last.match};
      set_field(columns_[column], last);
    }
  }

  void set_field(int variable, Field field) {
    const format::Variable& column = format_.variables[variable];
    if (field.written.text.empty()) {
      const bool is_taken = std::ranges::any_of(mentions_, [&](const Mention& one) {
        return lower_case(one.field.written.text) == column.name;
      });
      field.written = {Symbol::Kind::name, column.name + (is_taken ? "0" : "")};
    }
    field.size.clear();
    field.is_text = !format_.scopes[column.scope].is_array() && (field.is_text || column.is_text());
    fields_[variable] = std::move(field);
  }

  // The sizes in a draft are sums and products.
  Formula formula_of(const format::Expr& size) const {
    using format::Op;
    if (size.op == Op::number) {
      return number_formula(static_cast<int>(size.number));
    }
    if (size.op == Op::variable) {
      const Field& field = fields_[size.variable];
      return field.written.is_name() ? Formula{field.written} : read_formula("i");
    }
    if (const Formula last = formula_of(size.operands.back());
        small_number(last) && (size.op == Op::add || size.op == Op::subtract)) {
      return plus(formula_of(size.operands[0]),
                  (size.op == Op::add ? 1 : -1) * small_number(last).value_or(0));
    }
    const char* const sign = size.op == Op::add        ? "+"
                             : size.op == Op::subtract ? "-"
                             : size.op == Op::multiply ? "*"
                                                       : "?";
    return formula_of(size.operands.front()) + read_formula(sign) +
           in_parentheses(formula_of(size.operands.back()));
  }

  Form form_of(const std::vector<format::Item>& items) const {
    Form form;
    for (const format::Item& item : items) {
      Field& field =
          form.emplace_back(variable_of(item) == none ? Field{{Symbol::Kind::literal, item.literal}}
                                                      : fields_[variable_of(item)]);
      if (item.array != none) {
        std::tie(field.size, field.first_index) = extent_of(format_.scopes[item.array]);
      }
    }
    return form;
  }

  // Its size and its first index.
  std::pair<Formula, Formula> extent_of(const format::Scope& scope) const {
    const Formula first = scope.counter == none ? Formula{} : formula_of(scope.counter_start);
    return {scope.row_count == none ? formula_of(scope.length) : read_formula("?"), first};
  }

  Layout lines_of(int scope) const {
    Layout lines;
    for (const format::Step& step : format_.scopes[scope].steps) {
      Line& line = lines.emplace_back();
      if (step.repeat != none) {
        line = {.body = lines_of(step.repeat), .repeats_tests = step.repeat == tests_};
        std::tie(line.count, line.first_index) = extent_of(format_.scopes[step.repeat]);
      }
      for (const std::vector<format::Item>& items : forms_of(step)) {
        line.forms.push_back(form_of(items));
      }
    }
    return lines;
  }

  const format::Format& format_;
  const std::vector<Mention>& mentions_;
  std::vector<int> columns_;   // The written variables, in the statement's order.
  std::vector<Field> fields_;  // By variable.
  int tests_ = none;           // Their scope.
};

}  // namespace

Layout aligned_layout(const format::Format& sampled, const std::vector<Mention>& mentions,
                      bool has_tests) {
  return Aligner(sampled, mentions).run(has_tests);
}

}  // namespace refute::statement
