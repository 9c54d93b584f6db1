#include "statement/sentences.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "base/text.h"
#include "statement/markup.h"

namespace refute::statement {
namespace {

struct Token {
  enum class Kind : std::uint8_t { word, literal, math, operand, operator_sign, comma };

  Kind kind = Kind::word;
  std::string text;
  bool follows_space = false;

  bool is_operand() const { return kind == Kind::math || kind == Kind::operand; }
  bool is_in_formula() const { return is_operand() || kind == Kind::operator_sign; }
};

std::vector<Token> scan(const std::string& text) {
  using enum Token::Kind;
  const std::string scripts = R"((?:[_^]\{[^}]*\}|[_^]-?\w+|\[\w[^\] ]*\]))";
  // The first that fits wins. A token without text is dropped.
  static const std::array<std::pair<RE2, Token::Kind>, 11> rules{{
      {R"(\x01([^\x02]*)\x02?)", math},
      {R"(\x03([^\x04]*)\x04?)", literal},
      {R"((?:'([^'\s\x01-\x04]{1,9})'|["“«]([^"”»\x01-\x04]{1,20})["”»]))", literal},
      {R"(([ie])\.([eg])\.)", word},
      {R"((?:["'“”«»「」*]{2}|["'“”«»「」])())", word},
      {R"(((?:[A-Za-z]+\d*|\d+(?:\.\d+)?))" + scripts + "+)", operand},
      {R"((\d+(?:\.\d+)?(?:e-?\d+)?|[A-Za-z]\d+\b))", operand},
      {R"(([A-Za-z]+(?:'[a-z]+)?))", word},
      {R"((\.{2,}|[<>!]=|\\[A-Za-z]+|[-+*/<>=|(){}≤≥≦≧≠≡×·⋅−∈…⋯⋮∑]|)" + scripts + ")",
       operator_sign},
      {"([,、])", comma},
      {R"((?s)(.))", word},
  }};
  std::vector<Token> tokens;
  bool follows_space = false;
  for (re2::StringPiece rest(text); !rest.empty();) {
    if (is_whitespace(rest[0])) {
      rest.remove_prefix(1);
      follows_space = true;
      continue;
    }
    for (const auto& [pattern, kind] : rules) {
      std::array<std::string, 2> groups;
      if (pattern.NumberOfCapturingGroups() == 1
              ? RE2::Consume(&rest, pattern, groups.data())
              : RE2::Consume(&rest, pattern, groups.data(), &groups[1])) {
        if (std::string found = groups[0] + groups[1]; !found.empty()) {
          tokens.push_back({kind, std::move(found), std::exchange(follows_space, false)});
        }
        break;
      }
    }
  }
  return tokens;
}

// Whether a word outside any formula is a name, such as n, xi, or the `a` of "1 ≤ a".
bool is_unmarked_name(const Token& before, const std::string& word, const Token& after) {
  const auto is_arithmetic = [](const Token& token) {
    return token.kind == Token::Kind::operator_sign && !contains("()-/", token.text);
  };
  if (word.size() > 3 || std::isalpha(static_cast<unsigned char>(word[0])) == 0) {
    return false;
  }
  if (word == "a" || word == "A" || word == "I") {
    return is_arithmetic(before) ||
           (after.kind != Token::Kind::word && !after.is_operand() &&
            after.kind != Token::Kind::literal) ||
           contains(" and or is are . ", " " + after.text + " ") || utf8_length(after.text) > 1;
  }
  return word.size() == 1 || ((is_arithmetic(before) || is_arithmetic(after)) && word != "and") ||
         (word.size() == 2 && contains("ij", word.substr(1)));
}

// Finds the names among the words, and drops the hyphens that are no minus signs.
std::vector<Token> tokens_in(const std::string& text) {
  const std::vector<Token> scanned = scan(text);
  const Token period{.text = "."};
  std::vector<Token> tokens;
  for (std::size_t index = 0; index < scanned.size(); ++index) {
    Token token = scanned[index];
    const bool skips_comma = tokens.size() > 1 && tokens.back().kind == Token::Kind::comma &&
                             is_dots(read_formula(tokens.end()[-2].text));
    const Token& before = tokens.empty() ? period : tokens.end()[skips_comma ? -2 : -1];
    const Token& after = index + 1 < scanned.size() ? scanned[index + 1] : period;
    if (token.kind == Token::Kind::word && is_unmarked_name(before, token.text, after)) {
      token.kind = Token::Kind::operand;
    }
    if (token.kind == Token::Kind::operator_sign && token.text == "-") {
      const bool precedes_value =
          after.is_in_formula() || (after.kind == Token::Kind::word && after.text.size() == 1);
      if (!precedes_value ||
          (before.kind == Token::Kind::word && !token.follows_space && index > 0)) {
        token.kind = Token::Kind::word;
      }
    }
    tokens.push_back(std::move(token));
  }
  return tokens;
}

bool is_punctuation(const Symbol& symbol) {
  return symbol.is(",") || symbol.is(".") || symbol.is(";") || symbol.is(":");
}

bool is_prose_word(const Symbol& symbol) {
  return symbol.is("or") || symbol.is("and") || symbol.is(image_mark) ||
         (symbol.is_name() && contains(" if for all is ", " " + symbol.text + " ") &&
          symbol.text.size() > 1);
}

void add_formula(std::span<const Symbol> symbols, std::vector<Piece>& pieces) {
  const auto is_value = [](const Symbol& one) {
    return one.kind != Symbol::Kind::sign || one.text.starts_with('\\');
  };
  const auto add_words = [&](auto first, auto end) {
    std::for_each(first, end, [&](const Symbol& one) { pieces.push_back({.text = one.text}); });
  };
  if (std::ranges::none_of(symbols, is_value)) {
    add_words(symbols.begin(), symbols.end());
    return;
  }
  const auto first = std::ranges::find_if_not(symbols, is_punctuation);
  const auto end = std::find_if_not(symbols.rbegin(), symbols.rend(), is_punctuation).base();
  add_words(symbols.begin(), first);
  const bool is_literal = end - first == 1 && first->kind == Symbol::Kind::literal;
  pieces.push_back(is_literal ? Piece{Piece::Kind::literal, first->text}
                              : Piece{Piece::Kind::formula, "", {first, end}});
  add_words(end, symbols.end());
}

// Parentheses around a relation belong to the prose, as in `n (1 <= n <= 9)`. So does one whose
// partner is outside the formula.
void add_formulas(const Formula& symbols, std::vector<Piece>& pieces) {
  std::vector<bool> is_prose(symbols.size());
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < symbols.size(); ++index) {
    is_prose[index] =
        symbols[index].is("(") || symbols[index].is(")") || is_prose_word(symbols[index]);
    if (symbols[index].is("(")) {
      open.push_back(index);
    } else if (symbols[index].is(")") && !open.empty()) {
      is_prose[index] = is_prose[open.back()] =
          has_relation(std::span(symbols).subspan(open.back(), index - open.back()));
      open.pop_back();
    }
  }
  std::size_t start = 0;
  for (std::size_t index = 0; index <= symbols.size(); ++index) {
    if (index == symbols.size() || is_prose[index]) {
      add_formula(std::span(symbols).subspan(start, index - start), pieces);
      start = index + 1;
    }
    if (index < symbols.size() && is_prose[index]) {
      pieces.push_back({.text = symbols[index].text});
    }
  }
}

// Within "1 ≤ a, b ≤ n" and between the names of a list, but not between two whole relations.
bool comma_joins(const std::string& so_far, const Token& before, const Token& after) {
  if (so_far.empty() || !after.is_in_formula()) {
    return false;
  }
  if (before.kind != Token::Kind::math && after.kind != Token::Kind::math) {
    return true;
  }
  const Formula left = read_formula(so_far.substr(so_far.rfind('(') + 1));
  const Formula right = read_formula(after.text);
  if (left.empty() || right.empty() ||
      (left.back().kind == Symbol::Kind::number && right.front().is_name())) {
    return false;
  }
  const auto relations_in = [](const Formula& side) {
    return std::ranges::count_if(side, &Symbol::is_relation);
  };
  const bool is_half_a_chain =
      relations_in(left) == 1 && !left.front().is_name() && right.front().is_name();
  return relations_in(right) == 0 ? relations_in(left) == 0 || is_half_a_chain
                                  : is_half_a_chain && relations_in(right) == 1;
}

bool ends_with_equality(const std::string& so_far) {
  const Formula formula = read_formula(so_far);
  return !formula.empty() && (formula.back().is("==") || formula.back().is("!="));
}

std::string as_tex(const Token& token) {
  const std::string space = token.follows_space ? " " : "";
  if (token.kind == Token::Kind::literal) {
    return space + '"' + token.text + '"';
  }
  return space + (token.kind == Token::Kind::math ? "{}" + token.text + "{}" : token.text);
}

Sentence sentence_of(std::span<const Token> tokens) {
  Sentence sentence;
  std::string formula;
  const auto end_formula = [&] {
    add_formulas(read_formula(std::exchange(formula, "")), sentence.pieces);
  };
  // As the i of "i-th" does.
  const auto precedes_hyphen = [&](std::size_t index) {
    return index + 1 < tokens.size() && tokens[index + 1].kind == Token::Kind::word &&
           tokens[index + 1].text == "-" && !tokens[index + 1].follows_space;
  };
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    sentence.text += token.follows_space && index > 0 && !sentence.text.ends_with(' ') ? " " : "";
    sentence.text += token.kind == Token::Kind::math      ? spelled(read_formula(token.text))
                     : token.kind == Token::Kind::literal ? '"' + token.text + '"'
                                                          : token.text;
    const bool is_inner_comma = token.kind == Token::Kind::comma && index > 0 &&
                                index + 1 < tokens.size() && !precedes_hyphen(index + 1) &&
                                comma_joins(formula, tokens[index - 1], tokens[index + 1]);
    if (token.is_in_formula() || is_inner_comma ||
        (token.kind == Token::Kind::literal && ends_with_equality(formula))) {
      formula += as_tex(token);
      continue;
    }
    end_formula();
    if (token.kind == Token::Kind::literal) {
      sentence.pieces.push_back({Piece::Kind::literal, token.text});
    } else if (token.text != "-" || token.follows_space) {
      sentence.pieces.push_back(
          {.text = token.kind == Token::Kind::comma ? "," : lower_case(token.text)});
    }
  }
  end_formula();
  return sentence;
}

}  // namespace

std::vector<Sentence> sentences_of(std::string_view block) {
  // This keeps the work on one sentence bounded.
  constexpr std::size_t max_tokens = 500;
  static const RE2 quoted_code(R"(["'“«]([\x01\x03])|([\x02\x04])["'”»](s\b)?)");
  static const RE2 quoted_in_code(R"(\x03["']([^\x04]+)["']\x04)");
  std::string text = in_plain_letters(with_math_marked(block));
  RE2::GlobalReplace(&text, quoted_in_code, "\3\\1\4");
  RE2::GlobalReplace(&text, quoted_code, R"(\1\2)");
  const std::vector<Token> tokens = tokens_in(text);
  std::vector<Sentence> sentences;
  std::size_t start = 0;
  for (std::size_t end = 1; end <= tokens.size(); ++end) {
    const Token& last = tokens[end - 1];
    if (end == tokens.size() || end - start == max_tokens ||
        (last.kind == Token::Kind::word && last.text == ".")) {
      sentences.push_back(sentence_of(std::span(tokens).subspan(start, end - start)));
      sentences.back().starts_block = std::exchange(start, end) == 0;
    }
  }
  return sentences;
}

Formula formula_of_line(std::string_view line) {
  std::string tex;
  for (const char byte : in_plain_letters(with_math_marked(line))) {
    const bool is_math_mark = byte == math_start || byte == math_end;
    tex += is_math_mark ? "{}" : std::string{byte == code_start || byte == code_end ? '"' : byte};
  }
  return read_formula(tex);
}

}  // namespace refute::statement
