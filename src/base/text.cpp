#include "base/text.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

#include "base/random.h"

namespace refute {
namespace {

// Characters that show nothing, look like a plain space, or rearrange the text around them.
bool is_invisible(char32_t code) {
  return (code >= 0x80 && code <= 0xa0) || (code >= 0x200b && code <= 0x200f) ||
         (code >= 0x2028 && code <= 0x202e) || (code >= 0x2060 && code <= 0x2069) || code == 0xfeff;
}

std::string escaped_byte(char byte) {
  switch (byte) {
    case '\n':
      return "\\n";
    case '\r':
      return "\\r";
    case '\t':
      return "\\t";
    default:
      return fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
}

}  // namespace

int utf8_length(std::string_view text) {
  constexpr std::size_t longest = 4;
  const std::string_view start = text.substr(0, longest);
  const auto* next = start.begin();
  if (utf8::find_invalid(start.begin(), start.end()) != start.begin()) {
    utf8::unchecked::next(next);
  }
  return static_cast<int>(next - start.begin());
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const int length = utf8_length(text);
    const std::string_view character = text.substr(0, std::max(length, 1));
    const char32_t code = length == 0 ? 0 : utf8::unchecked::peek_next(character.begin());
    if (code < 0x20 || code == 0x7f) {
      shown += escaped_byte(character[0]);
    } else if (is_invisible(code)) {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    } else {
      shown += character;
    }
    text.remove_prefix(character.size());
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (const std::string_view line : split_lines(text)) {
    shown += printable(line);
    shown += '\n';
  }
  if (!text.empty() && text.back() != '\n') {
    shown.pop_back();
  }
  return shown;
}

std::string excerpt(std::string_view text, std::size_t max_bytes) {
  return printable(text.substr(0, max_bytes)) + (text.size() > max_bytes ? "..." : "");
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split_at(text, '\n');
  if (lines.back().empty()) {
    lines.pop_back();
  }
  return lines;
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> split_tokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (std::string_view token = take_token(text); !token.empty(); token = take_token(text)) {
    tokens.push_back(token);
  }
  return tokens;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view take_token(std::string_view& text) {
  const auto* const first = std::ranges::find_if_not(text, is_whitespace);
  const auto* const last = std::find_if(first, text.end(), is_whitespace);
  text = {last, text.end()};
  return {first, last};
}

std::size_t count_tokens(std::string_view text) {
  std::size_t count = 0;
  while (!take_token(text).empty()) {
    ++count;
  }
  return count;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& byte : lower) {
    byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  return trim_end(text.substr(std::min(text.find_first_not_of(whitespace), text.size())));
}

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(whitespace) + 1);  // npos + 1 is 0.
}

std::string without_trailing_spaces(std::string_view text) {
  std::string tidy;
  tidy.reserve(text.size() + 1);  // With room for a final newline.
  for (text = trim_end(text); !text.empty();) {
    tidy += trim_end(take_line(text));
    tidy += text.empty() ? "" : "\n";
  }
  return tidy;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  result.reserve(text.size());
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::uint64_t hash_of_tokens(std::string_view text) {
  std::uint64_t sum = 0;
  for (std::string_view token = take_token(text); !token.empty(); token = take_token(text)) {
    sum += hash_text(token);
  }
  return sum;
}

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

}  // namespace refute
