#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "base/trace.h"
#include "cases/shark.h"

namespace refute::shark {

struct Group {
  int size = 0;
  int rainbows = 0;
  Point standard;

  // The group with the greatest rank is removed.
  auto rank() const { return std::tuple(size, rainbows, standard.row, standard.column); }
};

// The simulation behind both the answer and the trace.
class Game {
 public:
  explicit Game(const Board& board);

  // Calls after(phase) as each phase is done. Without a group it does nothing and gives false.
  template <class After>
  bool play_round(After after) {
    find_groups();
    if (groups_.empty()) {
      return false;
    }
    choose_group();
    after(Phase::choice);
    remove_chosen();
    after(Phase::removal);
    apply_gravity();
    after(Phase::first_gravity);
    turn_counter_clockwise();
    after(Phase::turn);
    apply_gravity();
    after(Phase::second_gravity);
    return true;
  }

  template <class After>
  void play(After after) {
    while (play_round(after)) {
    }
  }

  const Board& board() const { return board_; }
  int round() const { return round_; }
  int score() const { return score_; }
  std::string answer() const { return std::to_string(score_) + '\n'; }

  // The current round's groups, and the blocks of the chosen one.
  const std::vector<Group>& groups() const { return groups_; }
  const std::vector<Point>& chosen() const { return blocks_; }

 private:
  void find_groups();
  Group collect_blocks(Point standard);
  void choose_group();
  void remove_chosen();
  void apply_gravity();
  void turn_counter_clockwise();

  Board board_;
  int round_ = 0;
  int score_ = 0;
  std::vector<Group> groups_;
  std::vector<Point> blocks_;

  // Searches are numbered, so a cell reached by one search is still new to the next.
  int search_ = 0;
  Grid<int> last_search_;
  Board unturned_;
};

// The judge's output, with its final newline.
std::string reference_answer(const Case& input);

Trace reference_trace(const Case& input);

// The board after one round, if it has a group. An input has no empty cells, so they turn black.
std::optional<Case> one_turn_later(const Case& input);

}  // namespace refute::shark
