#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <utility>

#include "solutions/wrong/mistakes.h"

namespace refute::arduino {
namespace {

constexpr std::string_view crowd_rule =
    "All the robots on a cell are destroyed when there are two or more, and only then.";
constexpr std::string_view at_once_rule =
    "All robots step at once, one cell each; only where they end up counts.";
constexpr std::string_view walk_rule = "The player loses at once if he moves onto a robot.";
constexpr std::string_view chase_rule =
    "The player moves first; the robots then step towards his new cell.";
constexpr std::string_view step_rule =
    "A robot steps to the one of its 8 neighbours that is nearest to the player.";
constexpr std::string_view far_rule =
    "Every robot steps towards the player, who can be up to 198 away.";
constexpr std::string_view kraj_rule = "X is the move on which the player loses, counted from 1.";
constexpr std::string_view size_rule = "R and C can both be 100, with a robot on any cell but one.";

constexpr MistakeInfo bugs[] = {
    {"third-robot-survives",
     "Two robots on a cell destroy each other, and a third that arrives there survives.",
     crowd_rule},
    {"only-pairs-explode",
     "Robots explode only where there are exactly two, so three on a cell all go on.", crowd_rule},
    {"robots-merge", "Robots that meet go on as one robot.", crowd_rule},
    {"counts-not-reset",
     "The robots on each cell are counted without clearing the counts of earlier moves.",
     "Only robots that are on a cell after the same move destroy each other."},
    {"cell-key-uses-rows",
     "Cells are numbered row * R + column, so on a wide board different cells share a number.",
     "Only robots on the same cell destroy each other; a row has C cells."},
    {"explosion-before-catch",
     "Robots that reach the player together explode before they catch him.",
     "The player loses as soon as any robot lands on him, even if several do."},
    {"robots-move-one-at-a-time",
     "Robots step in turn on one board, and collide with robots that have yet to move.",
     at_once_rule},
    {"robots-move-again",
     "Robots step while the board is scanned, so one that goes down or right is met again.",
     at_once_rule},
    {"leaving-erases-arrival",
     "A robot clears the cell that it leaves, erasing a robot that has just arrived there.",
     at_once_rule},
    {"robots-move-first", "The robots step before the player moves.", chase_rule},
    {"robots-chase-old-cell", "The robots step towards the cell that the player has just left.",
     chase_rule},
    {"no-diagonal-steps", "Robots step only up, down, left or right.", step_rule},
    {"bounds-swapped", "A robot's next row is checked against C, and its next column against R.",
     "The board has R rows and C columns."},
    {"player-crushes-robot", "Walking onto a robot goes unnoticed, and the player overwrites it.",
     walk_rule},
    {"robot-steps-off-player",
     "Walking onto a robot goes unnoticed, and the robot then steps off, downwards if it can.",
     walk_rule},
    {"robot-steps-off-upwards",
     "Walking onto a robot goes unnoticed, and the robot then steps off, upwards if it can.",
     walk_rule},
    {"staying-skips-robots", "The robots do not step when the player stays.",
     "Key 5 is a move like any other: the robots step after it."},
    {"staying-erases-player",
     "The player's old cell is cleared after the new one is drawn, so key 5 erases him.",
     "On key 5 the player stays on his cell, and the final board shows him there."},
    {"keypad-upside-down", "Keys 1, 2 and 3 go up, and keys 7, 8 and 9 go down.",
     "Keys 7, 8 and 9 go up and keys 1, 2 and 3 go down; rows count from the top."},
    {"last-move-skipped", "The last move is never made.",
     "Every digit on the last line is a move."},
    {"kraj-from-zero", "The X of \"kraj X\" is one too low.", kraj_rule},
    {"kraj-one-too-high", "The X of \"kraj X\" is one too high.", kraj_rule},

    {"nearest-search-from-100",
     "The search for the nearest cell starts from a distance of 100, so far robots find none.",
     far_rule, true},
    {"distance-in-a-byte", "Distances are kept in a signed byte, and turn negative above 127.",
     far_rule, true},
    {"cell-key-joins-digits",
     "A cell's key is its row and column written together, so (1, 11) and (11, 1) share one.",
     "Only robots on the same cell destroy each other.", true},
    {"hundredth-move-lost", "The buffer for the moves has room for 99 and a terminator.",
     "There can be 100 moves.", true},
    {"arrays-one-too-small",
     "Arrays of 100 are indexed from 1, so the robots of row and column 100 are lost.", size_rule,
     true},
    {"row-in-one-word", "A row is read into 64 bits, so the robots beyond column 64 are lost.",
     size_rule, true},
    {"robot-list-too-short", "Only the first 1,000 robots are kept.", size_rule, true},
};

consteval Bug operator""_bug(const char* name, std::size_t length) {
  return find_bug(bugs, {name, length});
}

// As the trace draws a robot and the player on one cell.
constexpr char lost_cell = 'X';

int sign(int number) {
  return std::clamp(number, -1, 1);
}

// The number whose digits are the row's and then the column's, as in str(r) + str(c).
int joined_digits(Point at) {
  return at.row * (at.column < 10 ? 10 : 100) + at.column;
}

class FlawedChase {
 public:
  FlawedChase(const Case& input, Bug bug, std::vector<Checkpoint>* path)
      : bug_(bug), path_(path), board_(input.robots), player_(input.player) {
    board_.for_each_point([&](Point at) {
      if (board_[at] == robot_cell && has_room_for(at)) {
        robots_.push_back(at);
      }
    });
    const int longer_side = std::max(board_.rows(), board_.columns());
    counts_.resize(bug == "cell-key-joins-digits"_bug ? 100 * longer_side
                                                      : longer_side * longer_side);
  }

  std::string play(std::string_view moves) {
    if (path_ != nullptr) {
      path_->push_back({0, picture()});
    }
    for (move_ = 1; move_ <= std::ssize(moves); ++move_) {
      if (!is_move_read(moves)) {
        record(Phase::player_moves);
        break;
      }
      play_move(moves[move_ - 1]);
      if (lost_) {
        return "kraj " + std::to_string(reported_move()) + '\n';
      }
    }
    return board_text(picture());
  }

 private:
  bool has_room_for(Point robot) const {
    switch (bug_) {
      case "arrays-one-too-small"_bug:
        return robot.row + 1 < row_bounds.max && robot.column + 1 < column_bounds.max;
      case "row-in-one-word"_bug:
        return robot.column < 64;
      case "robot-list-too-short"_bug:
        return robots_.size() < 1000;
      default:
        return true;
    }
  }

  bool is_move_read(std::string_view moves) const {
    return !(bug_ == "last-move-skipped"_bug && move_ == std::ssize(moves)) &&
           !(bug_ == "hundredth-move-lost"_bug && move_ == move_bounds.max);
  }

  int reported_move() const {
    if (bug_ == "kraj-from-zero"_bug) {
      return move_ - 1;
    }
    return bug_ == "kraj-one-too-high"_bug ? move_ + 1 : move_;
  }

  void play_move(char key) {
    const Point old_cell = player_;
    if (bug_ == "robots-move-first"_bug) {
      play_robots(player_);
    }
    if (!lost_) {
      move_player(key);
    }
    record(Phase::player_moves);
    if (lost_) {
      return;
    }
    if (bug_ == "robots-move-first"_bug || (bug_ == "staying-skips-robots"_bug && key == stay)) {
      record(Phase::robots_step);
    } else {
      play_robots(bug_ == "robots-chase-old-cell"_bug ? old_cell : player_);
    }
    record(Phase::explosions);
  }

  void move_player(char key) {
    Point step = step_of(key);
    if (bug_ == "keypad-upside-down"_bug) {
      step.row = -step.row;
    }
    // Only the wrong keypad leads off the board. Such a move is ignored.
    if (board_.contains(player_ + step)) {
      player_ = player_ + step;
    }
    player_erased_ = bug_ == "staying-erases-player"_bug && key == stay;
    if (bug_ == "player-crushes-robot"_bug) {
      std::erase(robots_, player_);
    }
    const bool checks_for_robot =
        bug_ != "robot-steps-off-player"_bug && bug_ != "robot-steps-off-upwards"_bug;
    lost_ = checks_for_robot && robots_on_player() > 0;
  }

  void play_robots(Point target) {
    if (bug_ == "robots-move-one-at-a-time"_bug || bug_ == "robots-move-again"_bug) {
      step_on_one_board();
    } else if (bug_ == "leaving-erases-arrival"_bug) {
      step_erasing_arrivals();
    } else {
      for (Point& robot : robots_) {
        robot = next_cell(robot, target);
      }
    }
    const int catchers = robots_on_player();
    lost_ = bug_ == "explosion-before-catch"_bug ? catchers == 1 : catchers > 0;
    if (bug_ != "robots-move-first"_bug) {
      record(Phase::robots_step);
    }
    if (!lost_) {
      explode();
    }
  }

  Point next_cell(Point robot, Point target) const {
    switch (bug_) {
      case "robot-steps-off-player"_bug:
      case "robot-steps-off-upwards"_bug:
      case "no-diagonal-steps"_bug:
      case "bounds-swapped"_bug:
      case "nearest-search-from-100"_bug:
      case "distance-in-a-byte"_bug:
        return search_neighbours(robot, target);
      default:
        return robot + Point{sign(target.row - robot.row), sign(target.column - robot.column)};
    }
  }

  std::string_view search_order() const {
    if (bug_ == "no-diagonal-steps"_bug) {
      return "2468";
    }
    return bug_ == "robot-steps-off-upwards"_bug ? "78946123" : "12346789";
  }

  // The first of equals wins. A robot that finds no cell stays.
  Point search_neighbours(Point robot, Point target) const {
    Point best = robot;
    int least = bug_ == "nearest-search-from-100"_bug ? 100 : std::numeric_limits<int>::max();
    for (const char key : search_order()) {
      const Point next = robot + step_of(key);
      if (!board_.contains(next) ||
          (bug_ == "bounds-swapped"_bug && !board_.contains({next.column, next.row}))) {
        continue;
      }
      int distance = std::abs(next.row - target.row) + std::abs(next.column - target.column);
      if (bug_ == "distance-in-a-byte"_bug && distance > std::numeric_limits<std::int8_t>::max()) {
        distance -= 256;
      }
      if (distance < least) {
        least = distance;
        best = next;
      }
    }
    return best;
  }

  // A robot that steps onto another destroys both, though the other might have moved away.
  void step_on_one_board() {
    draw_robots(board_);
    const Board at_start = board_;
    board_.for_each_point([&](Point at) {
      const bool has_turn = bug_ == "robots-move-again"_bug || at_start[at] == robot_cell;
      if (board_[at] == robot_cell && has_turn && at != player_) {
        const Point next = next_cell(at, player_);
        board_[at] = empty_cell;
        board_[next] = board_[next] == robot_cell && next != player_ ? empty_cell : robot_cell;
      }
    });
    robots_.clear();
    board_.for_each_point([&](Point at) {
      if (board_[at] == robot_cell) {
        robots_.push_back(at);
      }
    });
  }

  // The robots are counted correctly, but one survives only if the board still shows it.
  void step_erasing_arrivals() {
    std::ranges::sort(robots_, {}, [](Point at) { return std::pair(at.row, at.column); });
    for (Point& robot : robots_) {
      board_[robot] = empty_cell;
      robot = next_cell(robot, player_);
      board_[robot] = robot_cell;
    }
    std::erase_if(robots_, [&](Point robot) { return board_[robot] == empty_cell; });
  }

  int& count_at(Point at) {
    if (bug_ == "cell-key-joins-digits"_bug) {
      return counts_[joined_digits(at)];
    }
    const int row_length = bug_ == "cell-key-uses-rows"_bug ? board_.rows() : board_.columns();
    return counts_[at.row * row_length + at.column];
  }

  // Whether one of the robots that share a cell stays. It may lower the count for the others.
  bool survives(int& count) const {
    switch (bug_) {
      case "third-robot-survives"_bug:
        return std::exchange(count, 0) % 2 == 1;
      case "robots-merge"_bug:
        return std::exchange(count, 0) > 0;
      case "only-pairs-explode"_bug:
        return count != 2;
      default:
        return count == 1;
    }
  }

  void explode() {
    if (bug_ != "counts-not-reset"_bug) {
      std::ranges::fill(counts_, 0);
    }
    for (const Point robot : robots_) {
      ++count_at(robot);
    }
    std::erase_if(robots_, [&](Point robot) { return !survives(count_at(robot)); });
  }

  int robots_on_player() const { return static_cast<int>(std::ranges::count(robots_, player_)); }

  void draw_robots(Board& board) const {
    std::ranges::fill(board, empty_cell);
    for (const Point robot : robots_) {
      board[robot] = robot_cell;
    }
  }

  Board picture() const {
    Board board(board_.rows(), board_.columns());
    draw_robots(board);
    if (lost_) {
      board[player_] = lost_cell;
    } else if (!player_erased_) {
      board[player_] = player_cell;
    }
    return board;
  }

  void record(Phase phase) {
    if (path_ != nullptr && !(lost_ && phase == Phase::explosions)) {
      path_->push_back({step_number(move_, phase), picture()});
    }
  }

  Bug bug_;
  std::vector<Checkpoint>* path_;
  Board board_;  // Up to date only for the bugs that move robots on it.
  Point player_;
  std::vector<Point> robots_;
  std::vector<int> counts_;
  int move_ = 0;
  bool lost_ = false;
  bool player_erased_ = false;
};

}  // namespace

std::string solve_with(const Case& input, Bug bug, std::vector<Checkpoint>* path) {
  return FlawedChase(input, bug, path).play(input.moves);
}

std::vector<Mistake<Case>> planted_mistakes() {
  return plant<Case>(bugs, solve_with);
}

}  // namespace refute::arduino
