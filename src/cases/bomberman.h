#pragma once

// 16918 Bomberman and 16919 Bomberman 2: one game, with different limits on N.

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "cases/case_format.h"

namespace refute::bomberman {

inline constexpr IntBounds row_bounds{"R", 1, 200};
inline constexpr IntBounds column_bounds{"C", 1, 200};
inline constexpr IntBounds short_game{"N", 1, 200};
inline constexpr IntBounds long_game{"N", 1, 1'000'000'000};

inline constexpr char empty_cell = '.';
inline constexpr char bomb_cell = 'O';

// Traces and checkpoints number a step by its second.
struct Case {
  Board board;
  int seconds = 1;

  friend bool operator==(const Case&, const Case&) = default;
};

template <const IntBounds& SecondBounds>
struct FormatFor {
  using Case = bomberman::Case;

  static Schema schema() {
    return {
        .rows = row_bounds, .columns = column_bounds, .cells = ".O", .integers = {SecondBounds}};
  }

  static Case parse(Scanner& scanner) {
    const int rows = scanner.integer(row_bounds);
    const int columns = scanner.integer(column_bounds);
    const int seconds = scanner.integer(SecondBounds);
    scanner.end_line();
    Case input{scanner.board(rows, columns, ".O"), seconds};
    scanner.end_input();
    return input;
  }

  static std::string print(const Case& input) {
    return fmt::format("{} {} {}\n{}", input.board.rows(), input.board.columns(), input.seconds,
                       board_text(input.board));
  }

  static bool is_legal(const Case& input) {
    const auto is_cell = [](char cell) { return cell == empty_cell || cell == bomb_cell; };
    return row_bounds.admits(input.board.rows()) && column_bounds.admits(input.board.columns()) &&
           SecondBounds.admits(input.seconds) && std::ranges::all_of(input.board, is_cell);
  }

  static Parts to_parts(const Case& input) {
    return {.board = input.board, .integers = {input.seconds}};
  }

  static Case from_parts(Parts parts) {
    return {std::move(parts.board), static_cast<int>(parts.integers.at(0))};
  }
};

struct ShortFormat : FormatFor<short_game> {
  static constexpr ProblemInfo info{"16918", "bomberman", "Bomberman", {2, 512, 8}};
};

struct LongFormat : FormatFor<long_game> {
  static constexpr ProblemInfo info{"16919", "bomberman2", "Bomberman 2", {2, 512, 8}};
};

}  // namespace refute::bomberman
