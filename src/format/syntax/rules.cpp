#include <fmt/format.h>

#include <span>

#include "base/errors.h"
#include "base/text.h"
#include "format/syntax/expressions.h"
#include "format/syntax/layout.h"
#include "format/syntax/resolver.h"
#include "format/syntax/subscripts.h"

namespace refute::format {
namespace {

void split_conjunction(const Expr& condition, const Rule& whole, std::vector<Rule>& parts) {
  if (condition.op != Op::both) {
    parts.push_back({condition, whole.source, whole.position});
    return;
  }
  for (const Expr& operand : condition.operands) {
    split_conjunction(operand, whole, parts);
  }
}

bool allows_space(const Pattern& pattern) {
  return contains(pattern.symbols, " ") || std::ranges::any_of(pattern.parts, allows_space);
}

// `end` is Op::least for the shortest match, and Op::greatest for the longest.
Expr match_length(const Pattern& pattern, Op end) {
  if (pattern.kind == Pattern::Kind::symbol) {
    return Expr::constant(1);
  }
  if (pattern.kind == Pattern::Kind::repeat) {
    const Expr& count = end == Op::least ? pattern.fewest : pattern.most;
    const Pattern& part = pattern.parts[0];
    return part.kind == Pattern::Kind::symbol
               ? count
               : folded(Op::multiply, count, match_length(part, end));
  }
  std::optional<Expr> length;
  for (const Pattern& part : pattern.parts) {
    const Op op = pattern.kind == Pattern::Kind::sequence ? Op::add : end;
    length = length ? folded(op, *length, match_length(part, end)) : match_length(part, end);
  }
  return length.value_or(Expr::constant(0));
}

// As written in 0.5, -1.0 or 1e-3, but not in 1.5e9.
bool has_fraction(const Expr& literal) {
  if (literal.op == Op::subtract) {
    return literal.operands[0].op == Op::number && has_fraction(literal.operands[1]);
  }
  return literal.op == Op::number &&
         (literal.decimals > 0 || (contains(literal.text, ".") && !contains(literal.text, "e")));
}

bool is_single_symbol(const Pattern& pattern) {
  return pattern.kind == Pattern::Kind::sequence && pattern.parts.size() == 1 &&
         pattern.parts[0].kind == Pattern::Kind::symbol;
}

// A rule from a statement can be valid here and mean something else, which would make illegal
// inputs look legal. Throws SyntaxError for such a rule, and says what to write instead.
class MisreadingCheck {
 public:
  MisreadingCheck(const Format& format, const Binding& binding)
      : format_(format), binding_(binding) {}

  void visit(const Expr& written) {
    if (written.op == Op::call && (written.text == "|" || written.text == "len")) {
      check_length(written);
    } else if (is_condition(written)) {
      check_fractions(written);
    }
    for (const Expr& operand : written.operands) {
      visit(operand);
    }
  }

 private:
  // Null unless it is a name.
  const Variable* variable_of(const Expr& written) const {
    return written.op == Op::name ? &format_.variables[binding_.at(written.text)] : nullptr;
  }

  void check_length(const Expr& call) const {
    const Variable* const text = variable_of(call.operands[0]);
    if (text == nullptr) {
      return;
    }
    if (text->pattern && is_single_symbol(*text->pattern)) {
      throw SyntaxError{
          call.position,
          fmt::format("the pattern of {} is one character; put + after it to repeat it",
                      text->name)};
    }
    if (!text->is_text() && call.text == "|" && (text->name == "s" || text->name == "S")) {
      throw SyntaxError{
          call.position,
          fmt::format("{0} has no pattern; for a text add one such as `{0} ~ [a-z]+`, "
                      "and for a number write abs({0})",
                      text->name)};
    }
  }

  void check_fractions(const Expr& comparison) const {
    if (std::ranges::none_of(comparison.operands, has_fraction)) {
      return;
    }
    for (const Expr& side : comparison.operands) {
      const bool is_absolute = side.op == Op::call && (side.text == "|" || side.text == "abs");
      const Variable* const number = variable_of(is_absolute ? side.operands[0] : side);
      if (number != nullptr && !number->is_text() && number->decimals == 0) {
        throw SyntaxError{side.position,
                          fmt::format("{0} is an integer, but is compared with a decimal; add a "
                                      "rule such as: decimals({0}) <= 2",
                                      number->name)};
      }
    }
  }

  const Format& format_;
  const Binding& binding_;
};

class RuleResolver {
 public:
  explicit RuleResolver(Format& format) : format_(format), names_(format) {}

  void run(const WrittenRules& written) {
    std::vector<Rule> rules;
    for (const Rule& whole : written.conditions) {
      split_conjunction(whole.condition, whole, rules);
    }
    for (const auto& [name, pattern] : written.patterns) {
      declare_text(name, pattern);
    }
    std::erase_if(rules, [&](const Rule& rule) { return declare(rule.condition); });
    resolve_sizes();
    // A property is resolved last, since it takes its vertices from the other rules.
    std::stable_partition(rules.begin(), rules.end(),
                          [](const Rule& rule) { return !is_property(rule.condition); });
    for (const Rule& rule : rules) {
      place(rule);
    }
  }

 private:
  void declare_text(const Expr& name, const Pattern& pattern) {
    for (const int index : names_.variables_named(name)) {
      Variable& variable = format_.variables[index];
      if (variable.kind != Variable::Kind::number) {
        throw SyntaxError{name.position, name.text + " has a pattern already, or is a counter"};
      }
      if (picks_elements(format_, name)) {
        throw SyntaxError{name.position, "a pattern is for every " + variable.name + " alike"};
      }
      variable.kind = Variable::Kind::text;
      variable.pattern = pattern;
    }
  }

  // False unless the rule gives a variable its type.
  bool declare(const Expr& rule) {
    if (rule.op == Op::member && rule.operands[0].op == Op::name &&
        !picks_elements(format_, rule) &&
        std::ranges::count(rule.operands, Op::text, &Expr::op) > 0) {
      Pattern words{Pattern::Kind::choice};
      for (const Expr& word : std::span(rule.operands).subspan(1)) {
        if (word.op != Op::text) {
          throw SyntaxError{word.position, "put this in quotes, like the others"};
        }
        words.parts.push_back(literal_pattern(word.text));
      }
      declare_text(rule.operands[0], words);
      return true;
    }
    if (rule.operands.empty() || rule.operands[0].op != Op::call ||
        rule.operands[0].text != "decimals") {
      return false;
    }
    const Expr& count = rule.operands.back();
    if ((rule.op != Op::less_equal && rule.op != Op::equal) || count.op != Op::number ||
        count.decimals > 0 || count.number > 18) {
      throw SyntaxError{rule.position,
                        "write decimals(x) <= 3 or decimals(x) == 3, with at most 18"};
    }
    for (const Expr& name : rule.operands[0].operands) {
      for (const int index : names_.variables_named(name)) {
        format_.variables[index].decimals = static_cast<int>(count.number);
        format_.variables[index].pads_decimals = rule.op == Op::equal;
      }
    }
    return true;
  }

  void resolve_sizes() {
    for (int index = 0; index < std::ssize(format_.scopes); ++index) {
      Scope& scope = format_.scopes[index];
      if (index > 0) {
        scope.length = names_.resolve_size(scope.length, scope.parent, scope.position);
        scope.counter_start =
            names_.resolve_size(scope.counter_start, scope.parent, scope.position);
        names_.add_rule(binary(Op::less_equal, Expr::constant(0), scope.length), "",
                        scope.position);
      }
      for (const Step& step : scope.steps) {
        for (const std::vector<Item>& items : step.alternatives) {
          if (step.alternatives.size() == 1 && items.size() == 1 && items[0].variable != none) {
            Variable& alone = format_.variables[items[0].variable];
            alone.fills_line = alone.is_text();
          }
        }
      }
    }
    for (int index = 0; index < std::ssize(format_.variables); ++index) {
      try {
        if (format_.variables[index].is_text()) {
          resolve_text(index);
        }
      } catch (const NeverTogether&) {
        throw SyntaxError{format_.variables[index].position,
                          "its pattern uses a value of another alternative"};
      }
    }
    for (const Scope& scope : format_.scopes) {
      require_unlike_sentinel(scope);
    }
  }

  void resolve_counts(Pattern& pattern, const Variable& text) {
    pattern.fewest = names_.resolve_size(pattern.fewest, text.scope, text.position);
    pattern.most = names_.resolve_size(pattern.most, text.scope, text.position);
    for (Pattern& part : pattern.parts) {
      resolve_counts(part, text);
    }
  }

  void resolve_text(int index) {
    const Variable text = format_.variables[index];
    Pattern pattern = text.pattern.value();
    if (!text.fills_line && allows_space(pattern)) {
      throw SyntaxError{text.position,
                        text.name + " can hold spaces, so it needs a line of its own"};
    }
    resolve_counts(pattern, text);
    const Expr length = Expr::of(index);
    for (const Expr& shortest :
         {Expr::constant(text.fills_line ? 0 : 1), match_length(pattern, Op::least)}) {
      names_.add_rule(binary(Op::less_equal, shortest, length), "", text.position);
    }
    names_.add_rule(binary(Op::less_equal, length, match_length(pattern, Op::greatest)), "",
                    text.position);
    format_.variables[index].pattern = std::move(pattern);
  }

  // A first line of plain numbers must differ from the line that ends the repeat.
  void require_unlike_sentinel(const Scope& scope) {
    if (!scope.sentinel || scope.steps[0].alternatives.size() != 1) {
      return;
    }
    const std::vector<Item>& items = scope.steps[0].alternatives[0];
    const std::vector<std::string_view> words = split_tokens(*scope.sentinel);
    if (words.empty() || words.size() != items.size()) {
      return;
    }
    std::vector<Expr> differences;
    for (std::size_t at = 0; at < words.size(); ++at) {
      const auto value = parse_number<std::int64_t>(words[at]);
      const int variable = items[at].variable;
      if (!value || variable == none || format_.variables[variable].is_text() ||
          format_.variables[variable].decimals > 0) {
        return;
      }
      differences.push_back(binary(Op::not_equal, Expr::of(variable), Expr::constant(*value)));
    }
    names_.add_rule(joined_by(Op::either, std::move(differences)), "", scope.position);
  }

  void place(const Rule& rule) {
    const bool picks = picks_elements(format_, rule.condition);
    if (!picks && place_under_each_binding(rule, &RuleResolver::add_rule)) {
      return;
    }
    if (picks && is_property(rule.condition)) {
      throw SyntaxError{rule.position,
                        "a property is about all the elements; remove the subscript"};
    }
    const Rule parsed{with_parsed_subscripts(format_, rule.condition), rule.source, rule.position};
    if (is_property(rule.condition) ||
        !place_under_each_binding(parsed, &RuleResolver::add_rule_on_elements)) {
      throw SyntaxError{
          rule.position,
          picks ? "a rule cannot compare each element with every other; write distinct(a) or "
                  "sorted(a), or use --legalizer"
                : "these names are never in one block, so the rule would apply nowhere; for a "
                  "whole array use min, max or sum, and to pair up two arrays, a[i] < b[i]"};
    }
  }

  // False if the rule applies nowhere.
  bool place_under_each_binding(const Rule& rule,
                                bool (RuleResolver::*add)(const Rule&, const Binding&)) {
    bool is_placed = false;
    for (const Binding& binding : names_.bindings_of(rule.condition)) {
      MisreadingCheck(format_, binding).visit(rule.condition);
      is_placed |= (this->*add)(rule, binding);
    }
    return is_placed;
  }

  bool add_rule_on_elements(const Rule& rule, const Binding& binding) {
    if (const std::optional<Expr> order = as_order(format_, rule.condition, binding)) {
      return add_rule({*order, rule.source, rule.position}, binding);
    }
    bool is_placed = false;
    for (const Expr& condition : anchored_rules(format_, names_, rule.condition, binding)) {
      is_placed |= add_rule({condition, rule.source, rule.position}, binding);
    }
    return is_placed;
  }

  bool add_rule(const Rule& rule, const Binding& binding) {
    try {
      if (compares_within_row(rule.condition, binding)) {
        add_differences(rule, binding);
      } else if (is_property(rule.condition)) {
        add_property(format_, names_, rule, binding);
      } else {
        add_condition(rule, binding);
      }
      return true;
    } catch (const NeverTogether&) {
      return false;
    }
  }

  // As distinct(each x, y, z) does. Outside any repeat, `each` goes without saying.
  bool compares_within_row(const Expr& call, const Binding& binding) const {
    const auto is_lone = [&](const Expr& name) {
      return name.op == Op::name && format_.variables[binding.at(name.text)].scope == 0;
    };
    return call.op == Op::call && call.text == "distinct" && call.operands.size() > 1 &&
           (call.widenings < 0 || std::ranges::all_of(call.operands, is_lone));
  }

  void add_differences(const Rule& rule, const Binding& binding) {
    const std::vector<Expr>& names = rule.condition.operands;
    for (std::size_t later = 1; later < names.size(); ++later) {
      for (const Expr& earlier : std::span(names).first(later)) {
        add_condition({binary(Op::not_equal, earlier, names[later]), rule.source, rule.position},
                      binding);
      }
    }
  }

  // In `a[n]; x; a < x`, the builder has left the array behind by the time that it picks x.
  void bound_later_value(const Expr& comparison, const Rule& rule) {
    for (const int side : {0, 1}) {
      const int element = comparison.operands[side].variable;
      const int later = comparison.operands[1 - side].variable;
      if (element == none || later == none || !format_.variables[later].is_written()) {
        continue;
      }
      const Variable inner = format_.variables[element];
      const Variable outer = format_.variables[later];
      if (inner.scope != outer.scope && outer.position > inner.position &&
          format_.encloses(outer.scope, inner.scope)) {
        Expr bound = comparison;
        bound.operands[side] =
            names_.total(side == 0 ? Op::greatest : Op::least, bound.operands[side], inner.scope,
                         outer.scope, rule.position);
        names_.add_rule(std::move(bound), rule.source, rule.position);
      }
    }
  }

  void add_condition(const Rule& rule, const Binding& binding) {
    if (rule.condition.op == Op::call && rule.condition.text != "prime") {
      throw SyntaxError{rule.position,
                        unknown_name("property", rule.condition.text, property_names()).what()};
    }
    Expr condition = names_.resolve(rule.condition, binding);
    if (!is_condition(condition)) {
      throw SyntaxError{rule.position, "this is no rule; compare it with something"};
    }
    // As two plain bounds, |x| <= c is quicker to keep to.
    if (condition.op <= Op::less_equal && condition.operands[0].op == Op::absolute) {
      condition.operands[0] = Expr(condition.operands[0].operands[0]);
      const Expr negated = folded(Op::subtract, Expr::constant(0), condition.operands[1]);
      names_.add_rule(binary(condition.op, negated, condition.operands[0]), rule.source,
                      rule.position);
    }
    names_.add_rule(condition, rule.source, rule.position);
    if (condition.op <= Op::less_equal && format_.version > 1) {
      bound_later_value(condition, rule);
    }
  }

  Format& format_;
  Resolver names_;
};

}  // namespace

void resolve_rules(Format& format, const WrittenRules& written) {
  RuleResolver(format).run(written);
}

}  // namespace refute::format
