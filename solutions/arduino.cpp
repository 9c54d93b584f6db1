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
#include "solutions/arduino/merges-inl.h"
#include "solutions/simd/bitboard-inl.h"

HWY_BEFORE_NAMESPACE();
namespace refute::arduino::HWY_NAMESPACE {
namespace {

// Line i has only bit i set.
constexpr LineTable single_bits = [] {
  LineTable table{};
  for (int i = 0; i < line_bits; ++i) {
    table.line(i)[i / 64] = std::uint64_t{1} << i % 64;
  }
  return table;
}();

// Line i has the bits below i set.
constexpr LineTable bits_below = [] {
  LineTable table{};
  for (int i = 0; i < line_bits; ++i) {
    std::fill_n(table.line(i), i / 64, ~std::uint64_t{0});
    table.line(i)[i / 64] = (std::uint64_t{1} << i % 64) - 1;
  }
  return table;
}();

// Cells in line with the player: his row, then his column. A cell goes by the column or row in
// which its robot started.
using Cross = simd::Bitboard<2 * line_words>;

// The cells of the cross that one turn brings to the player.
REFUTE_INLINE Cross arriving(const Merges& rows, const Merges& columns, int turn) {
  return Cross::load(columns.first(single_bits, turn), rows.first(single_bits, turn)) |
         Cross::load(columns.second(single_bits, turn), rows.second(single_bits, turn));
}

// The cells of the cross that have come to the player within so many turns.
REFUTE_INLINE Cross arrived(Layout layout, const Path& path, int turns) {
  const Point player = path.after(turns);
  return Cross::load(bits_below.line(std::min(player.column + turns + 1, layout.columns)),
                     bits_below.line(std::min(player.row + turns + 1, layout.rows))) ^
         Cross::load(bits_below.line(std::max(player.column - turns, 0)),
                     bits_below.line(std::max(player.row - turns, 0)));
}

struct Outcome {
  Cross robots;  // The bits of cells that have arrived mean nothing.
  Cross fatal;   // The cells that arrived with a robot.
};

// Plays on after a loss, which spares each turn a test.
REFUTE_INLINE Outcome play(const Lines& lines, Point start, const Merges& rows,
                           const Merges& columns, int turns) {
  Cross robots = Cross::load(lines.rows().line(start.row), lines.columns().line(start.column));
  Cross fatal = Cross::every_word(0);
#pragma GCC unroll 2
  for (int turn = 0; turn < turns; ++turn) {
    const Cross first =
        Cross::load(rows.first(lines.rows(), turn), columns.first(lines.columns(), turn));
    const Cross second =
        Cross::load(rows.second(lines.rows(), turn), columns.second(lines.columns(), turn));
    const Cross either = first | second;
    // The eight cells where a merging row meets a merging column are those around the player.
    fatal = fatal | ((robots | either) & arriving(rows, columns, turn));
    // A cell keeps a robot if exactly one of the three lines brings one.
    robots = (robots ^ either).without(first & second);
  }
  return {robots, fatal};
}

// Counted from 1. Each cell arrives once, so the cells tell the turn.
REFUTE_INLINE int losing_move(const Cross& fatal, const Merges& rows, const Merges& columns) {
  int turn = 0;
  while (!(fatal & arriving(rows, columns, turn)).any()) {
    ++turn;
  }
  return turn + 1;
}

// Copying finished rows is faster than putting each newline into a filled board.
void print_empty(Layout layout, std::string& output) {
  const Layout band{std::min(layout.rows, 16), layout.columns};
  output.resize(layout.size());
  char* const board = output.data();
  std::memset(board, empty_cell, band.size());
  write_newlines(band, board);
  for (int done = band.size(); done < layout.size(); done += band.size()) {
    std::memcpy(board + done, board, std::min(band.size(), layout.size() - done));
  }
}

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
void draw_line(const std::uint64_t* words, int size, int player, int turns, char* cells,
               int pitch) {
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
  // The line of moves follows the board.
  const int turns = static_cast<int>(input.size()) - layout.size() - 1;
  const auto offset = static_cast<int>(input.find(player_cell));
  const Point start{offset / layout.stride(), offset % layout.stride()};

  const Text text(input);
  const Path path(start, text.at(layout.size()), turns);
  const Lines lines(layout, text);
  const Merges rows(path.rows, turns, layout.rows);
  const Merges columns(path.columns, turns, layout.columns);
  // Once the rows or the columns have run out, all robots are in one line, and no more can meet.
  const int busy_turns = std::min({rows.last_turn(), columns.last_turn(), turns});
  const Outcome outcome = play(lines, start, rows, columns, busy_turns);
  const Cross latecomers = arrived(layout, path, turns) ^ arrived(layout, path, busy_turns);
  const Cross fatal = outcome.fatal | (outcome.robots & latecomers);
  if (fatal.any()) {
    print_number("kraj ", losing_move(fatal, rows, columns), output);
    return;
  }

  std::array<std::uint64_t, 2 * line_words> cross;
  outcome.robots.store(cross.data());
  const Point player = path.after(turns);
  print_empty(layout, output);
  char* const board = output.data();
  draw_quadrants(layout, input.data(), player, turns, board);
  draw_line(cross.data(), layout.columns, player.column, turns,
            board + layout.offset(player.row, 0), 1);
  draw_line(cross.data() + line_words, layout.rows, player.row, turns, board + player.column,
            layout.stride());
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
