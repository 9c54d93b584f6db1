#include "format/syntax/tokens.h"

#include <fmt/format.h>

#include <array>
#include <cctype>

#include "base/text.h"
#include "format/format.h"

namespace refute::format {
namespace {

struct Spelling {
  std::string_view written;
  std::string_view plain;  // Empty for what is skipped.
};

// What a statement's text or its LaTeX may have. The first that fits wins.
constexpr auto spellings = std::to_array<Spelling>({
    {"<=", "<="},     {">=", ">="},    {"==", "=="},    {"!=", "!="},   {"..", ".."},
    {"**", "^"},      {"&&", "and"},   {"||", "or"},    {"≤", "<="},    {"≦", "<="},
    {"⩽", "<="},      {"≥", ">="},     {"≠", "!="},     {"×", "*"},     {"·", "*"},
    {"⋅", "*"},       {"∈", "in"},     {"\\leq", "<="}, {"\\le", "<="}, {"\\geq", ">="},
    {"\\ge", ">="},   {"\\neq", "!="}, {"\\ne", "!="},  {"\\lt", "<"},  {"\\gt", ">"},
    {"\\times", "*"}, {"\\cdot", "*"}, {"$", ""},       {" ", ""},
});

bool is_name_part(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_';
}

class Lexer {
 public:
  Lexer(std::string_view source, std::size_t start) : source_(source), at_(start) {}

  std::vector<Token> run() {
    start_line();
    while (at_ < source_.size()) {
      read_next();
    }
    for (; indents_.size() > 1; indents_.pop_back()) {
      add(Token::Kind::symbol, "}", at_);
    }
    add(Token::Kind::end, "", at_);
    return std::move(tokens_);
  }

 private:
  enum class Bracket : std::uint8_t { block, group, list, exponent };

  char next(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }

  bool follows(std::string_view word) const { return !tokens_.empty() && tokens_.back().is(word); }

  void add(Token::Kind kind, std::string_view text, std::size_t start) {
    tokens_.push_back({kind, std::string(text), start, at_});
  }

  std::string_view take_while(bool (*fits)(char)) {
    const std::size_t start = at_;
    while (at_ < source_.size() && fits(source_[at_])) {
      ++at_;
    }
    return source_.substr(start, at_ - start);
  }

  void read_next() {
    if (next() == '#') {
      take_while([](char byte) { return byte != '\n'; });
    } else if (next() == '\n') {
      if (!tokens_.empty() && !follows(";") && !follows(":") && !follows("{")) {
        add(Token::Kind::symbol, ";", at_);
      }
      ++at_;
      start_line();
    } else if (next() == '"' || next() == '\'') {
      read_quoted();
    } else if (is_digit(next())) {
      read_number();
    } else if (is_name_part(next())) {
      read_name();
    } else {
      read_symbol();
    }
  }

  void start_line() {
    const std::size_t indent = take_while([](char byte) { return byte == ' '; }).size();
    if (next() == '\n' || next() == '#' || at_ == source_.size() || !brackets_.empty()) {
      return;
    }
    if (indents_.empty()) {
      indents_.push_back(indent);
    } else if (follows(":")) {
      if (indent <= indents_.back()) {
        throw SyntaxError{at_, "indent the lines that are repeated"};
      }
      indents_.push_back(indent);
      add(Token::Kind::symbol, "{", at_);
    }
    for (; indents_.size() > 1 && indent < indents_.back(); indents_.pop_back()) {
      add(Token::Kind::symbol, "}", at_);
      add(Token::Kind::symbol, ";", at_);
    }
    if (indent > indents_.back() && !is_in_comparison()) {
      throw SyntaxError{at_, "this line is indented, but the line above does not end with ':'"};
    }
  }

  // Whether the statement around this place compares, and so is no line of the layout.
  bool is_in_comparison() const {
    const std::size_t start = source_.find_last_of(";:\n", at_ - 1) + 1;  // npos + 1 is 0.
    const std::string_view statement =
        source_.substr(start, source_.find_first_of(";:\n#\"'", start) - start);
    return !contains(statement, "repeat") &&
           std::ranges::any_of(std::array{"<", ">", "≤", "≦", "\\le"},
                               [&](const char* sign) { return contains(statement, sign); });
  }

  void read_quoted() {
    const std::size_t start = at_;
    const std::size_t close = source_.find_first_of(std::string{next(), '\n'}, start + 1);
    if (close == std::string_view::npos || source_[close] == '\n') {
      throw SyntaxError{start, "this quote is never closed"};
    }
    at_ = close + 1;
    add(Token::Kind::quoted, source_.substr(start + 1, close - start - 1), start);
  }

  // The length of a separator of thousands here, or 0.
  std::size_t separator_length() const {
    const bool is_in_list = std::ranges::count(brackets_, Bracket::list) > 0;
    for (const std::string_view separator : {",", "\\,", "{,}", " "}) {
      const std::size_t size = separator.size();
      if (source_.substr(at_).starts_with(separator) && !(is_in_list && size == 1) &&
          is_digit(next(size)) && is_digit(next(size + 1)) && is_digit(next(size + 2)) &&
          !is_digit(next(size + 3)) && (separator != " " || is_in_comparison())) {
        return size;
      }
    }
    return 0;
  }

  void read_number() {
    const std::size_t start = at_;
    std::string text(take_while(is_digit));
    while (const std::size_t length = separator_length()) {
      at_ += length;
      text += take_while(is_digit);
    }
    for (const std::string_view mark : {".", "e", "E", "e-", "E-"}) {
      if (source_.substr(at_).starts_with(mark) && is_digit(next(mark.size())) &&
          !contains(text, "e")) {
        at_ += mark.size();
        text += replaced(mark, "E", "e");
        text += take_while(is_digit);
      }
    }
    add(Token::Kind::number, text, start);
    if (is_name_part(next())) {  // As in 2n.
      add(Token::Kind::symbol, "*", at_);
    }
  }

  void read_name() {
    const std::size_t start = at_;
    if (take_while(is_name_part).ends_with('_') && next() == '{') {  // As in a_{i,j}.
      take_while([](char byte) { return byte != '}' && byte != '\n'; });
      at_ += next() == '}' ? 1 : 0;
    }
    add(Token::Kind::name, source_.substr(start, at_ - start), start);
  }

  void read_symbol() {
    const std::size_t start = at_;
    for (const std::string_view dots : {"...", "…", "\\dots", "\\ldots", "\\cdots"}) {
      if (source_.substr(at_).starts_with(dots)) {
        throw SyntaxError{at_, "write a list as a[n], and its order as sorted(a) or increasing(a)"};
      }
    }
    for (const auto& [written, plain] : spellings) {
      if (source_.substr(at_).starts_with(written)) {
        at_ += written.size();
        if (!plain.empty()) {
          add(Token::Kind::symbol, plain, start);
        }
        return;
      }
    }
    if (!contains("+-*/%^<>=~,;:|()[]{}", std::string{next()})) {
      const std::string_view rest = source_.substr(at_);
      throw SyntaxError{at_,
                        fmt::format("'{}' has no meaning here; put literal text in quotes",
                                    printable(rest.substr(0, std::max(1, utf8_length(rest)))))};
    }
    if (next() == '(' && ends_factor()) {  // As in n(n+1).
      add(Token::Kind::symbol, "*", start);
    }
    const char symbol = track_brackets(source_[at_++]);
    add(Token::Kind::symbol, {&symbol, 1}, start);
    if (symbol == '~') {
      read_pattern();
    }
  }

  // No function has a name of one letter.
  bool ends_factor() const {
    if (tokens_.empty() || tokens_.back().end != at_) {
      return false;
    }
    const Token& last = tokens_.back();
    return last.is(")") || last.kind == Token::Kind::number ||
           (last.kind == Token::Kind::name && last.text.size() == 1);
  }

  // Gives the symbol, with the braces of 10^{5} turned into parentheses.
  char track_brackets(char symbol) {
    if (symbol == '(') {
      const bool is_call = !tokens_.empty() && tokens_.back().kind == Token::Kind::name;
      brackets_.push_back(is_call ? Bracket::list : Bracket::group);
    } else if (symbol == '{' && follows("^")) {
      brackets_.push_back(Bracket::exponent);
      return '(';
    } else if (symbol == '{') {
      brackets_.push_back(follows("in") ? Bracket::list : Bracket::block);
    } else if ((symbol == ')' || symbol == '}') && !brackets_.empty()) {
      symbol = brackets_.back() == Bracket::exponent ? ')' : symbol;
      brackets_.pop_back();
    }
    return symbol;
  }

  void read_pattern() {
    take_while([](char byte) { return byte == ' '; });
    const std::size_t start = at_;
    bool is_in_class = false;
    for (int braces = 0; at_ < source_.size() && next() != '\n'; ++at_) {
      if (next() == '\\' && next(1) != '\n' && at_ + 1 < source_.size()) {
        ++at_;
      } else if (is_in_class || next() == '[') {
        is_in_class = next() != ']';
      } else if (next() == ';' || (braces == 0 && (next() == ' ' || next() == '}'))) {
        break;
      } else if (next() == '{' || next() == '}') {
        braces += next() == '{' ? 1 : -1;
      }
    }
    add(Token::Kind::pattern, source_.substr(start, at_ - start), start);
  }

  std::string_view source_;
  std::size_t at_;
  std::vector<Token> tokens_;
  std::vector<std::size_t> indents_;
  std::vector<Bracket> brackets_;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view source, std::size_t start) {
  return Lexer(source, start).run();
}

std::string joined(const std::vector<Token>& tokens) {
  std::string line;
  const Token* previous = nullptr;
  for (const Token& token : tokens) {
    if (previous != nullptr && token.kind != Token::Kind::end) {
      // These would otherwise merge into one token.
      const bool are_words = is_name_part(line.back()) && is_name_part(token.text[0]);
      const bool are_marks = contains("|*<>=", previous->text) && contains("|*==", token.text);
      const bool ends_pattern = previous->kind == Token::Kind::pattern && !token.is(";");
      const bool is_grouping =
          previous->is(",") && token.text.size() >= 3 && is_digit(token.text[0]);
      line += are_words || are_marks || ends_pattern || is_grouping ? " " : "";
    }
    const char* const quote = contains(token.text, "\"") ? "'" : "\"";
    line += token.kind == Token::Kind::quoted ? quote + token.text + quote : token.text;
    previous = &token;
  }
  return line;
}

const Token& TokenReader::take() {
  const Token& token = peek();
  next_ = std::min(next_ + 1, tokens_.size());
  return token;
}

bool TokenReader::take_if(std::string_view word) {
  const bool fits = peek().is(word);
  next_ += fits ? 1 : 0;
  return fits;
}

void TokenReader::expect(std::string_view word, std::string_view purpose) {
  if (!take_if(word)) {
    fail_expecting(fmt::format("'{}' {}", word, purpose));
  }
}

void TokenReader::fail_expecting(std::string_view what) const {
  const Token& found = peek();
  const bool is_end = found.kind == Token::Kind::end || found.is(";");
  throw SyntaxError{found.position,
                    fmt::format("expected {}, but found {}", what,
                                is_end ? "the end of the line" : "'" + excerpt(found.text) + "'")};
}

}  // namespace refute::format
