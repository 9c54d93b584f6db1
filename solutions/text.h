#pragma once

// Reading and writing the judge's text with no checks, for inputs that are known to be legal.

#include <array>
#include <charconv>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

namespace refute {

// Removes a number and the one character after it from the front of the text.
inline int take_number(std::string_view& text) {
  int number = 0;
  std::size_t length = 0;
  for (; text[length] >= '0'; ++length) {
    number = 10 * number + (text[length] - '0');
  }
  text.remove_prefix(length + 1);
  return number;
}

// The shape of a board as text: a character per cell, and a newline after each row.
struct Layout {
  int rows = 0;
  int columns = 0;

  int stride() const { return columns + 1; }
  int size() const { return rows * stride(); }
  int offset(int row, int column) const { return row * stride() + column; }
};

inline Layout take_layout(std::string_view& text) {
  const int rows = take_number(text);
  return {rows, take_number(text)};
}

inline void write_newlines(Layout layout, char* board) {
  for (int row = 0; row < layout.rows; ++row) {
    board[layout.offset(row, layout.columns)] = '\n';
  }
}

inline void print_filled(Layout layout, char cell, std::string& output) {
  output.assign(layout.size(), cell);
  write_newlines(layout, output.data());
}

inline void print_number(std::string_view prefix, int number, std::string& output) {
  std::array<char, 12> digits{};
  char* const end = std::to_chars(digits.begin(), digits.end() - 1, number).ptr;
  *end = '\n';
  output.assign(prefix).append(digits.data(), end + 1 - digits.data());
}

// Lets vectors load `Reach` bytes from anywhere in a text, as if zeros followed it.
template <std::size_t Reach>
class PaddedText {
 public:
  explicit PaddedText(std::string_view text)
      : text_(text.data()), tail_start_(text.size() > Reach ? text.size() - Reach : 0) {
    const std::size_t length = text.size() - tail_start_;
    std::memcpy(tail_.data(), text_ + tail_start_, length);
    // Of a variable length, or g++ picks a string instruction that is slow to start.
    std::memset(tail_.data() + length, 0, tail_.size() - length);
  }

  const char* at(std::size_t offset) const {
    return offset < tail_start_ ? text_ + offset : tail_.data() + (offset - tail_start_);
  }

 private:
  const char* text_;
  std::size_t tail_start_;
  std::array<char, 2 * Reach> tail_;
};

}  // namespace refute
