#include "format/syntax/subscripts.h"

#include <cctype>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "base/text.h"
#include "format/syntax/expressions.h"

namespace refute::format {
namespace {

// "i,j" for a_{i,j}.
std::string subscripts_of(const Format& format, const std::string& name) {
  const std::size_t declared = declared_part(format, name).size();
  std::string text = declared == 0 ? "" : name.substr(std::min(declared + 1, name.size()));
  std::erase_if(text, [](char symbol) { return contains("{} ", {&symbol, 1}); });
  return text == "ij" ? "i,j" : text;
}

// A letter that names a value, as n does in a_n, picks one element.
bool is_index_letter(const Format& format, std::string_view text) {
  return text == "i" || text == "j" ||
         (text.size() == 1 && std::isalpha(static_cast<unsigned char>(text[0])) != 0 &&
          std::ranges::none_of(format.variables, [&](const Variable& variable) {
            return lower_case(variable.name) == lower_case(text);
          }));
}

class SubscriptParser {
 public:
  explicit SubscriptParser(const Format& format) : format_(format) {}

  Expr run(Expr rule) {
    parse_subscripts(rule, false);
    mark_bare_letters(rule);
    return rule;
  }

 private:
  void parse_subscripts(Expr& expr, bool is_subscript) {
    if (expr.op == Op::name && is_subscript && is_index_letter(format_, expr.text)) {
      expr.op = Op::index_letter;
      letters_.insert(expr.text);
    } else if (expr.op == Op::name && !subscripts_of(format_, expr.text).empty()) {
      expr.operands = subscript_list(expr);
      expr.text = std::string(declared_part(format_, expr.text));
      is_subscript = true;
    }
    for (Expr& operand : expr.operands) {
      operand.position = is_subscript ? expr.position : operand.position;
      parse_subscripts(operand, is_subscript);
    }
  }

  std::vector<Expr> subscript_list(const Expr& name) const {
    try {
      // The spaces keep 1,100 from being one number.
      const std::string text = replaced(subscripts_of(format_, name.text), ",", " , ");
      TokenReader tokens(tokens_of(text));
      std::vector<Expr> list;
      do {
        list.push_back(parse_value(tokens));
      } while (tokens.take_if(","));
      if (tokens.peek().kind != Token::Kind::end) {
        tokens.fail_expecting("the end of the subscript");
      }
      return list;
    } catch (const SyntaxError& error) {
      throw SyntaxError{name.position, error.message};
    }
  }

  // As the second i in `p[i] < i`.
  void mark_bare_letters(Expr& expr) const {
    const auto is_value = [&](const Variable& variable) {
      return variable.is_written() && variable.name == expr.text;
    };
    if (expr.op == Op::name && letters_.contains(expr.text) &&
        std::ranges::none_of(format_.variables, is_value)) {
      expr.op = Op::index_letter;
    }
    for (Expr& operand : expr.operands) {
      mark_bare_letters(operand);
    }
  }

  const Format& format_;
  std::set<std::string> letters_;
};

struct ShiftedLetter {
  std::string letter;
  Wide shift = 0;
};

// As i, i+1 and i-2 are.
std::optional<ShiftedLetter> as_shifted_letter(const Expr& subscript) {
  if (subscript.op == Op::index_letter) {
    return ShiftedLetter{subscript.text};
  }
  if ((subscript.op != Op::add && subscript.op != Op::subtract) ||
      subscript.operands[0].op != Op::index_letter || subscript.operands[1].op != Op::number) {
    return std::nullopt;
  }
  const Wide shift = subscript.operands[1].number;
  return ShiftedLetter{subscript.operands[0].text, subscript.op == Op::add ? shift : -shift};
}

bool is_aggregate(const Expr& expr) {
  return expr.op == Op::call &&
         (expr.text == "sum" || expr.text == "count" ||
          ((expr.text == "min" || expr.text == "max") && expr.operands.size() == 1));
}

// Restates a rule for the rows of one of its elements.
class Anchoring {
 public:
  // Without an anchor, every element is looked up.
  Anchoring(const Format& format, Resolver& names, const Binding& binding, const Expr* anchor)
      : format_(format), names_(names), binding_(binding), anchor_(anchor) {}

  std::optional<Expr> run(const Expr& rule) {
    std::vector<Expr> alternatives;  // The rule is for some other row, or it holds.
    const std::vector<int> levels = anchor_ == nullptr ? std::vector<int>{} : levels_of(*anchor_);
    const bool runs_along_text =
        anchor_ != nullptr && picks_character(*anchor_) && anchor_->has(Op::index_letter);
    for (std::size_t index = 0; index < levels.size() + (runs_along_text ? 1 : 0); ++index) {
      const Expr counter =
          index < levels.size() ? Expr::of(names_.counter_of(levels[index])) : Expr{Op::place};
      const Expr& subscript = anchor_->operands[index];
      const std::optional<ShiftedLetter> free = as_shifted_letter(subscript);
      if (free && !letters_.contains(free->letter)) {
        letters_[free->letter] =
            free->shift == 0 ? counter : binary(Op::subtract, counter, Expr::constant(free->shift));
      } else {
        alternatives.push_back(binary(Op::not_equal, counter, subscript));
      }
    }
    alternatives.push_back(rule);
    Expr whole = restated(joined_by(Op::either, std::move(alternatives)));
    if (runs_along_text) {
      whole = binary(Op::every_place, Expr::of(binding_.at(anchor_->text)), std::move(whole));
    }
    return is_possible_ ? std::optional(std::move(whole)) : std::nullopt;
  }

 private:
  const Variable& variable_of(const Expr& name) const {
    return format_.variables[binding_.at(name.text)];
  }

  bool picks_character(const Expr& name) const {
    const std::optional<Pattern>& pattern = variable_of(name).pattern;
    const bool is_word =
        pattern && pattern->kind == Pattern::Kind::sequence &&
        (pattern->parts.size() != 1 || pattern->parts[0].kind != Pattern::Kind::symbol);
    // In a list of words, s[i] is one of the words.
    const int scope = variable_of(name).scope;
    const bool is_listed = scope != 0 && !counts_tests(format_, format_.scopes[scope]);
    return is_word && !name.operands.empty() &&
           (name.operands.size() > 1 || !is_listed || !name.operands[0].has(Op::index_letter));
  }

  // The scopes that its subscripts count in, the outermost first.
  std::vector<int> levels_of(const Expr& name) const {
    std::vector<int> levels;
    int scope = variable_of(name).scope;
    for (auto left = std::ssize(name.operands) - (picks_character(name) ? 1 : 0); left > 0;
         --left) {
      if (scope == 0) {
        throw SyntaxError{name.position,
                          name.text + " has more subscripts than the layout gives it"};
      }
      levels.insert(levels.begin(), std::exchange(scope, format_.scopes[scope].parent));
    }
    return levels;
  }

  bool is_in_current_row(const Expr& name) const {
    const std::vector<int> levels = levels_of(name);
    return levels.empty() ||
           (anchor_ != nullptr && levels == levels_of(*anchor_) &&
            std::equal(name.operands.begin(), name.operands.begin() + std::ssize(levels),
                       anchor_->operands.begin(), is_same));
  }

  // True if it is fixed, or runs along with an array or a repeat of the same length.
  bool stays_in_range(const Expr& subscript, int level) const {
    if (subscript.op != Op::index_letter || !letters_.contains(subscript.text)) {
      return !subscript.has(Op::index_letter);
    }
    const int counter = letters_.at(subscript.text).variable;
    if (counter == none) {
      return false;
    }
    const Scope& counted = format_.scopes[format_.variables[counter].scope];
    const Scope& indexed = format_.scopes[level];
    return is_same(counted.length, indexed.length) &&
           is_same(counted.counter_start,
                   indexed.counter == none ? Expr::constant(1) : indexed.counter_start);
  }

  Expr restated_name(Expr name) {
    const bool is_character = picks_character(name);
    const std::vector<int> levels = levels_of(name);
    Expr element{.op = Op::element,
                 .decimals = variable_of(name).decimals,
                 .position = name.position,
                 .column = binding_.at(name.text),
                 .always_exists = true};
    if (!is_in_current_row(name)) {
      is_possible_ = is_possible_ && (is_character || !variable_of(name).is_text());
      for (std::size_t index = 0; index < levels.size(); ++index) {
        element.always_exists &= stays_in_range(name.operands[index], levels[index]);
        element.operands.push_back(restated(name.operands[index]));
      }
    }
    if (is_character) {
      element.operands.push_back(restated(name.operands.back()));
    }
    name.operands.clear();
    return element.operands.empty() ? name : element;
  }

  Expr restated(Expr expr) {
    if (expr.op == Op::index_letter) {
      is_possible_ = is_possible_ && letters_.contains(expr.text);
      return is_possible_ ? letters_.at(expr.text) : expr;
    }
    if (expr.op == Op::name) {
      return restated_name(std::move(expr));
    }
    if (expr.op == Op::call && (expr.text == "len" || expr.text == "|") &&
        expr.operands[0].op == Op::name && picks_character(expr.operands[0]) &&
        expr.has(Op::index_letter)) {
      throw SyntaxError{expr.position, "write a length without subscripts, as in: len(s)"};
    }
    if (is_aggregate(expr) && expr.has(Op::index_letter)) {
      throw SyntaxError{expr.position, "write a total without subscripts, as in: sum(a)"};
    }
    const bool has_character = std::ranges::any_of(expr.operands, [&](const Expr& operand) {
      return operand.op == Op::name && picks_character(operand);
    });
    for (Expr& operand : expr.operands) {
      const bool is_code = has_character && operand.op == Op::text && operand.text.size() == 1;
      operand = is_code ? Expr::constant(static_cast<unsigned char>(operand.text[0]))
                        : restated(std::move(operand));
    }
    return expr;
  }

  const Format& format_;
  Resolver& names_;
  const Binding& binding_;
  const Expr* anchor_;
  std::map<std::string, Expr> letters_;  // Their values in the current row.
  bool is_possible_ = true;
};

}  // namespace

bool picks_elements(const Format& format, const Expr& written) {
  std::set<std::string> subscripts;
  bool has_bare_letter = false;
  written.for_each(Op::name, [&](const Expr& name) {
    subscripts.insert(subscripts_of(format, name.text));
    has_bare_letter |= name.text.size() == 1 && declared_part(format, name.text).empty();
  });
  subscripts.erase("");
  const bool has_any = !subscripts.empty();
  subscripts.erase("i,j");
  return subscripts.size() > 1 || (has_any && has_bare_letter) ||
         (!subscripts.empty() && !is_index_letter(format, *subscripts.begin()));
}

Expr with_parsed_subscripts(const Format& format, const Expr& written) {
  return SubscriptParser(format).run(written);
}

std::optional<Expr> as_order(const Format& format, const Expr& parsed, const Binding& binding) {
  const auto place_of = [&](const Expr& side) {
    const bool is_element = side.op == Op::name && side.operands.size() == 1 &&
                            !format.variables[binding.at(side.text)].is_text();
    return is_element ? as_shifted_letter(side.operands[0]) : std::nullopt;
  };
  if (parsed.op != Op::less && parsed.op != Op::less_equal) {
    return std::nullopt;
  }
  Expr name = parsed.operands[0];
  const auto lesser = place_of(name);
  const auto greater = place_of(parsed.operands[1]);
  if (!lesser || !greater || name.text != parsed.operands[1].text ||
      lesser->letter != greater->letter || magnitude(lesser->shift - greater->shift) != 1) {
    return std::nullopt;
  }
  const bool ascends = lesser->shift < greater->shift;
  const char* const strict = ascends ? "increasing" : "decreasing";
  const char* const loose = ascends ? "sorted" : "nonincreasing";
  name.operands.clear();
  return Expr{.op = Op::call,
              .operands = {name},
              .text = parsed.op == Op::less ? strict : loose,
              .position = parsed.position};
}

std::vector<Expr> anchored_rules(const Format& format, Resolver& names, const Expr& parsed,
                                 const Binding& binding) {
  std::vector<const Expr*> anchors{nullptr};
  parsed.for_each(Op::name, [&](const Expr& name) {
    if (!name.operands.empty()) {
      anchors.push_back(&name);
    }
  });
  std::vector<Expr> rules;
  for (const Expr* const anchor : anchors) {
    const std::optional<Expr> rule = Anchoring(format, names, binding, anchor).run(parsed);
    if (rule && std::ranges::none_of(rules, std::bind_front(is_same, *rule))) {
      rules.push_back(*rule);
    }
  }
  return rules;
}

}  // namespace refute::format
