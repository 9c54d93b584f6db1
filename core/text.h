#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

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

// The runs of characters between whitespace.
std::vector<std::string_view> split_tokens(std::string_view text);

std::string_view trim_end(std::string_view text);

// "1,234,567".
std::string with_commas(std::uint64_t number);

// "1 case", "1,200 cases".
std::string counted(std::uint64_t number, std::string_view noun);

}  // namespace refute
