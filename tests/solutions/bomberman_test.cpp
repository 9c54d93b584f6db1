#include <array>

#include "bench/baseline/baselines.h"
#include "reference/bomberman.h"
#include "solutions/solutions.h"
#include "tests/solutions/agreement.h"

namespace refute::bomberman {
namespace {

testing::AssertionResult agrees(const Case& input) {
  return all_answer(solve, solve_baseline, LongFormat::print(input), reference_answer(input));
}

// The stride, the text's length and the last word's fill all pass every edge on the way.
TEST(BombermanSolution, AgreesAtEveryWidth) {
  Random random(1);
  for (int columns = 1; columns <= column_bounds.max; ++columns) {
    for (const int rows : {1, 2, 3, 8, random.between(9, 60)}) {
      const int percent = random.pick(std::array{0, 5, 15, 30, 100});
      const Board board = scattered(random, rows, columns, percent, bomb_cell, empty_cell);
      for (const int seconds : {1, 2, 3, 5}) {
        ASSERT_TRUE(agrees({board, seconds}));
      }
    }
  }
}

TEST(BombermanSolution, AgreesOnTheTallestBoardsAndTheLongestGames) {
  Random random(2);
  for (const int columns : {1, 2, 62, 63, 64, 127, 128, 191, 192, 200}) {
    const Board board = scattered(random, row_bounds.max, columns, 15, bomb_cell, empty_cell);
    for (const int seconds : {long_game.max - 3, long_game.max - 1, long_game.max}) {
      ASSERT_TRUE(agrees({board, seconds}));
    }
  }
}

}  // namespace
}  // namespace refute::bomberman
