#include "bench/baseline/baselines.h"

#include <array>
#include <cstdint>
#include <cstring>

#include "cases/arduino.h"
#include "solutions/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/baseline/arduino.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace refute::arduino::HWY_NAMESPACE {
namespace {

constexpr int max_cells = row_bounds.max * column_bounds.max;

int sign(int value) {
  return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

// A list of the live robots, and a count per cell to find those that meet.
class Robots {
 public:
  Robots(Layout layout, const char* board) : layout_(layout) {
    std::memset(arrivals_.data(), 0, layout.size());
    for (int row = 0; row < layout.rows; ++row) {
      for (int column = 0; column < layout.columns; ++column) {
        if (board[layout.offset(row, column)] == robot_cell) {
          robots_[count_++] = {static_cast<std::int16_t>(row), static_cast<std::int16_t>(column)};
        }
      }
    }
  }

  // Plays the robots' turn. True if one of them is on the player or reaches him.
  bool chase(Point player) {
    const Layout layout = layout_;
    const int count = count_;
    for (int i = 0; i < count; ++i) {
      const int row = robots_[i].row + sign(player.row - robots_[i].row);
      const int column = robots_[i].column + sign(player.column - robots_[i].column);
      robots_[i] = {static_cast<std::int16_t>(row), static_cast<std::int16_t>(column)};
      ++arrivals_[layout.offset(row, column)];
    }
    if (arrivals_[layout.offset(player.row, player.column)] != 0) {
      return true;
    }
    int survivors = 0;
    for (int i = 0; i < count; ++i) {
      const Robot robot = robots_[i];
      std::uint8_t& arrivals = arrivals_[layout.offset(robot.row, robot.column)];
      if (arrivals == 1) {
        robots_[survivors++] = robot;
      }
      arrivals = 0;
    }
    count_ = survivors;
    return false;
  }

  void draw(char* board) const {
    for (int i = 0; i < count_; ++i) {
      board[layout_.offset(robots_[i].row, robots_[i].column)] = robot_cell;
    }
  }

 private:
  struct Robot {
    std::int16_t row;
    std::int16_t column;
  };

  Layout layout_;
  int count_ = 0;
  std::array<Robot, max_cells> robots_;
  std::array<std::uint8_t, max_cells + row_bounds.max> arrivals_;
};

void baseline_on_target(std::string_view input, std::string& output) {
  const Layout layout = take_layout(input);
  const auto start = static_cast<int>(input.find(player_cell));
  Point player{start / layout.stride(), start % layout.stride()};
  Robots robots(layout, input.data());

  const char* const moves = input.data() + layout.size();
  for (int turn = 0; moves[turn] != '\n'; ++turn) {
    player = player + step_of(moves[turn]);
    if (robots.chase(player)) {
      print_number("kraj ", turn + 1, output);
      return;
    }
  }
  print_filled(layout, empty_cell, output);
  robots.draw(output.data());
  output[layout.offset(player.row, player.column)] = player_cell;
}

}  // namespace
}  // namespace refute::arduino::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace refute::arduino {

HWY_EXPORT(baseline_on_target);

void solve_baseline(std::string_view input, std::string& output) {
  HWY_DYNAMIC_DISPATCH(baseline_on_target)(input, output);
}

}  // namespace refute::arduino
#endif
