#include "reference/arduino.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

namespace refute::arduino {
namespace {

constexpr std::array<Point, 8> neighbour_steps{
    {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}};

int manhattan_distance(Point a, Point b) {
  return std::abs(a.row - b.row) + std::abs(a.column - b.column);
}

// There is never a tie, and the nearest neighbour lies towards the player, so on the board.
Point neighbour_nearest_to(Point player, Point robot) {
  Point nearest = robot;
  int least = std::numeric_limits<int>::max();
  for (const Point step : neighbour_steps) {
    const int distance = manhattan_distance(robot + step, player);
    if (distance < least) {
      least = distance;
      nearest = robot + step;
    }
  }
  return nearest;
}

}  // namespace

Game::Game(const Case& input)
    : player_(input.player), robots_on_(input.robots.rows(), input.robots.columns()) {
  robots_.reserve(std::ranges::count(input.robots, robot_cell));
  input.robots.for_each_point([&](Point at) {
    if (input.robots[at] == robot_cell) {
      robots_.push_back(at);
      robots_on_[at] = 1;
    }
  });
}

void Game::move_player(char move) {
  player_ = player_ + step_of(move);
  ++moves_made_;
}

void Game::step_robots() {
  for (Point& robot : robots_) {
    --robots_on_[robot];
    robot = neighbour_nearest_to(player_, robot);
    ++robots_on_[robot];
  }
}

void Game::explode_crowds() {
  const auto is_alone = [&](Point robot) { return robots_on_[robot] == 1; };
  const auto first_wreck = std::partition(robots_.begin(), robots_.end(), is_alone);
  std::for_each(first_wreck, robots_.end(), [&](Point wreck) { robots_on_[wreck] = 0; });
  robots_.erase(first_wreck, robots_.end());
}

Board Game::robot_board() const {
  Board board(robots_on_.rows(), robots_on_.columns(), empty_cell);
  for (const Point robot : robots_) {
    board[robot] = robot_cell;
  }
  return board;
}

std::string Game::answer() const {
  if (lost()) {
    return "kraj " + std::to_string(moves_made_) + '\n';
  }
  return board_text(with_player(robot_board(), player_));
}

std::string reference_answer(const Case& input) {
  Game game(input);
  game.play(input.moves);
  return game.answer();
}

std::optional<Case> one_turn_later(const Case& input) {
  if (input.moves.size() < 2) {
    return std::nullopt;
  }
  Game game(input);
  game.play(input.moves.substr(0, 1));
  if (game.lost()) {
    return std::nullopt;
  }
  return Case{game.robot_board(), game.player(), input.moves.substr(1)};
}

bool player_loses(const Case& input) {
  Game game(input);
  game.play(input.moves);
  return game.lost();
}

}  // namespace refute::arduino
