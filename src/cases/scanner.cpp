#include "cases/scanner.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "base/errors.h"
#include "base/text.h"

namespace refute {
namespace {

// The letter of the alphabet that a typist probably meant, or nothing.
std::string lookalike_hint(char found, std::string_view alphabet) {
  char meant = found;
  if (found == '0') {
    meant = 'O';
  } else if (found == 'l' || found == '1') {
    meant = 'I';
  } else if (found >= 'a' && found <= 'z') {
    meant = static_cast<char>(found - 'a' + 'A');
  }
  if (alphabet.find(meant) == std::string_view::npos) {
    return "";
  }
  return fmt::format("; did you mean the letter {}?", meant);
}

}  // namespace

int Scanner::integer(const IntBounds& bounds) {
  const std::string_view token = peek_token();
  const char* const last = token.data() + token.size();
  int value = 0;
  const auto [stop, error] = std::from_chars(token.data(), last, value);
  if (token.empty() || stop != last) {
    fail_at(position_, fmt::format("expected {}, a whole number from {} to {}, but found {}",
                                   bounds.name, bounds.min, bounds.max, describe_next()));
  }
  if (error != std::errc{} || !bounds.admits(value)) {
    fail_at(position_, fmt::format("{} must be from {} to {}, but is {}", bounds.name, bounds.min,
                                   bounds.max, excerpt(token)));
  }
  consume(token);
  return value;
}

std::string_view Scanner::word(std::string_view what, std::string_view alphabet) {
  const std::string_view token = peek_token();
  if (token.empty()) {
    fail_at(position_, fmt::format("expected {}, but found {}", what, describe_next()));
  }
  std::array<bool, 256> allowed{};
  for (const char letter : alphabet) {
    allowed[static_cast<unsigned char>(letter)] = true;
  }
  for (std::size_t offset = 0; offset < token.size(); ++offset) {
    if (!allowed[static_cast<unsigned char>(token[offset])]) {
      const std::string_view rest = token.substr(offset);
      fail_at(position_ + offset,
              fmt::format("'{}' cannot be in {}, which takes only {}{}",
                          printable(rest.substr(0, std::max(1, utf8_length(rest)))), what,
                          fmt::join(alphabet, " "), lookalike_hint(rest[0], alphabet)));
    }
  }
  consume(token);
  return token;
}

Board Scanner::board(int rows, int columns, std::string_view alphabet) {
  Board cells(rows, columns);
  for (int row = 0; row < rows; ++row) {
    const std::size_t start = position_;
    if (at_end()) {
      fail_at(start, fmt::format("the input ends after {} of the board's {} rows", row, rows));
    }
    const std::string_view line = word("a row of the board", alphabet);
    const auto length = static_cast<int>(line.size());
    if (length != columns) {
      fail_at(start + std::min(length, columns),
              fmt::format("row {} should have {} cells{}, but has {}", row + 1, columns,
                          peek_token().empty() ? "" : " with no spaces between them", length));
    }
    std::ranges::copy(line, &cells[{row, 0}]);
    end_line();
  }
  return cells;
}

void Scanner::end_line() {
  if (!peek_token().empty()) {
    fail_at(position_, fmt::format("expected the end of the line, but found {}", describe_next()));
  }
  skip_blank_lines();
}

void Scanner::end_input() const {
  if (!at_end()) {
    fail_at(position_, fmt::format("expected the end of the input, but found {}", describe_next()));
  }
}

void Scanner::fail_at(std::size_t position, std::string_view cause) const {
  const std::string_view before = text_.substr(0, position);
  const std::size_t line_start = before.rfind('\n') + 1;  // npos + 1 is 0.
  throw InputError(fmt::format("line {}, column {}: {}", std::ranges::count(before, '\n') + 1,
                               position - line_start + 1, cause));
}

std::string_view Scanner::peek_token() const {
  std::size_t end = position_;
  while (end < text_.size() && text_[end] != ' ' && text_[end] != '\n') {
    ++end;
  }
  return text_.substr(position_, end - position_);
}

std::string Scanner::describe_next() const {
  if (at_end()) {
    return "the end of the input";
  }
  const std::string_view token = peek_token();
  return token.empty() ? "the end of the line" : fmt::format("'{}'", excerpt(token));
}

void Scanner::consume(std::string_view token) {
  position_ += token.size();
  while (!at_end() && text_[position_] == ' ') {
    ++position_;
  }
}

void Scanner::skip_blank_lines() {
  while (!at_end() && (text_[position_] == ' ' || text_[position_] == '\n')) {
    ++position_;
  }
}

}  // namespace refute
