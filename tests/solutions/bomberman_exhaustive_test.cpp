#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "bench/baseline/baselines.h"
#include "reference/bomberman.h"
#include "solutions/solutions.h"

namespace refute::bomberman {
namespace {

constexpr int last_second = 12;

// Plays the reference's game once, and asks both solutions about each second of it.
void expect_every_second(const Board& board, const std::vector<std::string>& headers) {
  const std::string bombs = board_text(board);
  Game game(board);
  std::string input;
  std::string output;
  for (const std::string& header : headers) {
    game.play(game.second() + 1);
    const std::string expected = board_text(game.board());
    input.assign(header).append(bombs);
    solve(input, output);
    ASSERT_EQ(output, expected) << "the solution, on\n" << input;
    solve_baseline(input, output);
    ASSERT_EQ(output, expected) << "the baseline, on\n" << input;
  }
}

void expect_every_board(int rows, int columns) {
  Board board(rows, columns, empty_cell);
  std::vector<std::string> headers;
  for (int seconds = 1; seconds <= last_second; ++seconds) {
    const std::string input = ShortFormat::print({board, seconds});
    headers.push_back(input.substr(0, input.find('\n') + 1));
  }
  for (int bombs = 0; bombs < 1 << board.area(); ++bombs) {
    int bit = 0;
    for (char& cell : board) {
      cell = (bombs >> bit++ & 1) != 0 ? bomb_cell : empty_cell;
    }
    ASSERT_NO_FATAL_FAILURE(expect_every_second(board, headers));
  }
}

// One test per number of rows, so that ctest can spread them over the cores.
using BombermanEveryBoard = testing::TestWithParam<int>;

TEST_P(BombermanEveryBoard, AgreesForTwelveSeconds) {
  const int rows = GetParam();
  for (int columns = 1; rows * columns <= REFUTE_EXHAUSTIVE_CELLS; ++columns) {
    ASSERT_NO_FATAL_FAILURE(expect_every_board(rows, columns));
  }
}

INSTANTIATE_TEST_SUITE_P(Rows, BombermanEveryBoard, testing::Range(1, REFUTE_EXHAUSTIVE_CELLS + 1));

}  // namespace
}  // namespace refute::bomberman
