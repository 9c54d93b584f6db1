#include "solutions/baseline/bomberman.h"

#include <array>
#include <cstring>

#include "problems/bomberman.h"
#include "solutions/text.h"

namespace refute::bomberman {
namespace {

// A board's text with room for a row above and below, so that a blast needs no bounds checks.
constexpr int margin = column_bounds.max + 1;
using Canvas = std::array<char, (row_bounds.max + 2) * margin>;

// Fills the board with bombs and sets off the old ones. Returns where the new board starts.
const char* explode(Layout layout, const char* bombs, Canvas& canvas) {
  char* const board = canvas.data() + margin;
  const int size = layout.size();
  const int stride = layout.stride();
  std::memset(board, bomb_cell, size);
  for (int at = 0; at < size; ++at) {
    if (bombs[at] == bomb_cell) {
      board[at - stride] = empty_cell;
      board[at - 1] = board[at] = board[at + 1] = empty_cell;
      board[at + stride] = empty_cell;
    }
  }
  write_newlines(layout, board);
  return board;
}

}  // namespace

void solve_baseline(std::string_view input, std::string& output) {
  const Layout layout = take_layout(input);
  const int seconds = take_number(input);
  if (seconds % 2 == 0) {
    print_filled(layout, bomb_cell, output);
    return;
  }
  Canvas first;
  Canvas second;
  const char* board = input.data();
  if (seconds > 1) {
    board = explode(layout, board, first);
    if (seconds % 4 == 1) {
      board = explode(layout, board, second);
    }
  }
  output.assign(board, layout.size());
}

}  // namespace refute::bomberman
