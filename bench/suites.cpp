#include "bench/suites.h"

#include <fmt/format.h>

#include <algorithm>

#include "bench/baseline/baselines.h"
#include "generators/draw.h"
#include "generators/generators.h"
#include "reference/arduino.h"
#include "reference/bomberman.h"
#include "reference/shark.h"
#include "solutions/solutions.h"

namespace refute::bench {
namespace {

std::string sweep_name(int size) {
  return fmt::format("{}{}", sweep_prefix, size);
}

// A random walk from a random cell, of as many moves as the board is wide, all survived.
Shape survived_game(std::string name, int size, int percent) {
  return {std::move(name), [=](Random& random) {
            Parts parts{sprinkled_board(random, {size, size}, arduino::empty_cell,
                                        arduino::robot_cell, 10 * percent)};
            parts.point = parts.board.point_at(random.below(parts.board.area()));
            for (int move = 0; move < size; ++move) {
              parts.sequence += static_cast<char>(random.between('1', '9'));
            }
            arduino::Case game = arduino::Format::from_parts(std::move(parts));
            arrange_fate(random, game, arduino::Fate::survives);
            return arduino::Format::print(game);
          }};
}

Shape scattered_bombs(std::string name, int size, int percent, int seconds) {
  return {std::move(name), [=](Random& random) {
            return bomberman::LongFormat::print(
                {sprinkled_board(random, {size, size}, bomberman::empty_cell, bomberman::bomb_cell,
                                 10 * percent),
                 seconds});
          }};
}

// A bomb on every fourth cell of every fourth row, which a branch predictor learns.
Shape bomb_lattice(std::string name, int size, int seconds) {
  return {std::move(name), [=](Random& random) {
            const int phase = random.below(16);
            Board board(size, size, bomberman::empty_cell);
            board.for_each_point([&](Point at) {
              if (at.row % 4 * 4 + at.column % 4 == phase) {
                board[at] = bomberman::bomb_cell;
              }
            });
            return bomberman::LongFormat::print({std::move(board), seconds});
          }};
}

// Every cell is drawn evenly from `cells`.
Shape mixed_blocks(std::string name, int size, std::string_view cells) {
  return {std::move(name), [=](Random& random) {
            shark::Case game{Board(size, size), std::ranges::max(cells) - shark::rainbow_cell};
            for (char& cell : game.board) {
              cell = random.pick(cells);
            }
            return shark::Format::print(game);
          }};
}

std::vector<Shape> arduino_shapes() {
  const int max = arduino::row_bounds.max;
  std::vector<Shape> shapes{survived_game("sparse", max, 1), survived_game("light", max, 5),
                            survived_game("medium", max, 20), survived_game("dense", max, 50)};
  for (const int size : {3, 12, 25, 50, 100}) {
    shapes.push_back(survived_game(sweep_name(size), size, 20));
  }
  return shapes;
}

std::vector<Shape> bomberman_shapes(int max_seconds) {
  const int max = bomberman::row_bounds.max;
  // The largest N that leaves 3 when divided by 4, and the largest that leaves 1.
  const int once = max_seconds - (max_seconds + 1) % 4;
  const int twice = max_seconds - (max_seconds + 3) % 4;
  std::vector<Shape> shapes;
  for (const int seconds : {once, twice}) {
    const std::string phase = seconds == twice ? "-twice" : "";
    shapes.push_back(scattered_bombs("sparse" + phase, max, 1, seconds));
    shapes.push_back(scattered_bombs("medium" + phase, max, 15, seconds));
    shapes.push_back(scattered_bombs("dense" + phase, max, 50, seconds));
    shapes.push_back(bomb_lattice("lattice" + phase, max, seconds));
  }
  for (const int size : {3, 25, 50, 100, 200}) {
    shapes.push_back(scattered_bombs(sweep_name(size), size, 15, twice));
  }
  return shapes;
}

std::vector<Shape> shark_shapes() {
  const int max = shark::size_bounds.max;
  std::vector<Shape> shapes{
      mixed_blocks("uniform", max, "#012345"), mixed_blocks("two-colours", max, "#012"),
      mixed_blocks("plain", max, "12345"), mixed_blocks("rainbow", max, "#000012345"),
      mixed_blocks("walled", max, "###012345")};
  for (const int size : {3, 5, 10, 15, 20}) {
    shapes.push_back(mixed_blocks(sweep_name(size), size, "#012345"));
  }
  return shapes;
}

template <CaseFormat Format>
void solve_by_reference(std::string_view input, std::string& output) {
  output = reference_answer(parse_case<Format>(input));
}

template <CaseFormat Format>
Suite bomberman_suite(const IntBounds& seconds) {
  return {.number = Format::info.number,
          .solution = bomberman::solve,
          .baseline = bomberman::solve_baseline,
          .reference = solve_by_reference<Format>,
          .shapes = bomberman_shapes(seconds.max),
          .rotation = 8,
          .goals = {.min_speedup = 3, .max_copy_ratio = 2}};
}

}  // namespace

std::vector<Suite> suites() {
  return {{.number = arduino::Format::info.number,
           .solution = arduino::solve,
           .baseline = arduino::solve_baseline,
           .reference = solve_by_reference<arduino::Format>,
           .shapes = arduino_shapes(),
           .rotation = 32,
           .goals = {.min_speedup = 20}},
          bomberman_suite<bomberman::ShortFormat>(bomberman::short_game),
          bomberman_suite<bomberman::LongFormat>(bomberman::long_game),
          {.number = shark::Format::info.number,
           .solution = shark::solve,
           .baseline = shark::solve_baseline,
           .reference = solve_by_reference<shark::Format>,
           .shapes = shark_shapes(),
           .rotation = 128,
           .goals = {.min_speedup = 12}}};
}

}  // namespace refute::bench
