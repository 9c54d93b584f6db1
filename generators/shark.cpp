#include "generators/generators.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "generators/draw.h"

namespace refute::shark {
namespace {

constexpr int max_side = size_bounds.max;
constexpr int max_colours = colour_bounds.max;
constexpr Size max_size{max_side, max_side};

char any_colour(Random& random, int colours) {
  return colour_cell(random.between(1, colours));
}

Case swarm_case(Random& random, int side, int colours) {
  const std::string_view blocks = std::string_view("#012345").substr(0, 2 + colours);
  return {swarm_board(random, {side, side}, blocks), colours};
}

// Even colours with some rainbows and black blocks: the games with the most ties and falls.
Case evenly_coloured_case(Random& random, int side, int colours) {
  Board board(side, side);
  std::ranges::generate(board, [&] { return any_colour(random, colours); });
  sprinkle(random, board, rainbow_cell, random.pick(std::array{0, 80, 150, 150, 250, 350}));
  sprinkle(random, board, black_cell, random.pick(std::array{0, 60, 120, 200}));
  return {std::move(board), colours};
}

Case any_case(Random& random, int least_side, int most_side) {
  const int side = random.between(least_side, most_side);
  return random.one_in(4) ? swarm_case(random, side, random.between(1, max_colours))
                          : evenly_coloured_case(random, side, random.between(2, max_colours));
}

// A colour from the lowest up that none of the cell's neighbours has, if there is one.
char colour_unlike_neighbours(Random& random, const Board& board, Point at, int lowest) {
  std::string free = std::string("12345").substr(lowest - 1);
  for (const Point step : side_steps) {
    if (board.contains(at + step)) {
      std::erase(free, board[at + step]);
    }
  }
  return free.empty() ? black_cell : random.pick(free);
}

// Fills the empty cells without making a group of them.
void fill_without_groups(Random& random, Board& board, int lowest_colour) {
  board.for_each_point([&](Point at) {
    if (board[at] == empty_cell) {
      board[at] = colour_unlike_neighbours(random, board, at, lowest_colour);
    }
  });
}

Case tiny(Random& random, std::uint64_t number) {
  const int side = in_turn(std::array{1, 3, 2, 3, 3, 2, 3, 3}, number);
  return swarm_case(random, side, random.between(1, 3));
}

Case small(Random& random, std::uint64_t /*number*/) {
  return any_case(random, 3, 5);
}

Case medium(Random& random, std::uint64_t /*number*/) {
  return any_case(random, 6, 10);
}

Case large(Random& random, std::uint64_t /*number*/) {
  return any_case(random, 11, max_side - 1);
}

// What tells equally large groups apart. For standard_block, it is the row, but only if the
// rainbow above a group's normal blocks is not taken for its standard block.
enum class TieLevel { rainbows, row, column, standard_block };

// The place of the rainbow in an upright bar, if it gets one.
std::optional<int> rainbow_in_bar(Random& random, TieLevel level, int length, bool is_first_bar) {
  switch (level) {
    case TieLevel::rainbows:
      return random.one_in(2) ? std::optional(random.below(length)) : std::nullopt;
    case TieLevel::standard_block:
      return is_first_bar ? 0 : random.between(1, length - 1);
    default:
      return std::nullopt;
  }
}

// Upright bars of colour 1, all equally long, on a board with no other group to speak of. They
// start just under the top row: the gap that one leaves then shears those to its right after the
// turn, so the order of removal shows in the score.
Case ties(Random& random, std::uint64_t number) {
  const TieLevel level = in_turn(
      std::array{TieLevel::rainbows, TieLevel::row, TieLevel::column, TieLevel::standard_block},
      number);
  const int side = random.between(7, 9);
  const int length = level == TieLevel::column ? random.between(2, 4) : 4;
  const bool level_tops = level == TieLevel::column || level == TieLevel::standard_block;
  const int shared_top = random.between(1, length - 1);
  const int first_column = random.below(2);
  const int spacing = random.between(3, 4);
  Board board(side, side, empty_cell);
  for (int column = first_column; column < side; column += spacing) {
    const int top = level_tops ? shared_top : random.between(0, side - length);
    for (int row = top; row < top + length; ++row) {
      board[{row, column}] = colour_cell(1);
    }
    if (const auto place = rainbow_in_bar(random, level, length, column == first_column)) {
      board[{top + *place, column}] = rainbow_cell;
    }
  }
  fill_without_groups(random, board, 2);
  return {std::move(board), max_colours};
}

// Colours that reach each other's rainbows, so that groups overlap and share their first cell.
Case shared_rainbows(Random& random, std::uint64_t /*number*/) {
  const int side = random.between(4, 8);
  Board board =
      sprinkled_board(random, {side, side}, empty_cell, rainbow_cell, random.between(120, 320));
  sprinkle(random, board, black_cell, random.pick(std::array{0, 100, 200}));
  fill_without_groups(random, board, random.between(1, 3));
  return {std::move(board), max_colours};
}

Case patterned(Random& random, std::uint64_t number) {
  const int side = random.one_in(4) ? max_side : random.between(4, 12);
  std::string blocks = "#012";
  random.shuffle(blocks);
  Board board =
      patterned_board(random, {side, side}, in_turn(all_patterns, number), blocks[0], blocks[1]);
  sprinkle(random, board, blocks[2], random.pick(std::array{0, 30, 150}));
  return {std::move(board), random.between(2, max_colours)};
}

// All black, all rainbows, rainbows walled in, or no two neighbours alike.
Case no_group(Random& random, std::uint64_t number) {
  const int side = random.one_in(4) ? max_side : random.between(1, 6);
  const int rainbows_per_thousand = in_turn(std::array{0, 1000, 600, 0}, number);
  Board board = sprinkled_board(random, {side, side}, number % 4 == 3 ? empty_cell : black_cell,
                                rainbow_cell, rainbows_per_thousand);
  fill_without_groups(random, board, 1);
  return {std::move(board), max_colours};
}

// Of one colour, or one normal block among rainbows, or both kinds, or with a few others.
Case giant(Random& random, std::uint64_t number) {
  const int colours = random.between(1, max_colours);
  const char colour = any_colour(random, colours);
  const int rainbows_per_thousand = in_turn(std::array{0, 1000, 500, 200}, number);
  Board board = sprinkled_board(random, max_size, colour, rainbow_cell, rainbows_per_thousand);
  if (number % 4 == 3) {
    sprinkle(random, board, black_cell, 60);
    sprinkle(random, board, any_colour(random, colours), 60);
  }
  board[interesting_cell(random, max_size)] = colour;
  return {std::move(board), colours};
}

// A corridor of 210 blocks, which a recursive search follows to its end.
Case snake(Random& random, std::uint64_t number) {
  Board board = patterned_board(random, max_size, Pattern::snake,
                                number % 2 == 0 ? black_cell : empty_cell, colour_cell(1));
  if (number % 4 == 2) {
    std::ranges::replace(board, colour_cell(1), rainbow_cell);
    board[{0, 0}] = colour_cell(1);
  }
  fill_without_groups(random, board, 2);
  return {std::move(board), max_colours};
}

// Every normal block touches the same sea of rainbows, which a search from each block floods anew.
Case rainbow_sea(Random& random, std::uint64_t /*number*/) {
  Board board =
      sprinkled_board(random, max_size, rainbow_cell, empty_cell, random.between(200, 450));
  fill_without_groups(random, board, 1);
  return {std::move(board), max_colours};
}

// Pairs stacked in shafts two cells wide, whose black walls keep falls from joining them into
// larger groups. Without floors across the shafts, that is 140 pairs.
Case longest(Random& random, std::uint64_t number) {
  const int shaft_height = number % 2 == 0 ? max_side : random.between(3, max_side - 1);
  Board board(max_side, max_side, empty_cell);
  board.for_each_point([&](Point at) {
    if (at.row % (shaft_height + 1) == shaft_height || at.column % 3 == 2) {
      board[at] = black_cell;
    } else if (at.column % 3 == 1) {
      board[at] = board[at + Point{0, -1}];
    } else {
      board[at] = colour_unlike_neighbours(random, board, at, 1);
    }
  });
  return {std::move(board), max_colours};
}

Case maximal(Random& random, std::uint64_t number) {
  return number % 4 == 3 ? swarm_case(random, max_side, max_colours)
                         : evenly_coloured_case(random, max_side, max_colours);
}

// Each of the things that a program may count, as many as a board can hold.
enum class Extreme { lone_blocks, pairs, overlapping_groups, rainbows, black_blocks, shared_cells };

char extreme_cell(Extreme most, Point at) {
  switch (most) {
    case Extreme::lone_blocks:
      return colour_cell(1 + (at.row + at.column) % 2);
    case Extreme::pairs:
      return colour_cell(1 + (at.row + at.column / 2) % 2);
    case Extreme::overlapping_groups: {
      // Crosses tile the board. Each has a rainbow in its middle, and four colours around it.
      const int place_in_cross = (at.column + 2 * at.row) % 5;
      return place_in_cross == 0 ? rainbow_cell : colour_cell(place_in_cross);
    }
    case Extreme::black_blocks:
      return black_cell;
    default:
      return rainbow_cell;
  }
}

Case extremes(Random& random, std::uint64_t number) {
  using enum Extreme;
  const Extreme most = in_turn(
      std::array{lone_blocks, pairs, overlapping_groups, rainbows, black_blocks, shared_cells},
      number);
  Board board(max_side, max_side);
  board.for_each_point([&](Point at) { board[at] = extreme_cell(most, at); });
  const int row = random.pick(std::array{0, max_side - 1, random.below(max_side)});
  const int column = random.pick(std::array{0, max_side - max_colours});
  if (most == lone_blocks || most == black_blocks) {
    board[{row, column}] = board[{row, column + 1}] = colour_cell(3);
  } else if (most == rainbows || most == shared_cells) {
    for (int colour = 1; colour <= (most == rainbows ? 1 : max_colours); ++colour) {
      board[{row, column + colour - 1}] = colour_cell(colour);
    }
  }
  return {std::move(board), max_colours};
}

// A program that lists every lone block as a group has its list full before it meets the real one.
Case last_group(Random& /*random*/, std::uint64_t number) {
  Board board(max_side, max_side);
  board.for_each_point([&](Point at) { board[at] = extreme_cell(Extreme::lone_blocks, at); });
  // It comes last by rows and by columns, or first for a search that goes backwards.
  const int corner = number % 4 < 2 ? max_side - 1 : 0;
  const int beside = corner == 0 ? 1 : corner - 1;
  board[{corner, corner}] = colour_cell(max_colours);
  board[number % 2 == 0 ? Point{corner, beside} : Point{beside, corner}] = colour_cell(max_colours);
  return {std::move(board), max_colours};
}

Schedule default_schedule() {
  return {.opening = mix({{{"tiny", 4}},
                          {{"small", 8}, {"medium", 6}, {"ties", 4}, {"shared-rainbows", 2}},
                          {{"no-group", 2}, {"giant", 2}, {"max", 1}, {"snake", 1}},
                          {{"tiny", 12},
                           {"small", 34},
                           {"medium", 36},
                           {"ties", 28},
                           {"shared-rainbows", 24},
                           {"patterned", 10},
                           {"no-group", 4},
                           {"large", 4},
                           {"giant", 3},
                           {"snake", 2},
                           {"rainbow-sea", 1},
                           {"longest", 2},
                           {"max", 10}}}),
          .cycle = mix({{{"tiny", 100},
                         {"small", 400},
                         {"medium", 170},
                         {"ties", 100},
                         {"shared-rainbows", 110},
                         {"patterned", 30},
                         {"no-group", 12},
                         {"large", 30},
                         {"giant", 8},
                         {"snake", 4},
                         {"rainbow-sea", 6},
                         {"longest", 5},
                         {"max", 25}}})};
}

}  // namespace

Generators<Case> generators() {
  return {
      .profiles =
          {
              {"tiny", "N and M up to 3", tiny},
              {"small", "N from 3 to 5", small},
              {"medium", "N from 6 to 10", medium},
              {"large", "N from 11 to 19", large},
              {"ties", "equally large groups that rainbows, row or column must tell apart", ties},
              {"shared-rainbows", "groups of several colours around the same rainbows",
               shared_rainbows},
              {"patterned", "blocks in checks, stripes, rings and lattices", patterned},
              {"no-group", "boards that score 0", no_group},
              {"giant", "one group of up to 400 blocks", giant},
              {"snake", "a winding group of 210 blocks, one block wide", snake},
              {"rainbow-sea", "20 x 20, mostly rainbows that every colour reaches", rainbow_sea},
              {"longest", "20 x 20 in pairs, for games of up to 140 rounds", longest},
              {"max", "N = 20 and M = 5", maximal},
              {"extremes", "20 x 20 with the most lone blocks, groups, rainbows or black blocks",
               extremes},
              {"last-group", "20 x 20 lone blocks, with the one group in a corner", last_group},
          },
      .schedule = default_schedule(),
      .largest =
          mix({{{"extremes", 6}, {"last-group", 4}},
               {{"giant", 2}, {"snake", 1}, {"rainbow-sea", 1}, {"longest", 2}, {"max", 1}}}),
      .judge_set = {{"tiny", 5},
                    {"no-group", 4},
                    {"small", 6},
                    {"shared-rainbows", 5},
                    {"ties", 8},
                    {"medium", 6},
                    {"patterned", 4},
                    {"large", 3},
                    {"giant", 4},
                    {"snake", 3},
                    {"rainbow-sea", 2},
                    {"longest", 3},
                    {"max", 6}},
  };
}

}  // namespace refute::shark
