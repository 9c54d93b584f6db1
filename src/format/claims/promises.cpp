#include "format/claims/promises.h"

#include <algorithm>
#include <set>

#include "format/claims/claims.h"
#include "format/read.h"
#include "format/sizes.h"

namespace refute::format::claim {
namespace {

// Its rows are tests or records, which have lines of their own. Any other scope is a table.
bool holds_tests(const Format& format, int scope) {
  const std::vector<Step>& steps = format.scopes[scope].steps;
  return scope == 0 || steps.size() > 1 || (steps.size() == 1 && steps[0].repeat != none);
}

Column column_of(const Format& format, std::vector<int> variables) {
  Column column{.scope = format.variables[variables[0]].scope,
                .key = Key{} / variables[0] / variables.size()};
  column.first_of_block = variables[0];
  for (column.test_scope = column.scope; !holds_tests(format, column.test_scope);
       column.test_scope = format.scopes[column.test_scope].parent) {
    for (const int variable : format.scopes[column.test_scope].variables) {
      column.first_of_block = std::min(column.first_of_block, variable);
    }
  }
  column.variables = std::move(variables);
  return column;
}

// The first word of every alternative but its literal, then the second, and so on.
void add_columns_across(const Format& format, const Step& step, std::vector<Column>& columns) {
  for (std::size_t place = 1;; ++place) {
    std::vector<int> variables;
    for (const std::vector<Item>& items : step.alternatives) {
      if (place < items.size() && items[place].variable != none) {
        variables.push_back(items[place].variable);
      }
    }
    const auto is_like_first = [&](int variable) {
      const Variable& first = format.variables[variables[0]];
      return format.variables[variable].kind == first.kind &&
             format.variables[variable].decimals == first.decimals;
    };
    if (variables.size() < 2 || !std::ranges::all_of(variables, is_like_first)) {
      return;
    }
    columns.push_back(column_of(format, std::move(variables)));
  }
}

std::vector<Column> columns_of(const Format& format) {
  std::vector<Column> columns;
  for (int index = 0; index < std::ssize(format.variables); ++index) {
    const Variable& variable = format.variables[index];
    if (variable.is_written() || variable.kind == Variable::Kind::row_count) {
      columns.push_back(column_of(format, {index}));
    } else if (variable.kind == Variable::Kind::selector) {
      columns.push_back(column_of(format, {index}));
      const std::vector<Step>& steps = format.scopes[variable.scope].steps;
      add_columns_across(format, *std::ranges::find(steps, index, &Step::selector), columns);
    }
  }
  return columns;
}

// It is a size, or a number outside the tables bounds it, or it bounds others.
bool changes_with_cuts(const Format& format, int index) {
  for (int other = 0; other < std::ssize(format.variables); ++other) {
    const std::vector<int> indices = holds_tests(format, format.variables[other].scope)
                                         ? indices_into(format, other)
                                         : std::vector<int>{};
    if (other == index ? !indices.empty() : std::ranges::count(indices, index) > 0) {
      return true;
    }
  }
  return format.is_size(index);
}

bool has_given_length(const Format& format, int text) {
  return std::ranges::any_of(
      format.scopes[format.variables[text].scope].rules, [&](const Rule& rule) {
        return rule.source.empty() && rule.variables.size() > 1 && rule.condition.has(text);
      });
}

// Returns how many values there are, repeats included.
std::size_t collect_values(std::span<const Instance> examples, Column& column) {
  const Format& format = examples[0].format();
  const bool is_text = format.variables[column.variables[0]].is_text();
  std::vector<Wide>& numbers = column.seen.numbers;
  std::set<std::string_view> words;
  std::string letters;
  std::size_t count = 0;
  for (const Instance& example : examples) {
    const Wide largest_index = 100 * Wide{value_count(example)};
    for (const int variable : column.variables) {
      for (int row = 0; row < example.row_count(column.scope); ++row) {
        const Wide number = example.number(variable, row);
        count += number == absent ? 0 : 1;
        if (number != absent && !is_text) {
          numbers.push_back(number);
          column.may_index = column.may_index && number <= largest_index;
        } else if (number != absent && words.insert(example.text(variable, row)).second) {
          letters += example.text(variable, row);
        }
      }
    }
  }
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  column.seen.words.assign(words.begin(), words.end());
  std::ranges::sort(column.seen.words, is_simpler_text);
  column.alphabet = alphabet_of(letters);
  return count;
}

void classify(const Format& format, std::size_t count, Column& column) {
  constexpr std::size_t max_symbols = 8;
  constexpr std::size_t max_keywords = 32;
  constexpr std::size_t uses_of_recurring_value = 6;
  const std::size_t distinct = column.seen.numbers.size() + column.seen.words.size();
  const bool recurs = uses_of_recurring_value * distinct <= count;
  const int variable = column.variables[0];
  const bool is_text = format.variables[variable].is_text();
  column.is_symbolic = (recurs && distinct <= max_symbols) ||
                       format.variables[variable].kind == Variable::Kind::selector;
  column.is_plain =
      !is_text && column.variables.size() == 1 && !changes_with_cuts(format, variable);
  column.may_index = column.may_index || !column.is_plain;
  if (is_text) {
    constexpr std::string_view digits = "0123456789";
    const bool is_mixed = column.alphabet.find_first_of(digits) != std::string::npos &&
                          column.alphabet.find_first_not_of(digits) != std::string::npos;
    const bool is_name = is_mixed || (recurs && distinct <= max_keywords);
    column.kind =
        is_name && !has_given_length(format, variable) ? Column::Kind::name : Column::Kind::letters;
  }
}

// Examples that the format does not read are passed over. For one thread at a time.
Shrinker::Filter filter_by_promises(std::shared_ptr<const Format> format,
                                    std::span<const SharedText> examples, int tolerance) {
  std::vector<Instance> instances;
  for (const SharedText& example : examples) {
    if (std::optional<Instance> instance = try_reading(*format, example)) {
      instances.push_back(std::move(*instance));
    }
  }
  const auto promises = instances.empty() ? nullptr : std::make_shared<Promises>(instances);
  return [format = std::move(format), promises, tolerance](const SharedText& input) {
    const std::optional<Instance> instance = try_reading(*format, input);
    return promises && instance && promises->are_kept_by(*instance, tolerance)
               ? std::optional(input)
               : std::nullopt;
  };
}

}  // namespace

Promises::Promises(std::span<const Instance> examples)
    : format_(examples[0].format()), columns_(columns_of(format_)) {
  for (Column& column : columns_) {
    classify(format_, collect_values(examples, column), column);
  }
  for (const Instance& example : examples) {
    inspect(example, columns_, claims_);
  }
}

bool Promises::are_kept_by(const Instance& instance, int tolerance) {
  claims_.start_check(tolerance);
  inspect(instance, columns_, claims_);
  return claims_.passed();
}

std::vector<Vocabulary> Promises::vocabularies() const {
  std::vector<Vocabulary> vocabularies(format_.variables.size());
  for (const Column& column : columns_) {
    if (column.is_plain || (column.kind != Column::Kind::number && column.variables.size() == 1)) {
      vocabularies[column.variables[0]] = column.seen;
    }
  }
  return vocabularies;
}

std::shared_ptr<InputEditor> cautious_editor(const std::shared_ptr<const Format>& format,
                                             const std::vector<SharedText>& samples,
                                             std::optional<int> tolerance) {
  const auto filter_for_shrinking = [format, samples](const SharedText& input) {
    std::vector<SharedText> examples = samples;
    examples.push_back(input);
    return filter_by_promises(format, examples, 0);
  };
  return format_editor(
      format, tolerance ? filter_by_promises(format, samples, *tolerance) : Shrinker::Filter{},
      samples.empty() ? FilterForShrinking{} : filter_for_shrinking);
}

}  // namespace refute::format::claim
