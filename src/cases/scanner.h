#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/grid.h"
#include "base/limits.h"

namespace refute {

// Reads a judge-format input line by line. Blank lines and spaces around tokens are ignored;
// anything else that is out of place throws InputError with the line, the column and the cause.
// The text is UTF-8 with plain spaces and newlines, as plain_text() gives it.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) { skip_blank_lines(); }

  int integer(const IntBounds& bounds);

  // A run of characters from the alphabet. The view points into the text.
  std::string_view word(std::string_view what, std::string_view alphabet);

  // One line per row, each cell from the alphabet.
  Board board(int rows, int columns, std::string_view alphabet);

  void end_line();
  void end_input() const;
  bool at_end() const { return position_ == text_.size(); }

  // The offset of the next unread character, for fail_at().
  std::size_t position() const { return position_; }
  [[noreturn]] void fail_at(std::size_t position, std::string_view cause) const;

  // For what the statement does not promise but still has a clear answer.
  void warn(std::string message) { warnings_.push_back(std::move(message)); }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::string_view peek_token() const;
  std::string describe_next() const;
  void consume(std::string_view token);
  void skip_blank_lines();

  std::string_view text_;
  std::size_t position_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace refute
