#include "statement/formula.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.h"

namespace refute::statement {

bool Symbol::is_relation() const {
  return is("<") || is("<=") || is(">") || is(">=") || is("==") || is("!=") || is("in") ||
         is("=>") || is("≡");
}

int Symbol::depth_change() const {
  return (is("(") || is("{") || is("[") ? 1 : 0) - (is(")") || is("}") || is("]") ? 1 : 0);
}

std::string spelled(std::span<const Symbol> formula) {
  std::string text;
  const Symbol* previous = nullptr;
  for (const Symbol& symbol : formula) {
    const bool are_words = previous != nullptr &&
                           (previous->kind != Symbol::Kind::sign || previous->is("sum")) &&
                           symbol.kind != Symbol::Kind::sign &&
                           !(previous->kind == Symbol::Kind::number && symbol.is_name());
    const bool is_spaced = symbol.is_relation() || symbol.is("or") || symbol.is("and");
    text += (are_words || is_spaced) && !text.empty() ? " " : "";
    text += symbol.kind == Symbol::Kind::literal ? '"' + symbol.text + '"' : symbol.text;
    if (!symbol.subscripts.empty()) {
      const std::string subscripts = replaced(spelled(joined(symbol.subscripts, ",")), " ", "");
      text += subscripts.size() == 1 ? "_" + subscripts : "_{" + subscripts + "}";
    }
    text += is_spaced || symbol.is(",") || symbol.is(";") ? " " : "";
    previous = &symbol;
  }
  return text;
}

std::string spelled_without_subscripts(Formula formula) {
  for (Symbol& symbol : formula) {
    symbol.subscripts.clear();
  }
  return spelled(formula);
}

bool has_relation(std::span<const Symbol> formula) {
  return std::ranges::any_of(formula, &Symbol::is_relation);
}

bool is_dots(const Formula& formula) {
  return formula.size() == 1 && formula[0].kind == Symbol::Kind::dots;
}

std::optional<int> small_number(const Formula& formula) {
  const std::string text = spelled(formula);
  return text.size() < 9 ? parse_number<int>(text) : std::nullopt;
}

Formula number_formula(int value) {
  return read_formula(std::to_string(value));
}

Formula operator+(Formula front, const Formula& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

Formula call(std::string_view start, const Formula& argument) {
  return read_formula(start) + argument + read_formula(")");
}

std::vector<Formula> split(const Formula& formula, std::string_view sign) {
  std::vector<Formula> parts(1);
  int depth = 0;
  for (const Symbol& symbol : formula) {
    depth += symbol.depth_change();
    if (depth == 0 && symbol.is(sign)) {
      parts.emplace_back();
    } else {
      parts.back().push_back(symbol);
    }
  }
  return parts;
}

Formula joined(const std::vector<Formula>& parts, std::string_view sign) {
  Formula whole;
  for (const Formula& part : parts) {
    if (&part != parts.data()) {
      whole.push_back({.text = std::string(sign)});
    }
    whole.insert(whole.end(), part.begin(), part.end());
  }
  return whole;
}

Formula in_parentheses(const Formula& inner) {
  return inner.size() == 1 ? inner : Formula{{.text = "("}} + inner + Formula{{.text = ")"}};
}

Formula unbracketed(const Formula& formula) {
  int depth = 0;
  const auto close = std::ranges::find_if(
      formula, [&](const Symbol& symbol) { return (depth += symbol.depth_change()) == 0; });
  return formula.size() > 2 && close == formula.end() - 1 ? Formula(formula.begin() + 1, close)
                                                          : formula;
}

Formula plus(Formula formula, int number) {
  if (const std::optional<int> value = small_number(formula)) {
    return number_formula(*value + number);
  }
  if (formula.size() > 2 && (formula.end()[-2].is("+") || formula.end()[-2].is("-"))) {
    if (const std::optional<int> last = small_number({formula.back()})) {
      number += formula.end()[-2].is("+") ? *last : -*last;
      formula.resize(formula.size() - 2);
    }
  }
  return number == 0 ? formula
                     : formula + read_formula(number > 0 ? "+" : "") + number_formula(number);
}

Formula IndexRange::count() const {
  const std::optional<int> start = small_number(first);
  return start ? plus(last, 1 - *start) : last + read_formula("-(") + first + read_formula(")+1");
}

std::optional<Run> find_run(const std::vector<Formula>& list) {
  const auto dots = std::ranges::find_if(list, is_dots);
  if (dots == list.begin() || list.end() - dots < 2) {
    return std::nullopt;
  }
  const std::string shape = spelled_without_subscripts(dots[-1]);
  const auto differs = [&](const Formula& member) {
    return spelled_without_subscripts(member) != shape;
  };
  const auto first = std::find_if(std::reverse_iterator(dots), list.rend(), differs).base();
  const auto end = std::find_if(dots + 1, list.end(), differs);
  if (end == dots + 1) {
    return std::nullopt;
  }
  Run run{static_cast<std::size_t>(first - list.begin()),
          static_cast<std::size_t>(end - list.begin()), *first};
  const Formula& last = end[-1];
  for (std::size_t place = 0; place < std::min(last.size(), run.member.size()); ++place) {
    std::vector<Formula>& subscripts = run.member[place].subscripts;
    for (std::size_t axis = 0; axis < std::min(subscripts.size(), last[place].subscripts.size());
         ++axis) {
      if (const Formula& index = last[place].subscripts[axis];
          spelled(index) != spelled(subscripts[axis])) {
        const bool has_i =
            std::ranges::any_of(subscripts, [](const Formula& one) { return spelled(one) == "i"; });
        run.indices = {std::exchange(subscripts[axis], read_formula(has_i ? "j" : "i")), index};
      }
    }
  }
  return run.indices.first.empty() ? std::nullopt : std::optional(run);
}

}  // namespace refute::statement
