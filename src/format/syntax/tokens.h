#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "format/format.h"

namespace refute::format {

struct Token {
  enum class Kind : std::uint8_t { name, number, quoted, pattern, symbol, end };

  Kind kind = Kind::end;
  std::string text;  // A symbol in its plain spelling, a number without commas, a text unquoted.
  std::size_t position = 0;
  std::size_t end = 0;

  bool is(std::string_view word) const {
    return (kind == Kind::symbol || kind == Kind::name) && text == word;
  }
};

// A line's end becomes `;`, and an indented block gets braces. The last token is an `end`. Throws
// SyntaxError.
std::vector<Token> tokens_of(std::string_view source, std::size_t start = 0);

// A short source that gives the same tokens.
std::string joined(const std::vector<Token>& tokens);

class TokenReader {
 public:
  explicit TokenReader(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  const Token& previous() const { return tokens_[next_ - 1]; }
  const Token& take();
  bool take_if(std::string_view word);
  void expect(std::string_view word, std::string_view purpose);
  // "expected WHAT, but found" the next token.
  [[noreturn]] void fail_expecting(std::string_view what) const;

  std::optional<SyntaxError> ambiguity;  // As in Format.

 private:
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

}  // namespace refute::format
