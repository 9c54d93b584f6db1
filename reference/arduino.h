#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/trace.h"
#include "cases/arduino.h"

namespace refute::arduino {

// The simulation behind both the answer and the trace.
class Game {
 public:
  explicit Game(const Case& input);

  // Calls after(phase) as each phase of each move is done.
  template <class After>
  void play(std::string_view moves, After after) {
    for (const char move : moves) {
      move_player(move);
      after(Phase::player_moves);
      if (lost()) {
        return;
      }
      step_robots();
      after(Phase::robots_step);
      if (lost()) {
        return;
      }
      explode_crowds();
      after(Phase::explosions);
    }
  }

  void play(std::string_view moves) {
    play(moves, [](Phase) {});
  }

  bool lost() const { return robots_on_[player_] > 0; }
  int moves_made() const { return moves_made_; }
  Point player() const { return player_; }
  const std::vector<Point>& robots() const { return robots_; }
  int robots_on(Point cell) const { return robots_on_[cell]; }

  Board robot_board() const;
  std::string answer() const;

 private:
  void move_player(char move);
  void step_robots();
  void explode_crowds();

  Point player_;
  std::vector<Point> robots_;
  Grid<int> robots_on_;
  int moves_made_ = 0;
};

// The judge's output, with its final newline. The case may have no moves.
std::string reference_answer(const Case& input);

Trace reference_trace(const Case& input);

// The game after its first move, if the player survives that move and has another.
std::optional<Case> one_turn_later(const Case& input);

bool player_loses(const Case& input);

}  // namespace refute::arduino
