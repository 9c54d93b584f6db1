#pragma once

// Bounded, printable parts of texts that may be huge and may hold any bytes. Like the judge, an
// excerpt ignores whitespace at the end of a line and at the end of the text.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/layout.h"

namespace refute {

// From 0. Columns count bytes.
struct TextPosition {
  std::size_t line = 0;
  std::size_t column = 0;
};

// The room for an excerpt. Columns are a terminal's.
struct Extent {
  std::size_t lines = 0;
  std::size_t columns = 0;
};

struct TextRun {
  // A remark, such as the sign of a cut, is added by the view, and is no part of the text.
  enum class Kind : std::uint8_t { plain, marked, remark };

  Kind kind = Kind::plain;
  std::string text;
};

using ExcerptLine = std::vector<TextRun>;

struct Excerpt {
  std::vector<ExcerptLine> lines;
  std::string crop;  // "lines 3-12 of 200". Empty if nothing is left out.
};

// A line and, if it is compared with another, which of its bytes differ.
struct MarkedLine {
  std::string_view text;
  std::vector<bool> marks;    // Empty, or one for each byte.
  bool marked_blank = false;  // It is blank, and the other line is not.
};

std::size_t line_count(std::string_view text);

// Fewer if the text ends first.
std::vector<MarkedLine> lines_at(std::string_view text, std::size_t first, std::size_t count);

// From the lines that start at the corner, out of a text of `total_lines`. Marked spaces show as
// "·".
Excerpt excerpt_from(const std::vector<MarkedLine>& lines, TextPosition corner,
                     std::size_t total_lines, std::size_t columns);

Excerpt start_of(std::string_view text, Extent extent);

// For standard error, where Java names the cause first and Python names it last.
Excerpt both_ends_of(std::string_view text, Extent extent);

// The sign of a cut may stand on both sides of an excerpt's line.
inline constexpr std::size_t cut_signs_width = 2;

// A title, the excerpt, and which part of the text that is.
Panel text_panel(std::string_view title, const Excerpt& excerpt, const Style& style,
                 Ink mark_ink = Ink::plain);

}  // namespace refute
