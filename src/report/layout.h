#pragma once

// Colours and arranges printable text for a terminal.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

// What the place that text goes to can show.
struct Style {
  bool colour = false;
  int width = 0;  // Terminal columns; 0 if it is not a terminal.
};

enum class Ink : std::uint8_t {
  plain,
  good,
  bad,
  warning,
  faint,
  strong,
  command,    // Something to type.
  good_cell,  // The two sides of a difference.
  bad_cell,
  red,  // The hues of a board.
  orange,
  green,
  blue,
  purple,
  cyan,
};

// The text as it is, without colour.
std::string paint(const Style& style, Ink ink, std::string_view text);

// Lines that stay together, possibly painted.
using Panel = std::vector<std::string>;

inline constexpr std::size_t panel_gap = 4;
inline constexpr std::size_t panel_indent = 2;
inline constexpr std::size_t field_indent = 11;

// Paint takes no room, and Hangul and its like take two columns.
std::size_t display_width(std::string_view text);
std::size_t panel_width(const Panel& panel);

// With spaces after it.
std::string padded(std::string_view text, std::size_t width);

// The columns to lay text out in after an indent: at least a few, and not too many to read.
std::size_t room_after(std::size_t indent, const Style& style);

// Side by side if all fit in the width, else one below the other. Empty panels are left out.
Panel arranged(const std::vector<Panel>& panels, std::size_t width);

// Says under a panel which part of the whole it shows, if only a part.
void append_crop_note(Panel& panel, std::string_view crop, const Style& style);

// Each line with an indent and a newline.
std::string indented(const Panel& panel, std::size_t indent);

// Broken at spaces on a terminal. Elsewhere a sentence stays on one line, where grep finds it.
Panel wrapped(std::string_view text, std::size_t indent, const Style& style, Ink ink = Ink::plain);

// Wrapped and indented like a panel.
std::string paragraph(std::string_view text, const Style& style, Ink ink = Ink::plain);

// A label in the margin, and the lines beside it.
std::string field(std::string_view label, const Panel& lines, const Style& style);

}  // namespace refute
