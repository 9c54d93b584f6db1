#pragma once

// From a saved page, Markdown or copied text to a list of plain blocks.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace refute::statement {

inline constexpr std::size_t max_statement_bytes = 8 << 20;
inline constexpr int max_nesting = 256;

// These enclose a formula, which is TeX, and a piece of code within a block's text.
inline constexpr char math_start = '\1';
inline constexpr char math_end = '\2';
inline constexpr char code_start = '\3';
inline constexpr char code_end = '\4';
// Stands for a formula that is only a picture.
inline constexpr std::string_view image_mark = "▨";

// A heading, a paragraph, an item of a list, or lines that are to be kept as they are.
struct Block {
  std::string text;
  bool is_preformatted = false;
};

struct Document {
  std::string title;
  std::vector<Block> blocks;
  bool is_copied_text = false;  // Each line is a block, and none is preformatted.
};

// Throws UsageError past the limits.
Document read_markup(std::string_view bytes);
Document read_html(const std::string& html);

// Full-width forms, mathematical italics and raised digits become their ASCII spellings.
std::string in_plain_letters(std::string_view text);

// The same text, with marks in place of the $ or \( around each formula.
std::string with_math_marked(std::string_view text);

}  // namespace refute::statement
