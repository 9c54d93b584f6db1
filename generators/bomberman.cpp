#include "generators/generators.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "generators/draw.h"

namespace refute::bomberman {
namespace {

constexpr int max_side = row_bounds.max;
constexpr Size max_size{row_bounds.max, column_bounds.max};

// Every even N gives a full board, so most are odd.
int early_second(Random& random) {
  return random.pick(std::array{1, 1, 2, 3, 3, 3, 3, 4, 5, 5, 5, 5, 6, 7, 7, 7, 8, 9, 9, 11});
}

int second_after_blasts(std::uint64_t number) {
  return in_turn(std::array{3, 5, 7}, number);
}

// Above about a third, blasts clear nearly everything and all boards end alike.
Board minefield(Random& random, Size size) {
  const int per_thousand = random.pick(std::array{20, 60, 100, 150, 200, 250, 350, 600});
  Board board = sprinkled_board(random, size, empty_cell, bomb_cell, per_thousand);
  board[interesting_cell(random, size)] = bomb_cell;
  return board;
}

Case early_game(Random& random, Board board) {
  return {std::move(board), early_second(random)};
}

Case tiny(Random& random, std::uint64_t number) {
  Board board = swarm_board(random, size_in_turn(number, 3), "..O");
  return {std::move(board), random.between(1, 7)};
}

Case small(Random& random, std::uint64_t /*number*/) {
  const Size size = size_between(random, 1, 6);
  return early_game(random,
                    random.one_in(4) ? swarm_board(random, size, ".O") : minefield(random, size));
}

// A corner that bombs cut off has a bomb at second 5, so seconds 1, 3 and 5 all differ.
Case phases(Random& random, std::uint64_t number) {
  const Size size = size_between(random, 5, 9);
  Board board = sprinkled_board(random, size, empty_cell, bomb_cell, 150);
  board[{0, 1}] = board[{1, 0}] = board[{1, 1}] = bomb_cell;
  board[{0, 0}] = empty_cell;
  return {std::move(board), in_turn(std::array{1, 5, 3, 4, 9, 7, 2}, number)};
}

Case medium(Random& random, std::uint64_t /*number*/) {
  Board board = minefield(random, size_between(random, 5, 20));
  return {std::move(board), random.one_in(4) ? random.between(1, 40) : early_second(random)};
}

Case lines(Random& random, std::uint64_t number) {
  return early_game(random, minefield(random, line_size(random, number, max_side)));
}

Case word_edges(Random& random, std::uint64_t number) {
  return {minefield(random, word_edge_size(random, number, max_side)), second_after_blasts(number)};
}

Case patterned(Random& random, std::uint64_t number) {
  const Size size = size_between(random, 4, random.one_in(8) ? max_side : 24);
  const Pattern pattern = in_turn(all_patterns, number);
  return early_game(random, random.one_in(4)
                                ? patterned_board(random, size, pattern, bomb_cell, empty_cell)
                                : patterned_board(random, size, pattern, empty_cell, bomb_cell));
}

// Empty, full, one bomb or one gap.
Board plain_board(Random& random, std::uint64_t number, Size size) {
  const bool full = number % 2 == 1;
  Board board(size.rows, size.columns, full ? bomb_cell : empty_cell);
  if (number % 4 >= 2) {
    board[interesting_cell(random, size)] = full ? empty_cell : bomb_cell;
  }
  return board;
}

Case plain(Random& random, std::uint64_t number) {
  return early_game(random, plain_board(random, number, size_between(random, 1, 12)));
}

Case large(Random& random, std::uint64_t number) {
  const int per_thousand = in_turn(std::array{100, 300, 40, 450}, number);
  Board board = sprinkled_board(random, max_size, empty_cell, bomb_cell, per_thousand);
  return {std::move(board), 5 + 2 * random.below(2)};
}

// The most bombs, blasts, empty cells, separate bombs, and cells that only one blast reaches.
Case extremes(Random& random, std::uint64_t number) {
  constexpr std::array patterns{Pattern::checks, Pattern::blast_tiling};
  const std::uint64_t kind = number % 4;
  Board board =
      kind < 2 ? plain_board(random, kind, max_size)
               : patterned_board(random, max_size, patterns.at(kind - 2), empty_cell, bomb_cell);
  return {std::move(board), second_after_blasts(number / 4)};
}

// The profiles that depend on the limit on N.
struct Late {
  int max_seconds = 0;

  // The four last seconds, with the odd ones twice as often.
  int last_second(std::uint64_t number) const {
    return max_seconds - in_turn(std::array{1, 3, 0, 1, 3, 2}, number);
  }

  Case last_seconds(Random& random, std::uint64_t number) const {
    return {minefield(random, size_between(random, 2, 8)), last_second(number)};
  }

  // Just past a power of two, where a narrow type overflows, or anywhere.
  Case any_second(Random& random, std::uint64_t number) const {
    const int power = 1 << random.pick(std::array{7, 8, 15, 16, 24, 29});
    const int start = number % 2 == 0 && power < max_seconds ? power : random.below(max_seconds);
    const int second = start - start % 4 + random.pick(std::array{-1, 0, 1, 1, 2, 3, 3, 5});
    return {minefield(random, size_between(random, 2, 8)), std::clamp(second, 1, max_seconds)};
  }

  Case slowest(Random& random, std::uint64_t number) const {
    return {plain_board(random, number, max_size), max_seconds - (random.one_in(2) ? 1 : 3)};
  }

  Case maximal(Random& random, std::uint64_t number) const {
    return {minefield(random, max_size), last_second(number)};
  }
};

// A program that plays every second can take seconds on "max", so the largest board and the largest
// N come apart first, and each kind of edge before the two come together.
Schedule default_schedule() {
  return {.opening = mix({{{"tiny", 6}},
                          {{"phases", 7}, {"small", 6}, {"medium", 3}},
                          {{"lines", 2}, {"word-edges", 2}, {"last-seconds", 3}, {"large", 1}},
                          {{"small", 10},
                           {"medium", 8},
                           {"lines", 4},
                           {"patterned", 4},
                           {"plain", 4},
                           {"any-second", 4},
                           {"last-seconds", 3},
                           {"large", 1}},
                          {{"max", 1}},
                          {{"tiny", 12},
                           {"small", 36},
                           {"phases", 7},
                           {"medium", 22},
                           {"lines", 10},
                           {"word-edges", 8},
                           {"patterned", 10},
                           {"plain", 8},
                           {"any-second", 12},
                           {"last-seconds", 3},
                           {"large", 2}},
                          {{"slowest", 1}}}),
          .cycle = mix({{{"tiny", 90},
                         {"small", 380},
                         {"phases", 56},
                         {"medium", 160},
                         {"lines", 60},
                         {"word-edges", 40},
                         {"patterned", 30},
                         {"plain", 28},
                         {"any-second", 110},
                         {"last-seconds", 33},
                         {"large", 7},
                         {"max", 4},
                         {"slowest", 2}}})};
}

}  // namespace

Generators<Case> generators(const IntBounds& seconds) {
  const Late late{seconds.max};
  return {
      .profiles =
          {
              {"tiny", "sides up to 3, N up to 7", tiny},
              {"small", "sides up to 6, N up to 11", small},
              {"phases", "boards that differ at seconds 1, 3 and 5, N up to 9", phases},
              {"medium", "sides from 5 to 20, N up to 40", medium},
              {"lines", "one to three rows or columns, up to 200 long", lines},
              {"word-edges", "a side next to a multiple of 32, or to 200", word_edges},
              {"patterned", "bombs in checks, stripes, rings and lattices", patterned},
              {"plain", "an empty or a full board, or one cell short of that", plain},
              {"last-seconds", "a small board, N among the four largest",
               std::bind_front(&Late::last_seconds, late)},
              {"any-second", "a small board, N anywhere or next to a power of two",
               std::bind_front(&Late::any_second, late)},
              {"large", "200 x 200, N = 5 or 7", large},
              {"slowest", "200 x 200, all but empty or full, N odd and near the limit",
               std::bind_front(&Late::slowest, late)},
              {"max", "200 x 200, N among the four largest", std::bind_front(&Late::maximal, late)},
              {"extremes", "200 x 200 with the most bombs, blasts or empty cells", extremes},
          },
      .schedule = default_schedule(),
      .largest = mix({{{"extremes", 4}}, {{"large", 1}, {"max", 2}, {"slowest", 2}}}),
      .judge_set = {{"tiny", 5},
                    {"small", 4},
                    {"phases", 7},
                    {"plain", 4},
                    {"medium", 4},
                    {"patterned", 6},
                    {"lines", 4},
                    {"word-edges", 4},
                    {"any-second", 4},
                    {"last-seconds", 6},
                    {"large", 4},
                    {"max", 3},
                    {"slowest", 4}},
  };
}

}  // namespace refute::bomberman
