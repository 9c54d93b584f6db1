#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "solutions/wrong/mistakes.h"

namespace refute::shark {
namespace {

constexpr std::string_view group_rule =
    "A group has at least two blocks, and at least one of them is a normal block.";
constexpr std::string_view empty_rule =
    "A removed block leaves an empty cell, which belongs to no group.";
constexpr std::string_view rainbow_rule =
    "Among the largest groups, the one with the most rainbow blocks is chosen.";
constexpr std::string_view standard_rule =
    "The standard block is the group's normal block with the smallest row, then the smallest "
    "column.";
constexpr std::string_view position_rule =
    "After size and rainbows, the standard block with the largest row wins, then the one with the "
    "largest column.";
constexpr std::string_view black_rule = "Black blocks never fall, and nothing falls past them.";
constexpr std::string_view fall_rule =
    "Every block but a black one falls until it rests on another block or on the floor.";
constexpr std::string_view round_rule = "A round is removal, gravity, the turn, and gravity again.";
constexpr std::string_view turn_rule =
    "The board turns counter-clockwise: its last column becomes its first row.";

constexpr MistakeInfo bugs[] = {
    {"rainbow-stays-visited",
     "A rainbow block that one search has visited is missing from later groups.",
     "A rainbow block can belong to groups of several colours at once."},
    {"rainbows-alone-form-group", "Rainbow blocks with no normal block count as a group.",
     group_rule},
    {"single-block-is-group", "A lone normal block counts as a group.", group_rule},
    {"pair-is-no-group", "A group must have more than two blocks.", group_rule},
    {"empty-counts-as-rainbow", "The search takes empty cells for rainbow blocks.", empty_rule},
    {"removed-becomes-rainbow",
     "Removed blocks are set to 0, so empty cells and rainbow blocks are one and the same.",
     empty_rule},
    {"last-colour-ignored", "Groups of colour M are never looked for.",
     "The colours are 1 to M, both included."},
    {"no-rainbow-tie-break", "Groups of equal size are told apart by position alone.",
     rainbow_rule},
    {"fewest-rainbows-win",
     "Of groups of equal size, the one with the fewest rainbow blocks is chosen.", rainbow_rule},
    {"stale-rainbow-count",
     "The best rainbow count is not updated when a larger group takes the lead.", rainbow_rule},
    {"rainbow-as-standard",
     "A rainbow block can be the standard block; of two groups that share it, the first found "
     "wins.",
     standard_rule},
    {"rainbow-as-standard-last-wins",
     "A rainbow block can be the standard block; of two groups that share it, the last found wins.",
     standard_rule},
    {"last-block-as-standard",
     "The standard block is the normal block with the largest row and column.", standard_rule},
    {"smallest-row-wins", "A tie goes to the smallest row.", position_rule},
    {"smallest-column-wins", "A tie within a row goes to the smallest column.", position_rule},
    {"first-group-wins",
     "A tie goes to the group found first: the smallest row, then the smallest column.",
     position_rule},
    {"column-before-row", "A tie is broken by column before row.", position_rule},
    {"black-blocks-fall", "Black blocks fall like the others.", black_rule},
    {"blocks-fall-through-black", "Blocks fall past black blocks into the empty cells below.",
     black_rule},
    {"blocks-fall-one-cell", "Gravity moves a block one cell at most.", fall_rule},
    {"gravity-from-the-top",
     "Gravity scans from the top, so a block stays when the one under it falls later.", fall_rule},
    {"top-row-never-falls", "Gravity's loop stops short of the top row.", fall_rule},
    {"rainbows-never-fall", "Only normal blocks fall.", fall_rule},
    {"no-first-gravity", "Nothing falls before the turn.", round_rule},
    {"no-second-gravity", "Nothing falls after the turn.", round_rule},
    {"clockwise-turn", "The board turns clockwise.", turn_rule},
    {"transpose-for-turn",
     "Rows and columns are exchanged, which mirrors the board instead of turning it.", turn_rule},
    {"score-not-squared", "A group scores its size.", "A group scores the square of its size."},

    {"position-key-too-narrow",
     "Positions are compared as row * 10 + column, so a far column outweighs a row.", position_rule,
     true},
    {"arrays-one-too-small",
     "The search's arrays of 20 are indexed from 1, so row and column 20 join no group.",
     "N can be 20.", true},
    {"queue-too-short", "The search's queue holds only 256 blocks.", "A group can have 400 blocks.",
     true},
    {"score-in-a-short", "The score is kept in 16 bits.", "The score can reach 160,000.", true},
    {"at-most-100-rounds", "The game is cut off after 100 rounds.",
     "The game goes on for as long as there is a group.", true},
};

consteval Bug operator""_bug(const char* name, std::size_t length) {
  return find_bug(bugs, {name, length});
}

struct Candidate {
  std::vector<Point> blocks;
  int rainbows = 0;
  Point standard;

  int size() const { return static_cast<int>(blocks.size()); }
};

std::pair<int, int> reading_order(Point at) {
  return {at.row, at.column};
}

// A breadth-first search from each unvisited block, which forgets its rainbows afterwards.
class FlawedSearch {
 public:
  FlawedSearch(const Board& board, int colours, Bug bug)
      : board_(board), colours_(colours), bug_(bug), visited_(board.rows(), board.columns()) {}

  std::vector<Point> best_group() {
    Candidate best;
    Candidate found;
    board_.for_each_point([&](Point at) {
      if (visited_[at] != 0 || !starts_group(at)) {
        return;
      }
      flood(at, found);
      if (found.size() < least_size()) {
        return;
      }
      if (bug_ == "stale-rainbow-count"_bug && found.size() > best.size()) {
        found.rainbows = best.rainbows;
      }
      if (best.size() == 0 || beats(found, best)) {
        std::swap(best, found);
      }
    });
    return std::move(best.blocks);
  }

 private:
  bool is_searched(Point at) const {
    const int limit = bug_ == "arrays-one-too-small"_bug ? size_bounds.max - 1 : size_bounds.max;
    return board_.contains(at) && at.row < limit && at.column < limit;
  }

  bool starts_group(Point at) const {
    if (bug_ == "last-colour-ignored"_bug && board_[at] == colour_cell(colours_)) {
      return false;
    }
    return is_searched(at) && (is_normal(board_[at]) || (bug_ == "rainbows-alone-form-group"_bug &&
                                                         board_[at] == rainbow_cell));
  }

  bool is_rainbow(Point at) const {
    return board_[at] == rainbow_cell ||
           (bug_ == "empty-counts-as-rainbow"_bug && board_[at] == empty_cell);
  }

  int least_size() const {
    if (bug_ == "single-block-is-group"_bug) {
      return 1;
    }
    return bug_ == "pair-is-no-group"_bug ? 3 : 2;
  }

  void flood(Point start, Candidate& group) {
    const int room = bug_ == "queue-too-short"_bug ? 256 : board_.area();
    group.blocks.assign(1, start);
    visited_[start] = 1;
    for (int head = 0; head < group.size(); ++head) {
      for (const Point step : side_steps) {
        const Point next = group.blocks[head] + step;
        if (is_searched(next) && visited_[next] == 0 && group.size() < room &&
            (board_[next] == board_[start] || is_rainbow(next))) {
          visited_[next] = 1;
          group.blocks.push_back(next);
        }
      }
    }
    group.rainbows = 0;
    for (const Point block : group.blocks) {
      if (is_rainbow(block)) {
        ++group.rainbows;
        visited_[block] = bug_ == "rainbow-stays-visited"_bug ? 1 : 0;
      }
    }
    group.standard = standard_of(group.blocks);
  }

  Point standard_of(const std::vector<Point>& blocks) const {
    switch (bug_) {
      case "rainbow-as-standard"_bug:
      case "rainbow-as-standard-last-wins"_bug:
        return std::ranges::min(blocks, {}, reading_order);
      case "last-block-as-standard"_bug:
        return std::ranges::max(
            blocks, {}, [&](Point at) { return std::pair(!is_rainbow(at), reading_order(at)); });
      default:
        return blocks.front();
    }
  }

  std::array<int, 4> key(const Candidate& group) const {
    const int size = group.size();
    const auto [row, column] = group.standard;
    switch (bug_) {
      case "no-rainbow-tie-break"_bug:
        return {size, 0, row, column};
      case "fewest-rainbows-win"_bug:
        return {size, -group.rainbows, row, column};
      case "smallest-row-wins"_bug:
        return {size, group.rainbows, -row, column};
      case "smallest-column-wins"_bug:
        return {size, group.rainbows, row, -column};
      case "first-group-wins"_bug:
        return {size, group.rainbows, 0, 0};
      case "column-before-row"_bug:
        return {size, group.rainbows, column, row};
      case "position-key-too-narrow"_bug:
        return {size, group.rainbows, 10 * row + column, 0};
      default:
        return {size, group.rainbows, row, column};
    }
  }

  // Of two groups with equal keys, these bugs keep the one found first.
  bool beats(const Candidate& found, const Candidate& best) const {
    const bool first_wins = bug_ == "first-group-wins"_bug || bug_ == "rainbow-as-standard"_bug;
    return first_wins ? key(found) > key(best) : key(found) >= key(best);
  }

  const Board& board_;
  int colours_;
  Bug bug_;
  Grid<char> visited_;
};

// Every round removes a block, and none is ever added, so every flawed game ends.
class FlawedRounds {
 public:
  FlawedRounds(const Case& input, Bug bug, std::vector<Checkpoint>* path)
      : bug_(bug),
        path_(path),
        board_(input.board),
        colours_(input.colours),
        vacant_(bug == "removed-becomes-rainbow"_bug ? rainbow_cell : empty_cell) {}

  int play() {
    int score = 0;
    for (round_ = 1;; ++round_) {
      const int removed = remove_group();
      record(Phase::removal);
      if (removed == 0) {
        return bug_ == "score-in-a-short"_bug ? static_cast<std::int16_t>(score) : score;
      }
      score += bug_ == "score-not-squared"_bug ? removed : removed * removed;
      if (bug_ != "no-first-gravity"_bug) {
        let_fall();
      }
      record(Phase::first_gravity);
      turn();
      record(Phase::turn);
      if (bug_ != "no-second-gravity"_bug) {
        let_fall();
      }
      record(Phase::second_gravity);
    }
  }

 private:
  int remove_group() {
    if (bug_ == "at-most-100-rounds"_bug && round_ > 100) {
      return 0;
    }
    const std::vector<Point> blocks = FlawedSearch(board_, colours_, bug_).best_group();
    // Empty cells that were taken for rainbows are drawn as such, or no board would show the bug.
    for (const Point block : blocks) {
      if (board_[block] == empty_cell) {
        board_[block] = rainbow_cell;
      }
    }
    record(Phase::choice);
    for (const Point block : blocks) {
      board_[block] = vacant_;
    }
    return static_cast<int>(blocks.size());
  }

  bool can_fall(Point at) const {
    if (board_[at] == black_cell) {
      return bug_ == "black-blocks-fall"_bug;
    }
    return board_[at] != vacant_ && !(bug_ == "top-row-never-falls"_bug && at.row == 0) &&
           !(bug_ == "rainbows-never-fall"_bug && board_[at] == rainbow_cell);
  }

  Point landing_of(Point block) const {
    Point landing = block;
    for (Point at{block.row + 1, block.column}; board_.contains(at); ++at.row) {
      if (board_[at] == vacant_) {
        landing = at;
      } else if (bug_ != "blocks-fall-through-black"_bug || board_[at] != black_cell) {
        break;
      }
      if (bug_ == "blocks-fall-one-cell"_bug) {
        break;
      }
    }
    return landing;
  }

  void let_fall() {
    const int last = board_.rows() - 1;
    board_.for_each_point([&](Point scan) {
      const Point at{bug_ == "gravity-from-the-top"_bug ? scan.row : last - scan.row, scan.column};
      if (can_fall(at)) {
        std::swap(board_[at], board_[landing_of(at)]);
      }
    });
  }

  Point turned(Point at) const {
    const int last = board_.rows() - 1;
    switch (bug_) {
      case "clockwise-turn"_bug:
        return {at.column, last - at.row};
      case "transpose-for-turn"_bug:
        return {at.column, at.row};
      default:
        return {last - at.column, at.row};
    }
  }

  void turn() {
    const Board before = board_;
    before.for_each_point([&](Point at) { board_[turned(at)] = before[at]; });
  }

  void record(Phase phase) {
    if (path_ != nullptr) {
      path_->push_back({step_number(round_, phase), board_});
    }
  }

  Bug bug_;
  std::vector<Checkpoint>* path_;
  Board board_;
  int colours_;
  char vacant_;
  int round_ = 0;
};

}  // namespace

std::string solve_with(const Case& input, Bug bug, std::vector<Checkpoint>* path) {
  return std::to_string(FlawedRounds(input, bug, path).play()) + '\n';
}

std::vector<Mistake<Case>> planted_mistakes() {
  return plant<Case>(bugs, solve_with);
}

}  // namespace refute::shark
