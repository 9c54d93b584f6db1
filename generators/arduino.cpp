#include "generators/generators.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "generators/draw.h"

// A robot keeps going one way until it is in the player's row, and then never leaves that row; the
// same holds for columns. So on a board whose longer side is S, every robot is gone or has caught
// him after S - 1 moves: the latest loss is on move 99, and only shorter games end with robots.

namespace refute::arduino {
namespace {

struct Chaser {
  Point origin;
  Point at;
};

// A robot that would end the game.
struct Threat {
  Point origin;
  int step = 0;
  bool walked_on = false;
};

// A robot that reaches the player has never met another, so the others move the same without it.
// One pass that drops each such robot therefore finds them all.
std::vector<Threat> find_threats(const Case& input) {
  std::vector<Chaser> chasers;
  chasers.reserve(input.robots.area());
  input.robots.for_each_point([&](Point at) {
    if (input.robots[at] == robot_cell) {
      chasers.push_back({at, at});
    }
  });

  std::vector<Threat> threats;
  threats.reserve(8);
  Grid<std::uint8_t> arrivals(input.robots.rows(), input.robots.columns());
  Point player = input.player;
  for (int move = 1; move <= std::ssize(input.moves) && !chasers.empty(); ++move) {
    player = player + step_of(input.moves[move - 1]);
    for (Chaser& chaser : chasers) {
      const bool walked_on = chaser.at == player;
      chaser.at = chaser.at + Point{std::clamp(player.row - chaser.at.row, -1, 1),
                                    std::clamp(player.column - chaser.at.column, -1, 1)};
      ++arrivals[chaser.at];
      if (chaser.at == player) {
        const Phase phase = walked_on ? Phase::player_moves : Phase::robots_step;
        threats.push_back({chaser.origin, step_number(move, phase), walked_on});
      }
    }
    std::erase_if(chasers, [&](const Chaser& chaser) {
      return arrivals[chaser.at] > 1 || chaser.at == player;
    });
    std::ranges::fill(arrivals, 0);
  }
  return threats;
}

// The step whose threats stay on the board; 0 for none.
int fatal_step(Random& random, const std::vector<Threat>& threats, Fate fate) {
  if (fate == Fate::survives || threats.empty()) {
    return 0;
  }
  if (fate == Fate::loses_midway) {
    return random.pick(threats).step;
  }
  int last = 0;
  for (const Threat& threat : threats) {
    if (fate == Fate::loses_late || threat.walked_on) {
      last = std::max(last, threat.step);
    }
  }
  return last;
}

constexpr int max_side = row_bounds.max;
constexpr int max_moves = move_bounds.max;
constexpr Size max_size{row_bounds.max, column_bounds.max};

// A final board tells more than "kraj X" does, so half of the games are survived.
constexpr std::array usual_fates{Fate::survives,   Fate::unarranged,  Fate::survives,
                                 Fate::loses_late, Fate::survives,    Fate::walks_on_robot,
                                 Fate::survives,   Fate::loses_midway};

// A key that would leave the board bounces off the wall or slides along it.
std::string walk(Random& random, const Board& board, Point at, int length, std::string_view keys) {
  const Swarm swarm(random, keys);
  const int mean_run = random.pick(std::array{1, 1, 2, 8});
  const bool bounces = !random.one_in(3);
  const auto kept_on_board = [&](Point step) {
    if (board.contains(at + step)) {
      return step;
    }
    const Point back{-step.row, -step.column};
    return bounces && board.contains(at + back) ? back : Point{};
  };
  std::string moves(length, stay);
  char key = swarm.draw(random);
  for (char& move : moves) {
    const Point wanted = step_of(key);
    const Point step = kept_on_board({wanted.row, 0}) + kept_on_board({0, wanted.column});
    move = static_cast<char>(stay - 3 * step.row + step.column);
    at = at + step;
    key = random.one_in(mean_run) ? swarm.draw(random) : move;
  }
  return moves;
}

Case game(Random& random, Board robots, Point player, int moves, Fate fate,
          std::string_view keys = "123456789") {
  robots[player] = empty_cell;
  std::string route = walk(random, robots, player, moves, keys);
  Case input{std::move(robots), player, std::move(route)};
  arrange_fate(random, input, fate);
  return input;
}

Case usual_game(Random& random, Board robots, int most_moves) {
  const Point player = interesting_cell(random, {robots.rows(), robots.columns()});
  const int moves = random.between(1, std::clamp(most_moves, 1, max_moves));
  const Fate fate = random.pick(usual_fates);
  return game(random, std::move(robots), player, moves, fate);
}

// Few enough moves that robots are left, as a rule.
Case brief_game(Random& random, Board robots) {
  const int side = std::max(robots.rows(), robots.columns());
  const int most_moves = random.one_in(4) ? side : side / 3;
  return usual_game(random, std::move(robots), most_moves);
}

Board crowd(Random& random, Size size, int per_thousand) {
  return sprinkled_board(random, size, empty_cell, robot_cell, per_thousand);
}

Board any_crowd(Random& random, Size size) {
  return crowd(random, size, random.pick(std::array{30, 100, 200, 300, 500, 700, 900, 1000}));
}

Point corner(Random& random, Size size) {
  const int row = random.below(2) * (size.rows - 1);
  return {row, random.below(2) * (size.columns - 1)};
}

Point opposite(Point at, Size size) {
  return {size.rows - 1 - at.row, size.columns - 1 - at.column};
}

Case tiny(Random& random, std::uint64_t number) {
  return usual_game(random, swarm_board(random, size_in_turn(number, 4), ".R"), 3);
}

Case small(Random& random, std::uint64_t /*number*/) {
  const Size size = size_between(random, 2, 6);
  const int most_moves = random.pick(std::array{1, 2, 3, 6});
  return usual_game(random, any_crowd(random, size), most_moves);
}

Case medium(Random& random, std::uint64_t /*number*/) {
  return brief_game(random, any_crowd(random, size_between(random, 6, 20)));
}

Case lines(Random& random, std::uint64_t number) {
  return brief_game(random, any_crowd(random, line_size(random, number, max_side)));
}

Case word_edges(Random& random, std::uint64_t number) {
  return brief_game(random, any_crowd(random, word_edge_size(random, number, max_side)));
}

Case patterned(Random& random, std::uint64_t number) {
  const Size size = size_between(random, 5, random.one_in(8) ? max_side : 24);
  return brief_game(
      random, patterned_board(random, size, in_turn(all_patterns, number), empty_cell, robot_cell));
}

Case long_walk(Random& random, std::uint64_t number) {
  const Size size = size_between(random, 2, 12);
  const Point player = interesting_cell(random, size);
  const Fate fate = number % 4 == 0 ? Fate::loses_late : Fate::survives;
  const int moves = number % 4 == 2 ? random.between(10, max_moves) : max_moves;
  return game(random, any_crowd(random, size), player, moves, fate);
}

Case walk_in(Random& random, std::uint64_t /*number*/) {
  const Size size = size_between(random, 2, 8);
  const Point player = interesting_cell(random, size);
  const int moves = random.between(1, 8);
  return game(random, crowd(random, size, random.between(400, 900)), player, moves,
              Fate::walks_on_robot, "12346789");
}

// Robots meet only in the player's row and column, three at most, or on the player, up to eight.
Case pile_ups(Random& random, std::uint64_t number) {
  const Size size = size_between(random, 5, 11);
  const Point player{size.rows / 2, size.columns / 2};
  const bool on_player = number % 2 == 0;
  Board robots = crowd(random, size, random.pick(std::array{600, 850, 1000}));
  robots.for_each_point([&](Point at) {
    const int rows_away = std::abs(at.row - player.row);
    const int columns_away = std::abs(at.column - player.column);
    if (on_player ? std::max(rows_away, columns_away) > 1 : std::min(rows_away, columns_away) > 1) {
      robots[at] = empty_cell;
    }
  });
  const int moves = random.between(1, 2);
  return game(random, std::move(robots), player, moves,
              on_player ? Fate::unarranged : Fate::survives, "5");
}

Case crowded(Random& random, std::uint64_t number) {
  const Point player =
      number % 2 == 0 ? corner(random, max_size) : interesting_cell(random, max_size);
  const int per_thousand = in_turn(std::array{150, 1000, 400, 800, 300}, number);
  const int moves = random.between(1, 6);
  return game(random, crowd(random, max_size, per_thousand), player, moves, Fate::survives);
}

Case far_robots(Random& random, std::uint64_t /*number*/) {
  const Size size = random.one_in(2) ? max_size : size_between(random, 70, max_side);
  const Point player = corner(random, size);
  Board robots = crowd(random, size, random.between(2, 12));
  robots[opposite(player, size)] = robot_cell;
  const int moves = random.between(1, 50);
  return game(random, std::move(robots), player, moves, Fate::survives);
}

// The player keeps to the wall across from the last robot, which then needs 99 moves.
Case late_loss(Random& random, std::uint64_t number) {
  Size size{max_side, random.one_in(4) ? random.between(20, max_side) : random.between(1, 8)};
  const bool is_wide = random.one_in(2);
  if (is_wide) {
    std::swap(size.rows, size.columns);
  }
  const Point player = corner(random, size);
  const bool has_crowd = number % 2 == 0;
  Board robots = crowd(random, size, has_crowd ? random.between(50, 400) : 0);
  robots[opposite(player, size)] = robot_cell;
  const std::string_view along_wall = is_wide ? "258" : "456";
  return game(random, std::move(robots), player, max_moves, Fate::loses_late,
              number % 4 == 0 ? "123456789" : along_wall);
}

// A full board with the player staying in a corner keeps the most robots moving for longest.
Case slowest(Random& random, std::uint64_t number) {
  const Point player = corner(random, max_size);
  return game(random, Board(max_size.rows, max_size.columns, robot_cell), player, max_moves,
              number % 2 == 0 ? Fate::survives : Fate::loses_late, "5");
}

Case maximal(Random& random, std::uint64_t number) {
  const Point player = interesting_cell(random, max_size);
  return game(random, any_crowd(random, max_size), player, max_moves,
              in_turn(std::array{Fate::survives, Fate::loses_late, Fate::loses_midway}, number));
}

// Each of the things that a program may count, as many as a board can hold.
Case extremes(Random& random, std::uint64_t number) {
  enum class Most { robots, moved_robots, explosions, robots_on_player, moves };
  using enum Most;
  const Most most =
      in_turn(std::array{robots, moved_robots, explosions, robots_on_player, moves}, number);
  const bool in_middle = most == explosions || most == robots_on_player;
  const Point player = in_middle ? Point{max_side / 2, max_side / 2} : corner(random, max_size);
  return game(random, Board(max_size.rows, max_size.columns, robot_cell), player,
              most == moved_robots || most == explosions ? 1 : max_moves,
              most == robots || most == robots_on_player ? Fate::unarranged : Fate::survives, "5");
}

Schedule default_schedule() {
  return {.opening = mix({{{"tiny", 6}},
                          {{"small", 8}, {"medium", 4}, {"pile-ups", 2}, {"walk-in", 2}},
                          {{"lines", 2},
                           {"long-walk", 2},
                           {"far-robots", 1},
                           {"crowded", 1},
                           {"late-loss", 1},
                           {"max", 1}},
                          {{"tiny", 10},
                           {"small", 44},
                           {"medium", 36},
                           {"lines", 14},
                           {"word-edges", 10},
                           {"patterned", 10},
                           {"long-walk", 12},
                           {"walk-in", 8},
                           {"pile-ups", 10},
                           {"late-loss", 6},
                           {"far-robots", 4},
                           {"crowded", 4},
                           {"max", 1},
                           {"slowest", 1}}}),
          .cycle = mix({{{"tiny", 90},
                         {"small", 400},
                         {"medium", 220},
                         {"lines", 60},
                         {"word-edges", 40},
                         {"patterned", 30},
                         {"long-walk", 40},
                         {"walk-in", 40},
                         {"pile-ups", 40},
                         {"late-loss", 16},
                         {"far-robots", 12},
                         {"crowded", 7},
                         {"max", 4},
                         {"slowest", 1}}})};
}

}  // namespace

Generators<Case> generators() {
  return {
      .profiles =
          {
              {"tiny", "sides up to 4, up to 3 moves", tiny},
              {"small", "sides from 2 to 6, up to 6 moves", small},
              {"medium", "sides from 6 to 20", medium},
              {"lines", "one to three rows or columns, up to 100 long", lines},
              {"word-edges", "a side next to 32, 64, 96 or 100", word_edges},
              {"patterned", "robots in checks, stripes, rings and lattices", patterned},
              {"long-walk", "up to 100 moves on a small board", long_walk},
              {"walk-in", "the player moves onto a robot", walk_in},
              {"pile-ups", "three robots on a cell, or up to eight on the player", pile_ups},
              {"crowded", "100 x 100 with thousands of robots left after a few moves", crowded},
              {"far-robots", "a few robots, up to 198 away from the player", far_robots},
              {"late-loss", "the player loses as late as move 99, the latest possible", late_loss},
              {"slowest", "100 x 100, full of robots that take the longest to meet", slowest},
              {"max", "100 x 100 with 100 moves, survived or lost", maximal},
              {"extremes", "100 x 100 with the most robots, explosions or moves", extremes},
          },
      .schedule = default_schedule(),
      .largest =
          mix({{{"extremes", 5}}, {{"crowded", 2}, {"max", 3}, {"slowest", 1}, {"late-loss", 1}}}),
      .judge_set = {{"tiny", 4},
                    {"small", 6},
                    {"walk-in", 4},
                    {"pile-ups", 4},
                    {"long-walk", 4},
                    {"medium", 6},
                    {"lines", 4},
                    {"word-edges", 4},
                    {"patterned", 5},
                    {"late-loss", 4},
                    {"far-robots", 2},
                    {"crowded", 5},
                    {"max", 6},
                    {"slowest", 2}},
  };
}

void arrange_fate(Random& random, Case& input, Fate fate) {
  if (fate == Fate::unarranged) {
    return;
  }
  const std::vector<Threat> threats = find_threats(input);
  const int fatal = fatal_step(random, threats, fate);
  for (const Threat& threat : threats) {
    if (threat.step != fatal) {
      input.robots[threat.origin] = empty_cell;
    }
  }
}

}  // namespace refute::arduino
