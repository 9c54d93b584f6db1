#include "solutions/solutions.h"

#include <algorithm>
#include <array>

#include "bench/baseline/baselines.h"
#include "reference/arduino.h"
#include "tests/solutions/agreement.h"

namespace refute::arduino {
namespace {

// Around the edges of a strip, a vector of each width, a word and the board.
constexpr std::array edges{1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 80, 96, 97, 99, 100};

testing::AssertionResult agrees(const Case& input) {
  return all_answer(solve, solve_baseline, Format::print(input), reference_answer(input));
}

Case random_game(Random& random, int rows, int columns, int percent, int moves) {
  Parts parts{scattered(random, rows, columns, percent, robot_cell, empty_cell)};
  parts.point = parts.board.point_at(random.below(rows * columns));
  for (int made = 0; made < moves; ++made) {
    parts.sequence += static_cast<char>(random.between('1', '9'));
  }
  return Format::from_parts(std::move(parts));
}

// Removes every robot that could reach the player in his first `turns` turns.
void clear_way(Case& input, int turns) {
  Point player = input.player;
  for (int turn = 0; turn < turns; ++turn) {
    player = player + step_of(input.moves[turn]);
  }
  input.robots.for_each_point([&](Point at) {
    if (std::max(std::abs(at.row - player.row), std::abs(at.column - player.column)) <= turns) {
      input.robots[at] = empty_cell;
    }
  });
}

TEST(ArduinoSolution, AgreesOnSmallGames) {
  Random random(1);
  for (int i = 0; i < 5000; ++i) {
    const int rows = random.between(1, 9);
    const int columns = random.between(1, 9);
    const int percent = random.pick(std::array{5, 15, 40, 90});
    ASSERT_TRUE(agrees(random_game(random, rows, columns, percent, random.between(1, 6))));
  }
}

TEST(ArduinoSolution, PrintsTheStartingBoardAfterNoMoves) {
  Random random(2);
  for (const int size : edges) {
    const Case input = random_game(random, size, size, 50, 0);
    ASSERT_TRUE(all_answer(solve, solve_baseline, Format::print(input),
                           board_text(with_player(input.robots, input.player))));
  }
}

TEST(ArduinoSolution, PrintsCrowdedFinalBoardsAtEveryEdge) {
  Random random(3);
  for (const int rows : edges) {
    for (const int columns : edges) {
      const int moves = random.between(1, 1 + std::max(rows, columns) / 4);
      Case input = random_game(random, rows, columns, 30, moves);
      clear_way(input, moves);
      const std::string expected = reference_answer(input);
      ASSERT_FALSE(expected.starts_with("kraj"));
      ASSERT_TRUE(all_answer(solve, solve_baseline, Format::print(input), expected));
    }
  }
}

TEST(ArduinoSolution, FindsLateLossesAtEveryEdge) {
  Random random(4);
  int late_losses = 0;
  for (const int rows : edges) {
    for (const int columns : edges) {
      Case input = random_game(random, rows, columns, 5, move_bounds.max);
      const int safe_turns = random.below(std::max(rows, columns));
      clear_way(input, safe_turns);
      const std::string expected = reference_answer(input);
      late_losses += expected.starts_with("kraj") && safe_turns >= 32 ? 1 : 0;
      ASSERT_TRUE(all_answer(solve, solve_baseline, Format::print(input), expected));
    }
  }
  EXPECT_GT(late_losses, 20);
}

}  // namespace
}  // namespace refute::arduino
