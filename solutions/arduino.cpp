// No robot is ever moved. A turn merges the player's row with the two beside it and leaves the
// other rows in order, and likewise the columns. So after t turns his row holds what is left of the
// starting rows within t of him, and only his row and his column differ from the starting board.

#include "solutions/solutions.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "cases/arduino.h"
#include "solutions/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solutions/arduino.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solutions/arduino/lines-inl.h"

HWY_BEFORE_NAMESPACE();
namespace refute::arduino::HWY_NAMESPACE {
namespace {

// The line with only bit i set.
alignas(16) constexpr auto single_bits = [] {
  std::array<std::array<std::uint64_t, 2>, line_bits> lines{};
  for (unsigned i = 0; i < line_bits; ++i) {
    lines[i][i / 64] = std::uint64_t{1} << i % 64;
  }
  return lines;
}();

// step_of() without its division.
constexpr auto steps = [] {
  std::array<Point, 9> table{};
  for (char move = '1'; move <= '9'; ++move) {
    table[move - '1'] = step_of(move);
  }
  return table;
}();

// The two starting rows (or columns) that one turn merges into the player's.
struct Merged {
  unsigned first;
  unsigned second;

  REFUTE_INLINE Line bits() const {
    return Line::load(single_bits[first].data()) | Line::load(single_bits[second].data());
  }
};

// From where the player stands after his step. The merged span grows by a line at each end, or by
// two at the end that he steps towards. His steps are unpredictable, so this does not branch.
REFUTE_INLINE Merged merged_on(int turn, int position, int step, unsigned size) {
  const int across = 2 * turn - 1;
  const unsigned first = position - turn + static_cast<int>(step > 0) * across;
  const unsigned second = position + turn - static_cast<int>(step < 0) * across;
  // Any line off the board, on either side, becomes the empty one after the last.
  return {std::min(first, size), std::min(second, size)};
}

REFUTE_INLINE Line exactly_one(Line a, Line b, Line c) {
  return (a ^ b ^ c).without(a & b);
}

// The robots in line with the player, by the column or row in which they started. Bits within the
// merged span mean nothing.
struct Cross {
  Line row;
  Line column;
};

// Everything has come `turns` cells nearer to the player, along both axes.
int start_of(int now, int player, int turns) {
  return now < player ? now - turns : now + turns;
}

void draw_quadrants(Layout layout, const char* start, Point player, int turns, char* board) {
  const int left_width = player.column - turns;
  const int right_width = layout.columns - 1 - player.column - turns;
  if (left_width <= 0 && right_width <= 0) {
    return;
  }
  for (int row = 0; row < layout.rows; ++row) {
    const int source = start_of(row, player.row, turns);
    if (row == player.row || source < 0 || source >= layout.rows) {
      continue;
    }
    if (left_width > 0) {
      std::memcpy(board + layout.offset(row, turns), start + layout.offset(source, 0), left_width);
    }
    if (right_width > 0) {
      std::memcpy(board + layout.offset(row, player.column + 1),
                  start + layout.offset(source, player.column + 1 + turns), right_width);
    }
  }
}

// Draws the player's row or column, whose cells are `pitch` characters apart.
REFUTE_INLINE void draw_line(Line line, int size, int player, int turns, char* cells, int pitch) {
  std::array<std::uint64_t, 2> words;
  line.store(words.data());
  const auto cell = [&](int start) {
    return (words[start / 64] >> start % 64 & 1) != 0 ? robot_cell : empty_cell;
  };
  for (int start = 0; start < player - turns; ++start) {
    cells[(start + turns) * pitch] = cell(start);
  }
  for (int start = player + turns + 1; start < size; ++start) {
    cells[(start - turns) * pitch] = cell(start);
  }
}

void solve_on_target(std::string_view input, std::string& output) {
  const Layout layout = take_layout(input);
  const std::string_view moves = input.substr(layout.size(), input.size() - layout.size() - 1);
  const auto start = static_cast<int>(input.find(player_cell));
  Point player{start / layout.stride(), start % layout.stride()};

  const Lines lines(layout, input);
  Cross cross{lines.row(player.row), lines.column(player.column)};
  int turn = 0;
  for (const char move : moves) {
    ++turn;
    const Point step = steps[move - '1'];
    player = player + step;
    const Merged rows = merged_on(turn, player.row, step.row, layout.rows);
    const Merged columns = merged_on(turn, player.column, step.column, layout.columns);
    const Line first_row = lines.row(rows.first);
    const Line second_row = lines.row(rows.second);
    // The eight cells where a merging row meets a merging column are those around the player.
    if ((((cross.row | first_row | second_row) & columns.bits()) | (cross.column & rows.bits()))
            .any()) {
      print_number("kraj ", turn, output);
      return;
    }
    cross.row = exactly_one(cross.row, first_row, second_row);
    cross.column =
        exactly_one(cross.column, lines.column(columns.first), lines.column(columns.second));
  }

  print_filled(layout, empty_cell, output);
  char* const board = output.data();
  draw_quadrants(layout, input.data(), player, turn, board);
  draw_line(cross.row, layout.columns, player.column, turn, board + layout.offset(player.row, 0),
            1);
  draw_line(cross.column, layout.rows, player.row, turn, board + player.column, layout.stride());
  board[layout.offset(player.row, player.column)] = player_cell;
}

}  // namespace
}  // namespace refute::arduino::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace refute::arduino {

HWY_EXPORT(solve_on_target);

void solve(std::string_view input, std::string& output) {
  HWY_DYNAMIC_DISPATCH(solve_on_target)(input, output);
}

}  // namespace refute::arduino
#endif
