#include "report/board_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "report/wording.h"

namespace refute {
namespace {

struct MarkShape {
  char before = ' ';
  char after = ' ';
  Ink ink = Ink::plain;
};

// In Mark's order. Changes are many, so theirs is the quietest shape.
constexpr std::array<MarkShape, 5> mark_shapes{{
    {' ', ' ', Ink::plain},
    {' ', '\'', Ink::plain},
    {' ', '*', Ink::bad},
    {'[', ']', Ink::strong},
    {'<', '>', Ink::strong},
}};

// In Hue's order.
constexpr std::array hue_inks{Ink::faint, Ink::plain, Ink::red,    Ink::orange,
                              Ink::green, Ink::blue,  Ink::purple, Ink::cyan};
static_assert(hue_inks.size() == static_cast<std::size_t>(Hue::rainbow) + 1);

std::string glyph(char cell) {
  return {cell >= ' ' && cell <= '~' ? cell : '?'};
}

std::string painted_glyph(const Trace& trace, char cell, const Style& style) {
  const Symbol* symbol = symbol_of(trace, cell);
  return paint(style, symbol ? hue_inks.at(static_cast<std::size_t>(symbol->hue)) : Ink::plain,
               glyph(cell));
}

std::string with_mark(const std::string& content, Mark mark, const Style& style) {
  const MarkShape& shape = mark_shapes.at(static_cast<std::size_t>(mark));
  const auto side = [&](char sign) {
    return sign == ' ' ? " " : paint(style, shape.ink, {&sign, 1});
  };
  return side(shape.before) + content + side(shape.after);
}

std::size_t cell_width(bool with_badges) {
  return with_badges ? 4 : 3;
}

std::size_t ruler_width(const Board& board) {
  return std::to_string(board.rows()).size() + 1;
}

std::string column_ruler(const Board& board, const Window& window, std::size_t width) {
  // Numbers of three digits would run together.
  const int every = window.last_column > 99 && window.columns() >= 5 ? 5 : 1;
  std::string ruler;
  for (int column = window.first_column; column <= window.last_column; ++column) {
    if (column % every == 0) {
      const std::string number = std::to_string(column);
      const std::size_t end = ruler_width(board) + (column - window.first_column) * width + 2;
      ruler.resize(end - number.size(), ' ');
      ruler += number;
    }
  }
  return ruler;
}

std::string cell_text(const Trace& trace, const Frame& frame, Point at, const Style& style,
                      Ink mark_ink) {
  const Mark mark = frame.marks.contains(at) ? frame.marks[at] : Mark::none;
  if (mark != Mark::none && mark_ink != Ink::plain) {
    return paint(style, mark_ink, with_mark(glyph(frame.board[at]), mark, {}));
  }
  std::string content = painted_glyph(trace, frame.board[at], style);
  if (frame.badges.contains(at) && frame.badges[at] != 0) {
    content += paint(style, Ink::faint, glyph(frame.badges[at]));
  }
  return padded(with_mark(content, mark, style), cell_width(frame.badges.area() > 0));
}

}  // namespace

Window clipped(const Window& window, const Board& board) {
  return {std::max(window.first_row, 1), std::min(window.last_row, board.rows()),
          std::max(window.first_column, 1), std::min(window.last_column, board.columns())};
}

Window narrowed(const Window& window, int rows, int columns, Point focus) {
  rows = std::min(rows, window.rows());
  columns = std::min(columns, window.columns());
  const int top =
      std::clamp(focus.row + 1 - rows / 2, window.first_row, window.last_row - rows + 1);
  const int left = std::clamp(focus.column + 1 - columns / 2, window.first_column,
                              window.last_column - columns + 1);
  return {top, top + rows - 1, left, left + columns - 1};
}

std::string window_words(const Window& window, const Board& board) {
  return listed({range_words("row", window.first_row, window.last_row, board.rows()),
                 range_words("column", window.first_column, window.last_column, board.columns())});
}

const Symbol* symbol_of(const Trace& trace, char cell) {
  const auto symbol = std::ranges::find(trace.symbols, cell, &Symbol::cell);
  return symbol == trace.symbols.end() ? nullptr : &*symbol;
}

int columns_fitting(const Board& board, bool with_badges, std::size_t room) {
  const std::size_t for_cells = room - std::min(room, ruler_width(board));
  return static_cast<int>(std::clamp<std::size_t>(for_cells / cell_width(with_badges), 1, INT_MAX));
}

Panel board_panel(const Trace& trace, const Frame& frame, const Window& window, const Style& style,
                  Ink mark_ink) {
  const std::size_t width = cell_width(frame.badges.area() > 0);
  Panel panel{paint(style, Ink::faint, column_ruler(frame.board, window, width))};
  for (int row = window.first_row; row <= window.last_row; ++row) {
    std::string line =
        paint(style, Ink::faint, fmt::format("{:>{}} ", row, ruler_width(frame.board) - 1));
    for (int column = window.first_column; column <= window.last_column; ++column) {
      line += cell_text(trace, frame, {row - 1, column - 1}, style, mark_ink);
    }
    panel.push_back(std::move(line));
  }
  return panel;
}

std::vector<std::string> legend_entries(const Trace& trace, const Style& style) {
  std::vector<std::string> entries;
  for (const Symbol& symbol : trace.symbols) {
    const bool renamed = !symbol.notation.empty() && symbol.notation != glyph(symbol.cell);
    entries.push_back(fmt::format("{} {}{}", painted_glyph(trace, symbol.cell, style),
                                  printable(symbol.meaning),
                                  renamed ? " (" + printable(symbol.notation) + ")" : ""));
  }
  const std::string any_cell = paint(style, Ink::faint, "_");
  for (const MarkMeaning& mark : trace.marks) {
    const std::string sample = with_mark(any_cell, mark.mark, style);
    entries.push_back(sample.substr(sample.starts_with(' ') ? 1 : 0) + ' ' +
                      printable(mark.meaning));
  }
  if (!trace.badge_meaning.empty()) {
    entries.push_back(any_cell + paint(style, Ink::faint, "n ") + printable(trace.badge_meaning));
  }
  return entries;
}

std::string in_notation(const Trace& trace, const Board& board, const Window& window) {
  std::string text;
  for (int row = window.first_row; row <= window.last_row; ++row) {
    for (int column = window.first_column; column <= window.last_column; ++column) {
      const char cell = board[{row - 1, column - 1}];
      const Symbol* symbol = symbol_of(trace, cell);
      text += symbol && !symbol->notation.empty() ? symbol->notation : glyph(cell);
      text += column < window.last_column ? std::string_view(trace.separator) : "\n";
    }
  }
  return text;
}

}  // namespace refute
