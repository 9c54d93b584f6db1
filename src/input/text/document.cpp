#include "input/text/document.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace refute::textshrink {
namespace {

bool is_gap(char byte) {
  return byte == ' ' || byte == '\t';
}

bool is_digits(std::string_view text) {
  return !text.empty() &&
         std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

Line read_line(std::string_view text) {
  Line line;
  line.carriage_return = text.ends_with('\r');
  text.remove_suffix(line.carriage_return ? 1 : 0);
  const auto* at = std::find_if_not(text.begin(), text.end(), is_gap);
  line.indent = at - text.begin();
  line.tokens.reserve(std::count_if(at, text.end(), is_gap) + 1);
  while (at != text.end()) {
    const auto* end = std::find_if(at, text.end(), is_gap);
    line.tokens.emplace_back(at, end);
    line.trailing_separator = end != text.end();
    if (line.trailing_separator) {
      line.separator = *end;
    }
    at = std::find_if_not(end, text.end(), is_gap);
  }
  return line;
}

void print_line(const Line& line, std::string& text) {
  text.append(line.indent, ' ');
  const std::size_t start = text.size();
  for (const std::string& token : line.tokens) {
    // A word that has lost all its characters takes its gap with it.
    if (!token.empty()) {
      text += token;
      text += line.separator;
    }
  }
  if (text.size() > start && !line.trailing_separator) {
    text.pop_back();
  }
  text += line.carriage_return ? "\r\n" : "\n";
}

}  // namespace

Document::Document(std::string_view text) : final_newline(text.ends_with('\n')) {
  lines.reserve(std::count(text.begin(), text.end(), '\n') + 1);
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(read_line(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

std::string Document::text() const {
  std::string text;
  bool ends_with_return = false;
  for (const Line& line : lines) {
    if (!line.deleted) {
      print_line(line, text);
      ends_with_return = line.carriage_return && &line != &lines.back();
    }
  }
  if (!final_newline && !text.empty()) {
    text.erase(text.size() - (ends_with_return ? 2 : 1));
  }
  return text;
}

std::size_t Document::length() const {
  std::size_t length = lines.size();
  while (length > 0 && lines[length - 1].tokens.empty()) {
    --length;
  }
  return length;
}

const std::vector<std::string>& Document::tokens(std::size_t line) const {
  static const std::vector<std::string> none;
  return line < lines.size() ? lines[line].tokens : none;
}

std::optional<std::int64_t> integer_of(std::string_view token) {
  constexpr std::int64_t limit = 4'000'000'000'000'000'000;
  std::int64_t value = 0;
  const char* const end = token.data() + token.size();
  const auto result = std::from_chars(token.data(), end, value);
  const bool padded = token.starts_with("-0") || (token.starts_with('0') && token.size() > 1);
  if (result.ec != std::errc() || result.ptr != end || padded || value > limit || value < -limit) {
    return std::nullopt;
  }
  return value;
}

bool is_decimal(std::string_view token) {
  token.remove_prefix(token.starts_with('-') ? 1 : 0);
  const std::size_t point = token.find('.');
  return is_digits(token.substr(0, point)) &&
         (point == std::string_view::npos || is_digits(token.substr(point + 1)));
}

void add_to(std::string& token, std::int64_t amount) {
  if (const auto value = integer_of(token)) {
    token = std::to_string(*value + amount);
  }
}

bool is_simpler(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) {
    return a.size() < b.size();
  }
  const auto rank = [](char byte) { return byte == '.' ? -1 : static_cast<unsigned char>(byte); };
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin());
  return in_a != a.end() && rank(*in_a) < rank(*in_b);
}

std::string alphabet_of(const std::vector<std::string_view>& texts) {
  std::array<bool, 256> seen{};
  std::string alphabet;
  for (const std::string_view text : texts) {
    for (const char byte : text) {
      if (!std::exchange(seen[static_cast<unsigned char>(byte)], true)) {
        alphabet += byte;
      }
    }
  }
  std::sort(alphabet.begin(), alphabet.end(), [](char a, char b) {
    return is_simpler({&a, 1}, {&b, 1});
  });
  return alphabet;
}

}  // namespace refute::textshrink
