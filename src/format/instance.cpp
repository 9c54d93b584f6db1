#include "format/instance.h"

#include <fmt/format.h>

#include <numeric>

#include "format/key_set.h"

namespace refute::format {
namespace {

// They may overlap.
Wide occurrences_of(std::string_view needle, std::string_view text) {
  Wide count = 0;
  for (auto at = text.find(needle); at != std::string_view::npos; at = text.find(needle, at + 1)) {
    ++count;
  }
  return count;
}

template <class Value>
void reorder(std::vector<Value>& column, int first, const std::vector<int>& order) {
  std::vector<Value> sorted;
  sorted.reserve(order.size());
  for (const int row : order) {
    sorted.push_back(std::move(column[row]));
  }
  std::ranges::move(sorted, column.begin() + first);
}

}  // namespace

Instance::Instance(const Format& format)
    : format_(&format),
      numbers_(format.variables.size()),
      wide_numbers_(format.variables.size()),
      texts_(format.variables.size()),
      parent_rows_(format.scopes.size()),
      spans_(format.scopes.size()) {
  spans_[0].resize(1);
}

Span Instance::rows_within(int scope, int outer, int outer_row) const {
  if (scope == outer) {
    return {outer_row, outer_row + 1, true};
  }
  const int parent = format_->scopes[scope].parent;
  if (parent == outer) {
    return span(scope, outer_row);
  }
  const Span parents = rows_within(parent, outer, outer_row);
  const std::vector<int>& owners = parent_rows_[scope];
  return {static_cast<int>(std::ranges::lower_bound(owners, parents.first) - owners.begin()),
          static_cast<int>(std::ranges::lower_bound(owners, parents.end) - owners.begin()), true};
}

std::string Instance::spelling(int variable, int row) const {
  std::string text;
  print_value(variable, row, text);
  return text;
}

std::strong_ordering Instance::compare_rows(const Property& property, int one, int other) const {
  if (property.is_descending) {
    std::swap(one, other);
  }
  for (const int column : property.columns) {
    const auto order = texts_[column].empty() ? numbers_[column][one] <=> numbers_[column][other]
                                              : texts_[column][one] <=> texts_[column][other];
    if (std::is_neq(order)) {
      return order;
    }
  }
  return std::strong_ordering::equal;
}

std::pair<int, int> Instance::extreme_rows(int variable, Span rows) const {
  std::pair extremes{rows.first, rows.first};
  Range values{infinity, -infinity};
  for (int row = rows.first; row < rows.end; ++row) {
    if (const Wide value = number(variable, row); value != absent && !values.contains(value)) {
      extremes = {value < values.low ? row : extremes.first,
                  value > values.high ? row : extremes.second};
      values = values | Range::only(value);
    }
  }
  return extremes;
}

std::uint64_t Instance::key_of(std::span<const int> columns, int row) const {
  std::uint64_t key = 0;
  for (const int column : columns) {
    key = extended_key(
        key, texts_[column].empty() ? numbers_[column][row] : hash_text(texts_[column][row]));
  }
  return key;
}

void Instance::open_span(int scope, int parent_row) {
  spans_[scope][parent_row] = {row_count(scope), row_count(scope), true};
}

int Instance::add_row(int scope, int parent_row) {
  for (const int variable : format_->scopes[scope].variables) {
    numbers_[variable].push_back(lacking);
    const Variable::Kind kind = format_->variables[variable].kind;
    if (kind == Variable::Kind::text) {
      texts_[variable].emplace_back();
    } else if (needs_wide_numbers(variable)) {
      wide_numbers_[variable].push_back(absent);
    }
  }
  for (const int child : format_->scopes[scope].children) {
    spans_[child].emplace_back();
  }
  parent_rows_[scope].push_back(parent_row);
  return spans_[scope][parent_row].end++;
}

void Instance::add_rows(int scope, int parent_row,
                        const std::vector<std::span<const std::int64_t>>& columns) {
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const int variable = format_->scopes[scope].variables[index];
    numbers_[variable].insert(numbers_[variable].end(), columns[index].begin(),
                              columns[index].end());
    if (needs_wide_numbers(variable)) {
      wide_numbers_[variable].resize(numbers_[variable].size(), lacking);
    }
  }
  parent_rows_[scope].insert(parent_rows_[scope].end(), columns[0].size(), parent_row);
  spans_[scope][parent_row].end = row_count(scope);
}

void Instance::remove_row(int scope) {
  for (const int child : format_->scopes[scope].children) {
    while (spans_[child].back().size() > 0) {
      remove_row(child);
    }
    spans_[child].pop_back();
  }
  const std::size_t left = parent_rows_[scope].size() - 1;
  for (const int variable : format_->scopes[scope].variables) {
    numbers_[variable].pop_back();
    texts_[variable].resize(std::min(texts_[variable].size(), left));
    wide_numbers_[variable].resize(std::min(wide_numbers_[variable].size(), left));
  }
  --spans_[scope][parent_rows_[scope].back()].end;
  parent_rows_[scope].pop_back();
}

void Instance::set_number(int variable, int row, Wide value) {
  constexpr Range stored{lacking + 1, std::numeric_limits<std::int64_t>::max()};
  numbers_[variable][row] =
      value == absent ? lacking : static_cast<std::int64_t>(stored.nearest(value));
  if (!wide_numbers_[variable].empty() &&
      format_->variables[variable].kind == Variable::Kind::number) {
    numbers_[variable][row] = value <= lacking ? lacking : numbers_[variable][row];
    wide_numbers_[variable][row] = value == absent ? absent : lacking;
  }
}

void Instance::set_text(int variable, int row, std::string text) {
  numbers_[variable][row] = std::ssize(text);
  for (const int other : format_->scopes[format_->variables[variable].scope].variables) {
    if (format_->variables[other].source == variable) {
      set_number(other, row, occurrences_of(format_->variables[other].needle, text));
    }
  }
  texts_[variable][row] = std::move(text);
}

void Instance::end_text_with(int variable, int row, std::size_t place, char symbol) {
  texts_[variable][row].resize(place);
  texts_[variable][row].back() = symbol;
}

void Instance::sort_rows(const Property& property, Span rows) {
  const int scope = property.scope;
  const auto comes_first = [&](int one, int other) {
    return std::is_lt(compare_rows(property, one, other));
  };
  std::vector<int> order(rows.size());
  std::iota(order.begin(), order.end(), rows.first);
  if (std::ranges::is_sorted(order, comes_first)) {
    return;
  }
  std::ranges::stable_sort(order, comes_first);
  for (const int variable : format_->scopes[scope].variables) {
    if (variable != format_->scopes[scope].counter) {
      reorder(numbers_[variable], rows.first, order);
    }
    if (!texts_[variable].empty()) {
      reorder(texts_[variable], rows.first, order);
    }
    if (!wide_numbers_[variable].empty()) {
      reorder(wide_numbers_[variable], rows.first, order);
    }
  }
}

Wide Instance::evaluate(const Expr& expr, int scope, int row, Wide place) const {
  if (expr.op == Op::number || expr.op == Op::text) {
    return expr.number;
  }
  if (expr.op == Op::variable) {
    return number(expr.variable, row_of(expr.variable, scope, row));
  }
  if (expr.op == Op::element) {
    return element(expr, row_in(format_->base_of(expr), scope, row),
                   [&](const Expr& subscript) { return evaluate(subscript, scope, row, place); });
  }
  return expr.op == Op::place ? place : evaluate_operator(expr, scope, row, place);
}

Wide Instance::evaluate_operator(const Expr& expr, int scope, int row, Wide place) const {
  const Wide left = evaluate(expr.operands[0], scope, row, place);
  if (expr.operands.size() < 2 || left == absent) {
    return left == absent ? absent : apply(expr.op, left, 0).value_or(0);
  }
  // So that `k == 0 or n % k == 0` divides by no 0.
  if ((expr.op == Op::either && left == 1) || (expr.op == Op::both && left == 0)) {
    return left;
  }
  if (expr.op == Op::member) {
    const auto is_it = [&](const Expr& member) {
      return evaluate(member, scope, row, place) == left;
    };
    return std::any_of(expr.operands.begin() + 1, expr.operands.end(), is_it) ? 1 : 0;
  }
  if (expr.op == Op::every_place) {
    for (place = 1; place <= left && evaluate(expr.operands[1], scope, row, place) != 0; ++place) {
    }
    return place > left ? 1 : 0;
  }
  const Wide right = evaluate(expr.operands[1], scope, row, place);
  if (right == absent) {
    return absent;
  }
  if (expr.op == Op::text_order) {
    const auto text_of = [&](const Expr& side) -> const std::string& {
      return side.op == Op::text ? side.text
                                 : text(side.variable, row_of(side.variable, scope, row));
    };
    return std::clamp(text_of(expr.operands[0]).compare(text_of(expr.operands[1])), -1, 1);
  }
  if (const std::optional<Wide> value = apply(expr.op, left, right)) {
    return *value;
  }
  throw DivisionByZero{};
}

bool Instance::breaks(const Expr& condition, int scope, int row, Wide place) const {
  try {
    return evaluate(condition, scope, row, place) == 0;
  } catch (const DivisionByZero&) {
    return true;
  }
}

Wide Instance::element(const Expr& element, int base_row,
                       const std::function<Wide(const Expr&)>& subscript) const {
  const Variable& column = format_->variables[element.column];
  auto next = element.operands.begin();
  int row = base_row;
  for (int scope = format_->base_of(element); scope != column.scope;) {
    const int outer = scope;
    scope = *std::ranges::find_if(format_->scopes[outer].children, [&](int child) {
      return format_->encloses(child, column.scope);
    });
    const Scope& level = format_->scopes[scope];
    const Wide start = level.counter == none ? 1 : evaluate(level.counter_start, outer, row);
    const Wide index = subscript(*next++);
    const Span rows = span(scope, row);
    if (start == absent || index < start || index >= start + rows.size()) {
      return absent;
    }
    row = rows.first + static_cast<int>(index - start);
  }
  if (!column.is_text()) {
    return number(element.column, row);
  }
  const std::string& whole = text(element.column, row);
  const Wide place = subscript(*next);
  return Range{1, std::ssize(whole)}.contains(place)
             ? static_cast<unsigned char>(whole[static_cast<std::size_t>(place - 1)])
             : absent;
}

void Instance::update_earlier_sum(const Total& sum, int row) {
  Wide value = 0;
  if (row > span(sum.scope, parent_row(sum.scope, row)).first) {
    const Wide term = evaluate(sum.term, sum.scope, row - 1);
    value = plus(number(sum.variable, row - 1), term == absent ? 0 : term);
  }
  wide_numbers_[sum.variable][row] = value;
}

void Instance::update_total(const Total& total, int home_row) {
  const Span rows = rows_within(total.scope, format_->variables[total.variable].scope, home_row);
  Wide value = total.op == Op::add && rows.is_present ? 0 : absent;
  for (int row = rows.first; row < rows.end; ++row) {
    if (const Wide term = evaluate(total.term, total.scope, row); term != absent) {
      value = value == absent ? term : apply(total.op, value, term).value_or(0);
    }
  }
  wide_numbers_[total.variable][home_row] = value;
}

std::string Instance::print() const {
  std::string out;
  print_row(0, 0, out);
  return out;
}

void Instance::print_row(int scope, int row, std::string& out) const {
  for (const Step& step : format_->scopes[scope].steps) {
    if (step.repeat != none) {
      const Span rows = span(step.repeat, row);
      for (int inner = rows.first; inner < rows.end; ++inner) {
        print_row(step.repeat, inner, out);
      }
      if (const auto& sentinel = format_->scopes[step.repeat].sentinel) {
        out += *sentinel + "\n";
      }
      continue;
    }
    const std::size_t start = out.size();
    for (const Item& item :
         step.alternatives[step.selector == none ? 0 : numbers_[step.selector][row]]) {
      if (item.array != none) {
        const Span rows = span(item.array, row);
        for (int element = rows.first; element < rows.end; ++element) {
          print_value(format_->scopes[item.array].element, element, out);
          out += ' ';
        }
      } else if (item.variable != none) {
        print_value(item.variable, row, out);
        out += ' ';
      } else {
        out += item.literal + ' ';
      }
    }
    out.resize(std::max(start + 1, out.size()));
    out.back() = '\n';
  }
}

int Instance::row_of(int variable, int scope, int row) const {
  return row_in(format_->variables[variable].scope, scope, row);
}

int Instance::row_in(int outer, int scope, int row) const {
  for (; scope != outer; scope = format_->scopes[scope].parent) {
    row = parent_rows_[scope][row];
  }
  return row;
}

bool Instance::needs_wide_numbers(int variable) const {
  const Variable& about = format_->variables[variable];
  return about.kind == Variable::Kind::total || about.bounds.low == lacking;
}

Wide Instance::wide_number(int variable, int row) const {
  return wide_numbers_[variable].empty() ? absent : wide_numbers_[variable][row];
}

void Instance::print_value(int variable, int row, std::string& out) const {
  const Variable& written = format_->variables[variable];
  if (written.is_text()) {
    out += texts_[variable][row];
  } else if (written.decimals == 0 && written.kind != Variable::Kind::total) {
    const fmt::format_int digits(numbers_[variable][row]);
    out.append(digits.data(), digits.size());
  } else {
    const Wide value = number(variable, row);
    std::string digits = fmt::format("{:0{}}", magnitude(value), written.decimals + 1);
    digits.insert(digits.size() - written.decimals, ".");
    while (!written.pads_decimals && digits.back() == '0') {
      digits.pop_back();
    }
    if (digits.back() == '.') {
      digits.pop_back();
    }
    out += (value < 0 ? "-" : "") + digits;
  }
}

std::size_t value_count(const Instance& instance) {
  const Format& format = instance.format();
  std::size_t count = 0;
  for (int scope = 0; scope < std::ssize(format.scopes); ++scope) {
    count += instance.row_count(scope);
    for (const int variable : format.scopes[scope].variables) {
      for (int row = 0; format.variables[variable].is_text() && row < instance.row_count(scope);
           ++row) {
        count += instance.text(variable, row).size();
      }
    }
  }
  return count;
}

}  // namespace refute::format
