#include "format/syntax/resolver.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"
#include "format/syntax/expressions.h"

namespace refute::format {
namespace {

Expr with_decimals(Expr expr, int decimals) {
  if (expr.decimals != decimals) {
    const Expr factor{.number = power(10, decimals - expr.decimals), .position = expr.position};
    expr = folded(Op::multiply, std::move(expr), factor);
    expr.decimals = decimals;
  }
  return expr;
}

// As in 10^-3.
Expr negative_power(const Expr& base, const Expr& exponent) {
  if (base.op != Op::number || base.number != 10 || base.decimals + exponent.decimals > 0 ||
      exponent.number < -18) {
    throw SyntaxError{exponent.position, "only 10 can have a negative exponent, from -1 to -18"};
  }
  return {.number = 1, .decimals = static_cast<int>(-exponent.number), .position = base.position};
}

// Brings decimal operands to one scale, and works out the result's.
Expr scaled(Expr expr) {
  std::vector<Expr>& operands = expr.operands;
  if (expr.op == Op::power && operands[1].op == Op::number && operands[1].number < 0) {
    return negative_power(operands[0], operands[1]);
  }
  const int most = std::ranges::max(operands, {}, &Expr::decimals).decimals;
  if (expr.op == Op::multiply) {
    expr.decimals = operands[0].decimals + operands[1].decimals;
  } else if (expr.op == Op::power) {
    if (most > 0 && (operands[1].op != Op::number || !Range{0, 9}.contains(operands[1].number) ||
                     operands[1].decimals > 0)) {
      throw SyntaxError{expr.position, "a power with decimals needs an exponent such as 2"};
    }
    expr.decimals = most == 0 ? 0 : most * static_cast<int>(operands[1].number);
  } else {
    for (Expr& operand : operands) {
      operand = with_decimals(std::move(operand), most);
    }
    expr.decimals = is_condition(expr) || expr.op == Op::divide ? 0 : most;
  }
  if (expr.decimals > 36) {
    throw SyntaxError{expr.position, "this has too many decimals for 128 bits"};
  }
  if (operands.size() != 2 || is_condition(expr)) {
    return expr;
  }
  Expr result = folded(expr.op, std::move(operands[0]), std::move(operands[1]));
  if (result.op == Op::number && magnitude(result.number) == infinity) {
    throw SyntaxError{expr.position, "this overflows 128 bits"};
  }
  result.decimals = expr.decimals;
  return result;
}

}  // namespace

bool counts_tests(const Format& format, const Scope& scope) {
  const int count = scope.length.variable;
  return scope.parent == 0 && count != none && lower_case(format.variables[count].name) == "t";
}

Expr folded(Op op, Expr left, Expr right) {
  if (left.op == Op::number && right.op == Op::number) {
    if (const auto value = apply(op, left.number, right.number)) {
      return {.number = *value, .position = left.position};
    }
    throw SyntaxError{right.position, "this divides by 0"};
  }
  return binary(op, std::move(left), std::move(right));
}

bool is_same(const Expr& one, const Expr& other) {
  return std::tie(one.op, one.number, one.variable, one.text, one.column) ==
             std::tie(other.op, other.number, other.variable, other.text, other.column) &&
         std::ranges::equal(one.operands, other.operands, is_same);
}

bool is_condition(const Expr& expr) {
  return expr.op >= Op::less && expr.op <= Op::prime;
}

std::string_view declared_part(const Format& format, std::string_view name) {
  while (!name.empty() && std::ranges::count(format.variables, name, &Variable::name) == 0) {
    name = name.substr(0, contains(name, "_") ? name.rfind('_') : 0);
  }
  return name;
}

std::vector<int> Resolver::variables_named(const Expr& name) const {
  if (name.op != Op::name) {
    throw SyntaxError{name.position, "expected a name from the layout"};
  }
  std::vector<std::string_view> known;
  std::vector<int> found;
  std::vector<int> selectors;
  for (int index = 0; index < std::ssize(format_.variables); ++index) {
    const Variable& variable = format_.variables[index];
    if (variable.is_written() || variable.kind == Variable::Kind::counter) {
      known.push_back(variable.name);
    } else if (variable.kind == Variable::Kind::selector && name.text == "kind") {
      selectors.push_back(index);
    }
  }
  const std::string_view wanted = declared_part(format_, name.text);
  for (int index = 0; index < std::ssize(format_.variables); ++index) {
    if (!wanted.empty() && format_.variables[index].name == wanted) {
      found.push_back(index);
    }
  }
  if (found.empty() && selectors.empty()) {
    throw SyntaxError{name.position, unknown_name("name", name.text, known).what()};
  }
  return found.empty() ? selectors : found;
}

std::vector<Binding> Resolver::bindings_of(const Expr& written) const {
  constexpr std::size_t max_bindings = 256;
  std::map<std::string, const Expr*> names;
  written.for_each(Op::name, [&](const Expr& name) { names.emplace(name.text, &name); });
  std::vector<Binding> bindings(1);
  for (const auto& [text, name] : names) {
    std::vector<Binding> longer;
    for (const int variable : variables_named(*name)) {
      for (const Binding& binding : bindings) {
        longer.emplace_back(binding).emplace(text, variable);
      }
    }
    if (longer.size() > max_bindings) {
      throw SyntaxError{written.position, "these names come too often; rename some of them"};
    }
    bindings = std::move(longer);
  }
  return bindings;
}

Expr Resolver::resolve(const Expr& written, const Binding& binding) {
  if (is_text(written, binding)) {
    throw SyntaxError{
        written.position,
        written.op == Op::text
            ? "a text cannot stand here; compare it with a name that has a pattern"
            : fmt::format("{0} is a text; for its length, write len({0})", written.text)};
  }
  switch (written.op) {
    case Op::number:
    case Op::variable:
    case Op::place:
      return written;
    case Op::name: {
      const int variable = binding.at(written.text);
      if (format_.variables[variable].kind == Variable::Kind::selector) {
        throw SyntaxError{written.position,
                          "compare kind with a line's first word, as in: kind == 2"};
      }
      return {.op = Op::variable,
              .variable = variable,
              .decimals = format_.variables[variable].decimals,
              .position = written.position};
    }
    case Op::element: {
      Expr element = written;
      for (Expr& subscript : element.operands) {
        subscript = resolve(subscript, binding);
      }
      return element;
    }
    case Op::every_place:
      return binary(written.op, written.operands[0], resolve(written.operands[1], binding));
    case Op::call:
      return resolve_call(written, binding);
    default:
      return resolve_operator(written, binding);
  }
}

Expr Resolver::resolve_size(const Expr& written, int scope, std::size_t position) {
  for (const Binding& binding : bindings_of(written)) {
    try {
      Expr size = resolve(written, binding);
      bool is_known = true;
      size.for_each_variable([&](int used) { is_known &= is_known_at(used, scope, position); });
      if (size.decimals > 0) {
        throw SyntaxError{written.position, "a size has to be an integer"};
      }
      if (is_known) {
        return size;
      }
    } catch (const NeverTogether&) {
      continue;
    }
  }
  throw SyntaxError{written.position,
                    "a size can only use values that come earlier, in this block or one around it; "
                    "to repeat several lines, write: repeat t { n; a[n] }"};
}

int Resolver::scope_of(const Expr& expr) const {
  int innermost = 0;
  const auto include = [&](int scope) {
    const auto [outer, inner] = std::minmax({innermost, scope});
    if (!format_.encloses(outer, inner)) {
      throw NeverTogether{};
    }
    innermost = inner;
  };
  std::map<int, std::uint64_t> alternatives;  // By selector.
  expr.for_each_variable([&](int index) {
    const Variable& variable = format_.variables[index];
    std::uint64_t& shared = alternatives.try_emplace(variable.selector, ~0ULL).first->second;
    shared &= variable.selector == none ? ~0ULL : variable.alternatives;
    if (shared == 0) {
      throw NeverTogether{};
    }
    include(variable.scope);
  });
  expr.for_each(Op::element, [&](const Expr& element) { include(format_.base_of(element)); });
  return innermost;
}

int Resolver::home_of(const Expr& call, int scope) const {
  if (call.widenings < 0) {
    throw SyntaxError{call.position, "`each` is for count(each s, \"1\") and distinct(each x, y)"};
  }
  for (int level = 0; level <= call.widenings; ++level) {
    scope = format_.scopes[scope].parent;
    if (scope == none) {
      throw SyntaxError{call.position,
                        level == 0
                            ? fmt::format("{} needs the values of an array or a repeat", call.text)
                            : "there is no outer repeat to widen to; remove `all`"};
    }
  }
  return scope;
}

Expr Resolver::row_count(int scope, int home) {
  const Scope& rows = format_.scopes[scope];
  return rows.parent == home ? rows.length
                             : total(Op::add, Expr::constant(1), scope, home, rows.position);
}

int Resolver::counter_of(int scope) {
  Scope& rows = format_.scopes[scope];
  if (rows.counter == none) {
    rows.counter =
        format_.add_variable({"the index", Variable::Kind::counter, scope, rows.position});
    rows.counter_start = Expr::constant(1);
    const Expr counter = Expr::of(rows.counter);
    add_rule(binary(Op::less_equal, rows.counter_start, counter), "", rows.position);
    add_rule(binary(Op::less_equal, counter, rows.length), "", rows.position);
  }
  return rows.counter;
}

Rule& Resolver::add_rule(Expr condition, std::string source, std::size_t position) {
  constexpr std::size_t max_rules = 1000;
  std::vector<Rule>& rules = format_.scopes[scope_of(condition)].rules;
  if (rules.size() == max_rules) {
    throw SyntaxError{position, fmt::format("a block has at most {} comparisons", max_rules)};
  }
  Rule& rule = rules.emplace_back(Rule{std::move(condition), std::move(source), position});
  rule.condition.for_each_variable([&](int variable) { rule.variables.push_back(variable); });
  // A character is chosen with its text.
  rule.condition.for_each(Op::element, [&](const Expr& element) {
    if (format_.base_of(element) == format_.variables[element.column].scope) {
      rule.variables.push_back(element.column);
    }
  });
  return rule;
}

bool Resolver::is_text(const Expr& written, const Binding& binding) const {
  return written.op == Op::text ||
         (written.op == Op::name && format_.variables[binding.at(written.text)].is_text());
}

Expr Resolver::resolve_text_comparison(const Expr& written, const Binding& binding) {
  std::vector<Expr> sides = written.operands;
  for (Expr& side : sides) {
    side = side.op == Op::name ? Expr::of(binding.at(side.text)) : side;
  }
  const Op relation = written.op == Op::member ? Op::equal : written.op;
  std::vector<Expr> alternatives;
  for (std::size_t index = 1; index < sides.size(); ++index) {
    alternatives.push_back(
        binary(relation, binary(Op::text_order, sides[0], sides[index]), Expr::constant(0)));
  }
  return joined_by(Op::either, std::move(alternatives));
}

Expr Resolver::resolve_operator(const Expr& written, const Binding& binding) {
  const bool joins_conditions = written.op == Op::both || written.op == Op::either;
  const bool is_comparison = is_condition(written) && !joins_conditions && written.op != Op::prime;
  if (is_comparison && std::ranges::all_of(written.operands, [&](const Expr& one) {
        return is_text(one, binding);
      })) {
    return resolve_text_comparison(written, binding);
  }
  if (const Expr& first = written.operands[0];
      is_comparison && first.op == Op::name &&
      format_.variables[binding.at(first.text)].kind == Variable::Kind::selector) {
    return resolve_kind(written, binding.at(first.text));
  }
  Expr result{.op = written.op, .position = written.position};
  for (const Expr& operand : written.operands) {
    result.operands.push_back(resolve(operand, binding));
    if (joins_conditions && !is_condition(result.operands.back())) {
      throw SyntaxError{operand.position, "expected a comparison"};
    }
  }
  return scaled(std::move(result));
}

// The selector counts the alternatives, and the user names them by their first words.
Expr Resolver::resolve_kind(const Expr& comparison, int selector) const {
  const Step& line = *std::ranges::find(format_.scopes[format_.variables[selector].scope].steps,
                                        selector, &Step::selector);
  const Expr& word = comparison.operands[1];
  const auto named = std::ranges::find_if(line.alternatives, [&](const std::vector<Item>& items) {
    return !items.empty() && items[0].literal == word.text;
  });
  if (named == line.alternatives.end() || word.text.empty() ||
      (comparison.op != Op::equal && comparison.op != Op::not_equal)) {
    throw SyntaxError{word.position, "write kind == or kind !=, and a first word of that line"};
  }
  return binary(comparison.op, Expr::of(selector),
                Expr::constant(named - line.alternatives.begin()));
}

Expr Resolver::resolve_call(const Expr& call, const Binding& binding) {
  const std::string& function = call.text;
  if (function == tuple_mark) {
    throw SyntaxError{call.position, "compare a pair with another, as in: (x, y) != (1, 1)"};
  }
  if (call.is_earlier) {
    return earlier_sum(call, resolve(call.operands[0], binding));
  }
  const std::vector<Expr>& arguments = call.operands;
  if ((function == "min" || function == "max") && arguments.size() > 1) {
    return resolve(joined_by(function == "min" ? Op::least : Op::greatest, arguments), binding);
  }
  if (function == "gcd" && arguments.size() > 1) {
    return resolve(joined_by(Op::gcd, arguments), binding);
  }
  const std::vector<std::string_view> functions{"abs", "len", "prime", "sum",
                                                "min", "max", "count"};
  if (std::ranges::count(functions, function) == 0 &&
      std::ranges::count(format_.variables, function, &Variable::name) > 0) {
    throw SyntaxError{call.position, fmt::format("write a product as {}*(", function)};
  }
  if (is_property(call)) {
    throw SyntaxError{call.position, function + "(...) has to be a rule of its own"};
  }
  if (function != "|" && std::ranges::count(functions, function) == 0) {
    throw SyntaxError{call.position, unknown_name("function", function, functions).what()};
  }
  if (arguments.size() > (function == "count" ? 2 : 1)) {
    throw SyntaxError{arguments.back().position, function + " has too many arguments"};
  }
  if (function == "len" || (function == "|" && is_text(arguments[0], binding))) {
    return resolve_length(call, binding);
  }
  if (function == "abs" || function == "|" || function == "prime") {
    const Op op = function == "prime" ? Op::prime : Op::absolute;
    return resolve({.op = op, .operands = arguments, .position = call.position}, binding);
  }
  return resolve_aggregate(call, binding);
}

Expr Resolver::resolve_length(const Expr& call, const Binding& binding) {
  const Expr& argument = call.operands[0];
  if (argument.op == Op::name && is_text(argument, binding)) {
    return {.op = Op::variable, .variable = binding.at(argument.text), .position = call.position};
  }
  const int scope = scope_of(resolve(argument, binding));
  return row_count(scope, home_of(call, scope));
}

Expr Resolver::resolve_aggregate(const Expr& call, const Binding& binding) {
  const Expr& argument = call.operands[0];
  const bool counts_text = call.operands.size() == 2;
  if (counts_text && (argument.op != Op::name || !is_text(argument, binding))) {
    throw SyntaxError{argument.position, "to count a value, write: count(a == 0)"};
  }
  Expr term = counts_text ? occurrences(binding.at(argument.text), call.operands[1])
                          : resolve(argument, binding);
  if (call.text == "count" && !counts_text && !is_condition(term)) {
    throw SyntaxError{argument.position, "count needs a comparison, as in: count(a == 0)"};
  }
  const int scope = scope_of(term);
  if (counts_text && (scope == 0 || call.widenings < 0)) {
    return term;
  }
  if (counts_text && counts_tests(format_, format_.scopes[scope]) && call.widenings <= 1) {
    if (call.widenings == 0) {
      format_.ambiguity = {call.position,
                           fmt::format("write count(each {0}, ...) for every test by itself, or "
                                       "count(all {0}, ...) for all tests together",
                                       argument.text)};
    }
    return total(Op::add, std::move(term), scope, 0, call.position);
  }
  const Op extreme = call.text == "min" ? Op::least : Op::greatest;
  const Op op = call.text == "min" || call.text == "max" ? extreme : Op::add;
  return total(op, std::move(term), scope, home_of(call, scope), call.position);
}

Expr Resolver::earlier_sum(const Expr& call, Expr term) {
  const int scope = scope_of(term);
  bool has_total = false;
  term.for_each_variable(
      [&](int part) { has_total |= format_.variables[part].kind == Variable::Kind::total; });
  if ((call.text != "sum" && call.text != "count") || call.operands.size() > 1 || scope == 0 ||
      has_total) {
    throw SyntaxError{call.position,
                      "write count(earlier x) or sum(earlier x), with x from an array or a repeat"};
  }
  if (call.text == "count" && !is_condition(term)) {
    term = binary(Op::equal, term, term);
  }
  Expr value = Expr::of(format_.add_variable({"the " + call.text + " so far", Variable::Kind::total,
                                              scope, call.position, term.decimals}));
  value.decimals = term.decimals;
  format_.earlier_sums.push_back({value.variable, Op::add, scope, std::move(term)});
  return value;
}

Expr Resolver::occurrences(int text, const Expr& needle) {
  if (needle.op != Op::text || needle.text.empty()) {
    throw SyntaxError{needle.position, "expected the text to count, in quotes"};
  }
  for (int index = 0; index < std::ssize(format_.variables); ++index) {
    if (format_.variables[index].source == text && format_.variables[index].needle == needle.text) {
      return Expr::of(index);
    }
  }
  const Variable& whole = format_.variables[text];
  Expr count = Expr::of(
      format_.add_variable({.name = fmt::format("count({}, \"{}\")", whole.name, needle.text),
                            .kind = Variable::Kind::occurrences,
                            .scope = whole.scope,
                            .position = whole.position,
                            .source = text,
                            .needle = needle.text,
                            .selector = whole.selector,
                            .alternatives = whole.alternatives}));
  add_rule(binary(Op::less_equal, Expr::constant(0), count), "", needle.position);
  add_rule(binary(Op::less_equal, count, Expr::of(text)), "", needle.position);
  return count;
}

Expr Resolver::total(Op op, Expr term, int scope, int home, std::size_t position) {
  Expr value{.op = Op::variable, .decimals = term.decimals, .position = position};
  for (const Total& known : format_.totals) {
    if (known.op == op && known.scope == scope && format_.variables[known.variable].scope == home &&
        is_same(known.term, term)) {
      value.variable = known.variable;
      return value;
    }
  }
  const char* const name = op == Op::least ? "the minimum" : "the maximum";
  const bool is_count =
      is_condition(term) || (term.variable != none &&
                             format_.variables[term.variable].kind == Variable::Kind::occurrences);
  const char* const sum_name = is_count ? "the count" : "the sum";
  value.variable = format_.add_variable(
      {op == Op::add ? sum_name : name, Variable::Kind::total, home, position, term.decimals});
  format_.totals.push_back({value.variable, op, scope, std::move(term)});
  return value;
}

bool Resolver::is_known_at(int variable, int scope, std::size_t position) const {
  const Variable& used = format_.variables[variable];
  if (!format_.encloses(used.scope, scope)) {
    return false;
  }
  if (used.kind != Variable::Kind::total) {
    return used.position < position || used.kind == Variable::Kind::row_count;
  }
  if (std::ranges::count(format_.earlier_sums, variable, &Total::variable) > 0) {
    return false;
  }
  const Total& sum = *std::ranges::find(format_.totals, variable, &Total::variable);
  int outermost = sum.scope;
  while (format_.scopes[outermost].parent != used.scope) {
    outermost = format_.scopes[outermost].parent;
  }
  bool is_known = !format_.encloses(outermost, scope);
  sum.term.for_each_variable([&](int part) { is_known &= is_known_at(part, sum.scope, position); });
  return is_known;
}

}  // namespace refute::format
