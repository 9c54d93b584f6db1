#include "statement/texts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text.h"
#include "statement/relations.h"

namespace refute::statement {
namespace {

Alphabet& stated_alphabet(const Value& text, const std::string& sentence, Findings& found) {
  Alphabet& alphabet = found.texts[text.name];
  alphabet.sentence = sentence;
  return alphabet;
}

// |s| = n
bool take_length(const Chain& chain, Names& names, Findings& found) {
  const Formula& side = chain.sides[0];
  const bool is_length =
      (side.size() == 3 && side[0].is("|")) || (side.size() == 4 && side[0].text == "len");
  const Value* const text = is_length ? names.find(side.end()[-2]).value : nullptr;
  if (text == nullptr || text->field.is_array() ||
      (!found.is_text(*text) && (text->is_size || !found.lacks_limit(text)))) {
    return false;
  }
  return chain.relations.size() == 1 && chain.relations[0].is("==") &&
         set_length(*text, chain.sides[1], names, found);
}

// 1 <= n < 10^100
bool take_long_number(const Chain& chain, const std::string& sentence, const Names& names,
                      Findings& found) {
  constexpr int most_digits_in_64_bits = 18;
  static const RE2 power_of_ten(R"(10\^(\d{1,7}))");
  const std::string lowest = spelled(chain.sides[0]);
  int digits = 0;
  if (chain.sides.size() != 3 || (lowest != "0" && lowest != "1") ||
      !RE2::FullMatch(spelled(chain.sides[2]), power_of_ten, &digits) ||
      digits <= most_digits_in_64_bits) {
    return false;
  }
  const std::string top = chain.relations[1].is("<=") ? fmt::format("|10{{{}}}", digits) : "";
  const bool has_zero = lowest == "0" && chain.relations[0].is("<=");
  return std::ranges::all_of(split(chain.sides[1], ","), [&](const Formula& member) {
    const Value* const value = names.value_of(member);
    if (value != nullptr) {
      stated_alphabet(*value, sentence, found).pattern =
          fmt::format("[1-9][0-9]{{0,{}}}{}{}", digits - 1, top, has_zero ? "|0" : "");
    }
    return value != nullptr;
  });
}

// 0 <= a_{i,j} <= 1, where those are the characters of a word.
bool take_digits(const Chain& chain, const std::string& sentence, const Names& names,
                 Findings& found) {
  const Value* const text = chain.sides.size() == 3 ? names.value_of(chain.sides[1]) : nullptr;
  const auto is_one_digit = [](const Formula& side) {
    return small_number(side) >= 0 && small_number(side) <= 9;
  };
  if (text == nullptr || !text->field.is_text || text->field.size.empty() ||
      !is_one_digit(chain.sides[0]) || !is_one_digit(chain.sides[2]) ||
      !chain.relations[0].is("<=") || !chain.relations[1].is("<=")) {
    return false;
  }
  stated_alphabet(*text, sentence, found).symbols =
      spelled(chain.sides[0]) + "-" + spelled(chain.sides[2]);
  return true;
}

// c_i = "W" or c_i = "B"
bool take_literals(const Formula& clause, const std::string& sentence, const Names& names,
                   Findings& found) {
  Words listed;
  std::set<const Value*> values;
  for (const Symbol& symbol : clause) {
    if (symbol.kind == Symbol::Kind::literal) {
      listed.push_back(symbol.text);
    } else if (symbol.is_name() && !names.picks_element({symbol})) {
      values.insert(names.value_of({symbol}));
    } else if (!contains(" == in or { } , ", " " + symbol.text + " ")) {
      return false;
    }
  }
  if (listed.size() < 2 || values.size() != 1 || values.contains(nullptr)) {
    return false;
  }
  stated_alphabet(**values.begin(), sentence, found).extend("", listed);
  return true;
}

// Empty if the alphabet is.
std::string pattern_of(const Alphabet& alphabet, const std::string& repeats) {
  if (!alphabet.pattern.empty()) {
    return alphabet.pattern;
  }
  // In "digits 0 and 1", only those are meant.
  const bool lists_digits = std::ranges::count_if(alphabet.words, [](const std::string& word) {
                              return word.size() == 1 && is_digit(word[0]);
                            }) > 1;
  std::string symbols = lists_digits ? replaced(alphabet.symbols, "0-9", "") : alphabet.symbols;
  for (const std::string& word : alphabet.words) {
    if (word.size() == 1 && (word == "-" || !contains(symbols, word))) {
      symbols += (contains("\\]^-", word) ? "\\" : "") + word;
    }
  }
  return symbols.empty() ? "" : fmt::format("[{}]{}", symbols, repeats);
}

// For a text of which the input section says nothing.
std::vector<Alphabet> borrowed_alphabets(const Findings& found) {
  std::vector<Alphabet> borrowed;
  std::ranges::transform(found.texts, std::back_inserter(borrowed),
                         [](const auto& text) { return text.second; });
  std::ranges::copy(found.story_alphabets, std::back_inserter(borrowed));
  return borrowed;
}

bool has_length_claim(const std::string& name, const Findings& found) {
  return std::ranges::any_of(found.claims, [&](const Claim& claim) {
    return !claim.spellings.empty() && (contains(claim.spellings[0], "len(" + name + ")") ||
                                        contains(claim.spellings[0], "|" + name + "|"));
  });
}

}  // namespace

void Alphabet::extend(std::string_view range, const Words& listed) {
  // In "digits from 1 to 9", the narrower range is the one that is meant.
  const auto holds = [](std::string_view wide, std::string_view narrow) {
    return wide.size() == 3 && narrow.size() == 3 && wide[1] == '-' && narrow[1] == '-' &&
           wide[0] <= narrow[0] && narrow[2] <= wide[2];
  };
  if (range == "01") {
    extend("", {"0", "1"});
  } else if (holds(symbols, range)) {
    symbols = range;
  } else if (!contains(symbols, range) && !holds(range, symbols)) {
    symbols += range;
  }
  for (const std::string& word : listed) {
    if (std::ranges::count(words, word) == 0) {
      words.push_back(word);
    }
  }
}

bool Findings::has_length(const Value& value) const {
  const auto is_limit = [&](const Claim& claim) {
    const std::string rule = claim.spellings.empty() ? "" : claim.spellings[0];
    const std::size_t at =
        std::min(rule.find("len(" + value.name + ")"), rule.find("|" + value.name + "|"));
    return rule.find_first_of("<=", at) != std::string::npos;
  };
  return std::ranges::any_of(claims, is_limit) ||
         (texts.contains(value.name) && !texts.at(value.name).length.empty());
}

bool set_length(const Value& text, const Formula& length, Names& names, Findings& found) {
  Alphabet& alphabet = found.texts[text.name];
  if (length.size() == 1 && names.is_free_index(length)) {
    names.add_length(length[0], text);
  }
  const std::optional<std::string> count = names.text_of(length, Names::Subscripts::dropped);
  if (count == "len(" + text.name + ")") {
    return true;
  }
  const bool is_earlier = std::ranges::all_of(length, [&](const Symbol& symbol) {
    const Value* const value = names.find(symbol).value;
    return value == nullptr || (value < &text && !found.is_text(*value));
  });
  if (!count || !is_earlier || !(alphabet.length.empty() || alphabet.length == *count)) {
    return false;
  }
  alphabet.length = *count;
  return true;
}

bool take_text_clause(const Formula& clause, const std::string& sentence, Names& names,
                      Findings& found) {
  const Chain chain(clause);
  return take_length(chain, names, found) || take_long_number(chain, sentence, names, found) ||
         take_digits(chain, sentence, names, found) ||
         take_literals(clause, sentence, names, found);
}

Words literals_in(const Formula& formula, const Names& names) {
  Words literals;
  for (const Formula& member : split(formula, ",")) {
    if (member.size() != 1 || !member[0].subscripts.empty() ||
        (member[0].is_name() && !names.is_index(member))) {
      return {};
    }
    literals.push_back(member[0].text);
  }
  return literals;
}

std::optional<format::StatedRule> text_rule(format::Column& column, const Findings& found) {
  using Type = format::Column::Type;
  const std::string& name = column.name;
  const bool is_mentioned = found.texts.contains(name);
  const bool has_length_rule = has_length_claim(name, found);
  if (!is_mentioned && column.type != Type::text) {
    return std::nullopt;
  }
  // The prose may speak of digits or letters near a number.
  if (!has_length_rule && found.limits.contains(name) &&
      (!is_mentioned || (found.texts.at(name).length + found.texts.at(name).pattern).empty())) {
    column.type = format::type_of(column.words);
    if (column.type != Type::text) {
      return std::nullopt;
    }
  }
  column.type = Type::text;

  const Alphabet alphabet = is_mentioned ? found.texts.at(name) : Alphabet{};
  const auto is_long = [](const auto& word) { return word.size() != 1; };
  format::StatedRule rule{.replaces = name};
  std::string repeats = "+";
  if (!alphabet.length.empty()) {
    repeats = "{" + alphabet.length + "}";
    rule.parts = {fmt::format("len({}) == {}", name, alphabet.length)};
  } else if (!has_length_rule && std::ranges::none_of(column.words, is_long)) {
    repeats = "";
  } else if (!has_length_rule && alphabet.words.size() > 1 &&
             std::ranges::any_of(alphabet.words, is_long)) {
    rule.spellings = {fmt::format(R"({} in {{"{}"}})", name, fmt::join(alphabet.words, R"(", ")"))};
  }
  for (const Alphabet& one :
       alphabet.sentence.empty() ? borrowed_alphabets(found) : std::vector{alphabet}) {
    if (const std::string pattern = pattern_of(one, repeats); !pattern.empty()) {
      rule.spellings.push_back(fmt::format("{} ~ {}", name, pattern));
    }
  }
  return rule;
}

}  // namespace refute::statement
