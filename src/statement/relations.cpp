#include "statement/relations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.h"

namespace refute::statement {
namespace {

using Subscripts = Names::Subscripts;

bool has_sign(const Formula& formula, std::string_view sign) {
  return std::ranges::any_of(formula, [&](const Symbol& symbol) { return symbol.is(sign); });
}

// As x, |x| and the dots in a list are.
bool is_listable(const Formula& member) {
  const bool has_bars = member.size() == 3 && member[0].is("|") && member[2].is("|");
  return is_dots(member) || (!member.empty() && member[0].is("sum")) ||
         ((member.size() == 1 || has_bars) && member[has_bars ? 1 : 0].is_name());
}

// Whether the comma between a chain and the next one's first side is one within a list.
bool continues_list(const Chain& chain, const Chain& next) {
  if (chain.relations.empty()) {
    return true;
  }
  const Formula& member = next.sides.front();
  const std::vector<Formula> listed = split(chain.sides.back(), ",");
  const auto has_member = [&](const Formula& side) {
    return std::ranges::count(split(side, ","), spelled(member), spelled) > 0;
  };
  if (!is_listable(listed.back()) || !is_listable(member) ||
      std::ranges::any_of(chain.sides, has_member)) {
    return false;
  }
  if (next.relations.empty()) {
    return true;
  }
  const auto ascends = [](const Symbol& sign) { return sign.is("<") || sign.is("<="); };
  const bool is_first_link = chain.relations.size() == 1;
  const bool ends_in_number = std::ranges::none_of(next.sides.back(), &Symbol::is_name);
  const bool starts_with_element = !chain.sides[0].empty() && !chain.sides[0][0].subscripts.empty();
  return ascends(chain.relations.back()) && ascends(next.relations.front()) &&
         (is_first_link ? !starts_with_element : ends_in_number && next.relations.size() == 1);
}

std::vector<Formula> members_without_dots(std::vector<Formula> members) {
  while (const std::optional<Run> run = find_run(members)) {
    members.erase(members.begin() + static_cast<int>(run->first) + 1,
                  members.begin() + static_cast<int>(run->end));
    members[run->first] = run->member;
  }
  return members;
}

// TeX needs no parentheses after a sum's sign, or after max_i.
Formula with_totals_closed(const Formula& side) {
  const auto total = std::ranges::adjacent_find(side, [](const Symbol& one, const Symbol& next) {
    return (one.is("sum") || one.is("max") || one.is("min")) && next.depth_change() != 1;
  });
  return total == side.end() ? side
                             : Formula(side.begin(), total + 1) + read_formula("(") +
                                   with_totals_closed({total + 1, side.end()}) + read_formula(")");
}

// `a != c or b != d` as `(a, b) != (c, d)`. Any other ways give a chain without a relation.
Chain as_tuples(const std::vector<Formula>& ways) {
  std::array<std::vector<Formula>, 2> members;
  for (const Formula& way : ways) {
    const Chain chain(way);
    if (chain.relations.size() != 1 || !chain.relations[0].is("!=")) {
      return Chain({});
    }
    members[0].push_back(chain.sides[0]);
    members[1].push_back(chain.sides[1]);
  }
  return Chain(read_formula("(") + joined(members[0], ",") + read_formula(") != (") +
               joined(members[1], ",") + read_formula(")"));
}

// Writes `a ≡ b (mod m)` as an equation.
Chain without_congruence(Chain chain) {
  if (const std::vector<Formula> parts = split(chain.sides.back(), "%");
      parts.size() == 2 && !chain.relations.empty() && chain.relations[0].is("≡")) {
    chain.sides.back() = parts[0];
    for (Formula& side : chain.sides) {
      side = in_parentheses(side) + read_formula("%") + in_parentheses(parts[1]);
    }
    chain.relations = substituted(chain.relations, "≡", read_formula("="));
  }
  return chain;
}

class Translator {
 public:
  explicit Translator(Names& names) : names_(names) {}

  Words clause(const Formula& formula) {
    if (const std::vector<Formula> sides = split(formula, "=>"); sides.size() == 2) {
      return implication(sides[0], sides[1]);
    }
    if (std::vector<Formula> ways = split(formula, "or"); ways.size() > 1) {
      if (const Chain first(ways[0]);
          ways.size() == 2 && !has_relation(ways[1]) && first.sides.size() == 2) {
        return clause(first.sides[0] + read_formula("=") + first.sides[1] + read_formula(",") +
                      ways[1]);
      }
      const Words distinct = any_two_differ(as_tuples(ways));
      return distinct.empty() ? for_each_member(formula) : distinct;
    }
    Chain chain = without_congruence(Chain(formula));
    if (is_about_indices(chain)) {
      return {""};
    }
    // p = 0, 1
    if (chain.sides.size() == 2 && chain.relations[0].is("==") &&
        split(chain.sides[1], ",").size() > 1 && split(chain.sides[0], ",").size() == 1) {
      return for_each_member(chain.sides[0] + read_formula(R"(\in \{)") + chain.sides[1] +
                             read_formula(R"(\})"));
    }
    if (std::ranges::any_of(chain.sides, is_dots)) {
      return order(std::move(chain));
    }
    if (Words distinct = any_two_differ(chain); !distinct.empty()) {
      return distinct;
    }
    for (Formula& side : chain.sides) {
      // In "for each i, a_i > 0", the index is no part of the list.
      std::vector<Formula> members = split(without_dots(side), ",");
      if (members.size() > 1 && names_.is_index(members[0])) {
        members.erase(members.begin());
      }
      side = joined(members, ",");
    }
    return rounds_wrongly(chain) ? Words{} : for_each_member(chain.whole());
  }

 private:
  // As `1 <= i < j <= n`, `i != j` and `i = 1, 2, ..., n` are.
  bool is_about_indices(const Chain& chain) const {
    const auto is_indices = [&](const Formula& side) {
      return std::ranges::all_of(split(side, ","), [&](const Formula& one) {
        return names_.is_index(one) &&
               (contains("ijkq", one[0].text) || has_sign(chain.relations, "!="));
      });
    };
    const auto has_element = [](const Formula& side) {
      return std::ranges::any_of(side, [](const Symbol& one) { return !one.subscripts.empty(); });
    };
    const auto count = std::ranges::count_if(chain.sides, is_indices);
    const bool is_listing = chain.sides.size() == 2 &&
                            std::ranges::any_of(split(unbracketed(chain.sides[1]), ","), is_dots);
    return count > 0 && (count > 1 || is_listing || chain.sides.size() > 2) &&
           !has_element(chain.sides.front()) &&
           (chain.sides.size() < 3 || is_indices(chain.sides[1])) &&
           (is_listing || !has_sign(chain.relations, "=="));
  }

  // The format's division rounds down, which would let too small a value pass a lower bound.
  static bool rounds_wrongly(const Chain& chain) {
    for (std::size_t index = 0; index < chain.relations.size(); ++index) {
      const Symbol& sign = chain.relations[index];
      const Formula& lesser = chain.sides[sign.is(">=") ? index + 1 : index];
      if ((sign.is("<=") || sign.is(">=")) && has_sign(lesser, "/") && !has_sign(lesser, "floor")) {
        return true;
      }
    }
    return false;
  }

  Words implication(const Formula& condition, const Formula& result) {
    static const std::map<std::string, std::string> opposites{
        {"<", ">="}, {"<=", ">"}, {">", "<="}, {">=", "<"}, {"==", "!="}, {"!=", "=="}};
    std::vector<Formula> ways_out;
    for (const Formula& part : clauses_of(condition)) {
      Chain chain(part);
      if (is_about_indices(chain)) {
        continue;
      }
      if (chain.relations.size() != 1 || !opposites.contains(chain.relations[0].text)) {
        return {};
      }
      chain.relations[0].text = opposites.at(chain.relations[0].text);
      ways_out.push_back(chain.whole());
    }
    Words rules;
    for (const Formula& part : clauses_of(result)) {
      const Words spellings = ways_out.empty()
                                  ? clause(part)
                                  : plain(joined(ways_out, "or") + read_formula("or") + part);
      if (spellings.empty() || clauses_of(result).size() == 1) {
        // The diagonal of a matrix may be an exception.
        const auto off_diagonal =
            spelled(condition) == "i != j" ? names_.text_of(part, Subscripts::kept) : std::nullopt;
        return off_diagonal && !spellings.empty() ? spellings + Words{"i == j or " + *off_diagonal}
                                                  : spellings;
      }
      rules.push_back(spellings[0]);
    }
    return {lines_of(rules)};
  }

  // 1 <= a_1 < a_2 < ... < a_n <= 9
  Words order(Chain chain) {
    static const std::map<std::string, std::string> properties{
        {"<", "increasing"}, {"<=", "sorted"}, {">", "decreasing"}, {">=", "nonincreasing"}};
    const std::optional<Run> run = find_run(chain.sides);
    const auto name = run ? names_.text_of(run->member, Subscripts::dropped) : std::nullopt;
    if (!run || !name || !properties.contains(chain.relations[run->first].text)) {
      return {};
    }
    Words rules{fmt::format("{}({})", properties.at(chain.relations[run->first].text), *name)};
    const Symbol weak{.text = chain.relations[run->first].text.substr(0, 1) + "="};
    for (const std::size_t link : {run->first - 1, run->end - 1}) {
      if (link < chain.relations.size() && chain.relations[link].is("==")) {
        const Words end = plain(chain.sides[link] + read_formula("=") + chain.sides[link + 1]);
        rules.push_back(end.empty() ? "?" : end[0]);
        chain.relations[link] = weak;
      }
    }
    const auto first = static_cast<int>(run->first);
    const auto end = static_cast<int>(run->end);
    chain.sides.erase(chain.sides.begin() + first + 1, chain.sides.begin() + end);
    chain.relations.erase(chain.relations.begin() + first, chain.relations.begin() + end - 1);
    chain.sides[first] = run->member;
    if (!chain.relations.empty()) {
      const Words bounds = clause(chain.whole());
      if (bounds.empty()) {
        return {};
      }
      rules.insert(rules.begin(), bounds[0]);
    }
    return {lines_of(rules)};
  }

  // a_i != a_j, also of pairs, and of the two ends of an edge in either order.
  Words any_two_differ(const Chain& chain) {
    if (chain.sides.size() != 2 || !(chain.relations[0].is("!=") || chain.relations[0].is("<"))) {
      return {};
    }
    std::array<Words, 2> columns;
    std::array<std::set<std::string>, 2> indices;
    for (const int side : {0, 1}) {
      for (const Formula& member : split(unbracketed(chain.sides[side]), ",")) {
        const auto is_letter = [&](const Formula& one) {
          return is_lone_letter(one) ||
                 names_.is_index(read_formula(spelled_without_subscripts(one)));
        };
        if (member.size() != 1 || member[0].subscripts.empty() ||
            !std::ranges::all_of(member[0].subscripts, is_letter)) {
          return {};
        }
        columns.at(side).push_back(names_.text_of(member, Subscripts::dropped).value_or("?"));
        indices.at(side).insert(spelled(joined(member[0].subscripts, ",")));
      }
    }
    if (indices[0] == indices[1] || !std::ranges::is_permutation(columns[0], columns[1])) {
      return {};
    }
    const std::string list = fmt::to_string(fmt::join(columns[0], ", "));
    if (chain.relations[0].is("<")) {
      return {fmt::format("increasing({})", list)};
    }
    if (columns[0] != columns[1] || chain.sides[0][0].is("{")) {
      return {fmt::format("simple({})", list)};
    }
    const bool is_matrix = contains(*indices[0].begin(), ",");
    return {fmt::format("distinct({}{})", is_matrix ? "all " : "", list)};
  }

  // A rule about x_i holds for each of x_1 and x_2.
  Words for_each_member(const Formula& formula) {
    std::size_t count = 0;
    for (const Symbol& symbol : formula) {
      count = std::max(count, names_.family_of(symbol).size());
    }
    Words rules;
    for (std::size_t index = 0; index < count; ++index) {
      Formula copy = formula;
      for (Symbol& symbol : copy) {
        const std::vector<Symbol> family = names_.family_of(symbol);
        symbol = family.empty() ? symbol : family[index % family.size()];
      }
      const Words spellings = plain(copy);
      if (spellings.empty()) {
        return {};
      }
      rules.push_back(spellings[0]);
    }
    return count == 0 ? plain(formula) : Words{lines_of(rules)};
  }

  // True if each subscript only means "every element", so that the rule reads better without.
  bool has_only_running_subscripts(const Formula& formula) const {
    std::set<std::string> patterns;
    int sides_with_any = 0;
    for (const Formula& side : Chain(formula).sides) {
      bool has_any = false;
      for (const Symbol& symbol : side) {
        const std::vector<Formula> subscripts = names_.find(symbol).subscripts;
        if (names_.picks_element({symbol})) {
          return false;
        }
        has_any |= !subscripts.empty();
        patterns.insert(spelled(joined(subscripts, ",")));
      }
      sides_with_any += has_any ? 1 : 0;
    }
    return sides_with_any < 2 || std::ranges::all_of(patterns, [&](const std::string& one) {
             return patterns.rbegin()->starts_with(one);
           });
  }

  Words plain(const Formula& formula) {
    const auto dropped = has_only_running_subscripts(formula)
                             ? names_.text_of(formula, Subscripts::dropped)
                             : std::nullopt;
    // Arrays on different lines are paired by their subscripts.
    std::set<int> lines;
    for (const Symbol& symbol : formula) {
      if (const Value* const value = names_.find(symbol).value;
          value != nullptr && value->is_many()) {
        lines.insert(value->line);
      }
    }
    const auto kept =
        !dropped || lines.size() > 1 ? names_.text_of(formula, Subscripts::kept) : std::nullopt;
    return (dropped ? Words{*dropped} : Words{}) + (kept ? Words{*kept} : Words{});
  }

  Names& names_;
};

}  // namespace

Chain::Chain(const Formula& clause) : sides(1) {
  int depth = 0;
  for (const Symbol& symbol : clause) {
    depth += symbol.depth_change();
    if (depth == 0 && symbol.is_relation()) {
      relations.push_back(symbol);
      sides.emplace_back();
    } else {
      sides.back().push_back(symbol);
    }
  }
}

Formula Chain::whole() const {
  Formula formula = sides[0];
  for (std::size_t index = 0; index < relations.size(); ++index) {
    formula = std::move(formula) + Formula{relations[index]} + sides[index + 1];
  }
  return formula;
}

std::vector<Formula> clauses_of(const Formula& formula) {
  if (split(formula, "=>").size() > 1) {
    return {formula};
  }
  std::vector<Formula> clauses;
  for (const Formula& part : split(substituted(formula, "and", read_formula(";")), ";")) {
    const std::size_t first = clauses.size();
    for (const Formula& item : split(part, ",")) {
      const bool lists_numbers = !has_relation(item) && (is_dots(item) || !is_listable(item));
      if (clauses.size() > first &&
          (lists_numbers || continues_list(Chain(clauses.back()), Chain(item)))) {
        clauses.back() = joined({clauses.back(), item}, ",");
      } else if (!item.empty()) {
        clauses.push_back(item);
      }
    }
  }
  return clauses;
}

Formula without_dots(const Formula& list) {
  const Formula inner = unbracketed(list);
  if (const std::vector<Formula> members = split(inner, ","); find_run(members)) {
    return joined(members_without_dots(members), ",");
  }
  if (const std::vector<Formula> terms = members_without_dots(split(list, "+"));
      terms.size() == 1 && has_sign(list, "+") && split(list, "+").size() > 1) {
    return read_formula("sum(") + terms[0] + read_formula(")");
  }
  std::vector<Formula> members = split(list, ",");
  std::ranges::transform(members, members.begin(), with_totals_closed);
  return joined(members, ",");
}

std::string lines_of(const Words& rules) {
  return fmt::to_string(fmt::join(rules, "\n"));
}

Words spellings_of(const Formula& clause, Names& names) {
  return Translator(names).clause(clause);
}

}  // namespace refute::statement
