#include "solutions/solutions.h"

#include <array>

#include "bench/baseline/baselines.h"
#include "reference/shark.h"
#include "tests/solutions/agreement.h"

namespace refute::shark {
namespace {

constexpr std::array<std::string_view, 9> mixes{
    "#012345", "12345", "12", "#012", "#000012345", "###012345", "##1", "#0001", "000000012"};

testing::AssertionResult agrees(const Case& input) {
  return all_answer(solve, solve_baseline, Format::print(input), reference_answer(input));
}

Case mixed_game(Random& random, int size, std::string_view cells) {
  Parts parts{.board = Board(size, size), .integers = {1}};
  for (char& cell : parts.board) {
    cell = random.pick(cells);
  }
  return Format::from_parts(std::move(parts));
}

// Small boards are where groups tie, in each of the four directions.
TEST(SharkSolution, AgreesOnSmallBoards) {
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const int size = random.between(2, 7);
    ASSERT_TRUE(agrees(mixed_game(random, size, random.pick(mixes))));
  }
}

TEST(SharkSolution, AgreesAtEverySize) {
  Random random(2);
  for (int size = 1; size <= size_bounds.max; ++size) {
    for (const std::string_view cells : mixes) {
      ASSERT_TRUE(agrees(mixed_game(random, size, cells)));
    }
  }
}

// All black gives the longest rows of text, and one colour the largest group.
TEST(SharkSolution, AgreesOnBoardsOfOneKind) {
  for (int size = 1; size <= size_bounds.max; ++size) {
    for (const char cell : std::string_view("#015")) {
      ASSERT_TRUE(agrees({Board(size, size, cell), colour_bounds.max}));
    }
  }
}

}  // namespace
}  // namespace refute::shark
