#include "report/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace refute {
namespace {

// In Ink's order. Only the terminal's own palette, which its user has tuned to the background.
constexpr std::array<std::string_view, 15> ink_codes{
    "", "1;32", "1;31", "33", "2", "1", "36", "7;32", "7;31", "31", "33", "32", "34", "35", "36"};
static_assert(ink_codes.size() == static_cast<std::size_t>(Ink::cyan) + 1);

constexpr std::size_t widest_text = 100;
constexpr std::size_t least_room = 16;

// From a character's first byte. The East Asian scripts start at U+3000, and emoji take four bytes.
std::size_t character_width(unsigned char lead) {
  if ((lead & 0xc0) == 0x80) {
    return 0;
  }
  return (lead >= 0xe3 && lead <= 0xed) || lead >= 0xf0 ? 2 : 1;
}

Panel beside(Panel left, const Panel& right) {
  const std::size_t width = panel_width(left) + panel_gap;
  left.resize(std::max(left.size(), right.size()));
  for (std::size_t i = 0; i < right.size(); ++i) {
    left[i] = padded(left[i], width) + right[i];
  }
  return left;
}

Panel above(Panel top, const Panel& bottom) {
  top.emplace_back();
  top.insert(top.end(), bottom.begin(), bottom.end());
  return top;
}

// Takes as many words off the line as fit, and at least one.
std::string_view take_words(std::string_view& line, std::size_t room) {
  std::size_t end = line.find(' ', line.find_first_not_of(' '));
  while (end < line.size()) {
    const std::size_t further = line.find(' ', end + 1);
    if (display_width(line.substr(0, further)) > room) {
      break;
    }
    end = further;
  }
  const std::string_view words = line.substr(0, end);
  line.remove_prefix(std::min(line.find_first_not_of(' ', words.size()), line.size()));
  return words;
}

}  // namespace

std::string paint(const Style& style, Ink ink, std::string_view text) {
  if (!style.colour || ink == Ink::plain || text.empty()) {
    return std::string(text);
  }
  return fmt::format("\x1b[{}m{}\x1b[0m", ink_codes.at(static_cast<std::size_t>(ink)), text);
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  bool in_paint = false;
  for (const char byte : text) {
    if (in_paint || byte == '\x1b') {
      in_paint = byte != 'm';
    } else {
      width += character_width(byte);
    }
  }
  return width;
}

std::size_t panel_width(const Panel& panel) {
  std::size_t width = 0;
  for (const std::string& line : panel) {
    width = std::max(width, display_width(line));
  }
  return width;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, display_width(text)), ' ');
}

std::size_t room_after(std::size_t indent, const Style& style) {
  const std::size_t width = style.width > 0 ? style.width : widest_text;
  return std::clamp(width, indent + least_room, widest_text) - indent;
}

Panel arranged(const std::vector<Panel>& panels, std::size_t width) {
  std::size_t needed = 0;
  for (const Panel& panel : panels) {
    needed += panel.empty() ? 0 : panel_width(panel) + (needed > 0 ? panel_gap : 0);
  }
  const auto join = needed <= width ? beside : above;
  Panel result;
  for (const Panel& panel : panels) {
    if (!panel.empty()) {
      result = result.empty() ? panel : join(result, panel);
    }
  }
  return result;
}

void append_crop_note(Panel& panel, std::string_view crop, const Style& style) {
  const std::size_t room = panel_width(panel);
  while (!crop.empty()) {
    const std::string_view phrase =
        crop.size() + 2 <= room ? crop : crop.substr(0, crop.find(", "));
    panel.push_back(paint(style, Ink::faint, "(" + std::string(phrase) + ")"));
    crop.remove_prefix(std::min(phrase.size() + 2, crop.size()));
  }
}

std::string indented(const Panel& panel, std::size_t indent) {
  std::string text;
  for (const std::string& line : panel) {
    const std::string_view content = trim_end(line);
    text.append(content.empty() ? 0 : indent, ' ').append(content) += '\n';
  }
  return text;
}

Panel wrapped(std::string_view text, std::size_t indent, const Style& style, Ink ink) {
  const std::size_t room = room_after(indent, style);
  Panel lines;
  for (std::string_view line : split_lines(text)) {
    while (style.width > 0 && display_width(line) > room) {
      lines.push_back(paint(style, ink, take_words(line, room)));
    }
    if (!line.empty()) {
      lines.push_back(paint(style, ink, line));
    }
  }
  return lines;
}

std::string paragraph(std::string_view text, const Style& style, Ink ink) {
  return indented(wrapped(text, panel_indent, style, ink), panel_indent);
}

std::string field(std::string_view label, const Panel& lines, const Style& style) {
  if (panel_width(lines) == 0) {
    return "";
  }
  const std::string margin = padded(paint(style, Ink::strong, label) + ' ', field_indent);
  return margin + indented(lines, field_indent).substr(field_indent);
}

}  // namespace refute
