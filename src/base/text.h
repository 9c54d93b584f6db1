#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

inline constexpr std::string_view whitespace = " \t\r\n\f\v";

constexpr bool is_whitespace(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

constexpr bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

// The bytes of the UTF-8 character that starts the text; 0 if it starts with none.
int utf8_length(std::string_view text);

// Safe for a terminal or a page: control characters (newlines too), direction overrides and bytes
// that are not UTF-8 become escapes such as \x1b.
std::string printable(std::string_view text);

// As printable(), but newlines stay.
std::string printable_lines(std::string_view text);

// The printable start of the text, with "..." if there is more.
std::string excerpt(std::string_view text, std::size_t max_bytes = 24);

// Without their newlines. A final newline starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);

// The pieces between separators, empty ones too.
std::vector<std::string_view> split_at(std::string_view text, char separator);

// The runs of characters between whitespace.
std::vector<std::string_view> split_tokens(std::string_view text);

std::size_t count_tokens(std::string_view text);

// The same for any order of them.
std::uint64_t hash_of_tokens(std::string_view text);

// Each cuts its result off the front of the text, so that a long text needs no list of its pieces.
// Both give an empty result at the end.
std::string_view take_line(std::string_view& text);
std::string_view take_token(std::string_view& text);

bool contains(std::string_view text, std::string_view part);

// Of the ASCII letters.
std::string lower_case(std::string_view text);

std::string_view trim_end(std::string_view text);
std::string_view trim(std::string_view text);

// With no whitespace at the end of any line, or of the whole.
std::string without_trailing_spaces(std::string_view text);

// With every `from` turned into `to`.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// Nothing unless the whole text is a number that fits.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const char* const last = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), last, value);
  return error == std::errc{} && stop == last ? std::optional(value) : std::nullopt;
}

// "1,234,567".
std::string with_commas(std::uint64_t number);

// "1 case", "1,200 cases".
std::string counted(std::uint64_t number, std::string_view noun);

}  // namespace refute
