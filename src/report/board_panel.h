#pragma once

// Boards for a terminal, drawn from a trace's description of its cells.

#include <climits>
#include <cstddef>
#include <string>
#include <vector>

#include "base/grid.h"
#include "base/trace.h"
#include "report/layout.h"

namespace refute {

// A part of a board. Rows and columns count from 1, with both ends included.
struct Window {
  int first_row = 1;
  int last_row = INT_MAX;
  int first_column = 1;
  int last_column = INT_MAX;

  int rows() const { return last_row - first_row + 1; }
  int columns() const { return last_column - first_column + 1; }
  bool empty() const { return last_row < first_row || last_column < first_column; }

  bool contains(Point at) const {
    return at.row + 1 >= first_row && at.row < last_row && at.column + 1 >= first_column &&
           at.column < last_column;
  }

  friend bool operator==(const Window&, const Window&) = default;
};

// The part of the window that lies on the board.
Window clipped(const Window& window, const Board& board);

// At most so many rows and columns of a clipped window, with the focus as near the middle as it
// goes.
Window narrowed(const Window& window, int rows, int columns, Point focus);

// "rows 3-12 of 200, columns 1-20 of 200". Empty if the window shows the whole board.
std::string window_words(const Window& window, const Board& board);

// Null for a cell that the trace does not describe.
const Symbol* symbol_of(const Trace& trace, char cell);

// The columns of a board that fit in so many of a terminal's. At least 1.
int columns_fitting(const Board& board, bool with_badges, std::size_t room);

// The window of a frame's board, with rulers. Marks show by shape, and in the ink if one is given.
Panel board_panel(const Trace& trace, const Frame& frame, const Window& window, const Style& style,
                  Ink mark_ink = Ink::plain);

// What each symbol, mark and badge stands for.
std::vector<std::string> legend_entries(const Trace& trace, const Style& style);

// The window of a board as the problem's input would write it.
std::string in_notation(const Trace& trace, const Board& board, const Window& window);

}  // namespace refute
