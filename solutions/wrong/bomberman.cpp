#include <algorithm>
#include <cstdint>
#include <limits>

#include "solutions/wrong/mistakes.h"

namespace refute::bomberman {
namespace {

constexpr std::string_view idle_rule =
    "Nothing happens in the first second, so N = 1 gives the input's board.";
constexpr std::string_view phase_rule =
    "Seconds 3, 7, 11, ... show the board after one round of explosions, and seconds 5, 9, 13, ... "
    "after two.";
constexpr std::string_view clock_rule =
    "Bombs are planted at seconds 2, 4, 6, ... and explode at seconds 3, 5, 7, ...";
constexpr std::string_view due_rule =
    "All the bombs due in a second explode, even those in each other's blast.";
constexpr std::string_view vanish_rule =
    "A bomb in a blast that is not due vanishes, and never explodes.";
constexpr std::string_view blast_rule =
    "A blast clears the bomb's own cell and those of its 4 neighbours that are on the board.";
constexpr std::string_view shape_rule = "The board has R rows of C cells.";
constexpr std::string_view letter_rule = "A bomb is the capital letter O, not the digit 0.";
constexpr std::string_view size_rule = "R and C can both be 200, with a bomb on every cell.";
constexpr std::string_view long_rule = "N can be 1,000,000,000, which needs a 32-bit integer.";

constexpr MistakeInfo bugs[] = {
    {"first-second-like-fifth", "N = 1 is treated like N = 5.", idle_rule},
    {"first-second-like-third", "N = 1 is treated like N = 3.", idle_rule},
    {"first-second-plants", "N = 1 gives a full board.", idle_rule},
    {"fifth-second-like-first", "N = 5, 9, 13, ... give the input's board.",
     "Two rounds of explosions need not bring the input back: .O/OO becomes empty, then full."},
    {"odd-phases-swapped",
     "The boards for N = 3, 7, 11, ... and for N = 5, 9, 13, ... are swapped.", phase_rule},
    {"period-of-two", "Every odd N above 1 gives the board of second 3.", phase_rule},
    {"seconds-modulo-four",
     "N is replaced by N mod 4, so N = 4, 5, 8, 9, ... give the input's board.",
     "The game repeats every 4 seconds only from second 3: seconds 0 and 1 need not come back."},
    {"one-second-more", "The board is that of second N + 1.", clock_rule},
    {"one-second-less", "The board is that of second N - 1.", clock_rule},
    {"due-bomb-erased",
     "Bombs explode while the board is scanned, so a blast erases a bomb that was also due.",
     due_rule},
    {"chain-reaction", "A bomb in a blast explodes too, and so on across the board.", vanish_rule},
    {"neighbours-explode",
     "The bombs beside a due bomb explode too, so its blast reaches two cells.", vanish_rule},
    {"vanished-bomb-explodes",
     "A bomb that a blast removed stays on the list, and explodes when its time comes.",
     vanish_rule},
    {"bomb-list-not-cleared", "The list of due bombs is never emptied, so old bombs explode again.",
     "A bomb explodes once, 3 seconds after it was planted."},
    {"diagonal-blast", "A blast clears all 8 neighbours.", blast_rule},
    {"blast-spares-own-cell", "A blast clears the 4 neighbours but not the bomb's own cell.",
     blast_rule},
    {"blast-wraps-around",
     "Index -1 means the last row or column, so a blast at the top or left hits the far side.",
     blast_rule},
    {"top-and-left-spared",
     "The bounds check keeps a neighbour's blast out of the first row and column.", blast_rule},
    {"bottom-and-right-spared",
     "The bounds check keeps a neighbour's blast out of the last row and column.", blast_rule},
    {"bounds-swapped", "A neighbour's row is checked against C, and its column against R.",
     shape_rule},
    {"columns-checked-against-rows", "A neighbour's column is checked against R.", shape_rule},
    {"rows-and-columns-swapped", "The cells are read and printed as C rows of R.", shape_rule},
    {"zero-read-for-bomb", "The input is searched for the digit 0, so it seems to have no bombs.",
     letter_rule},
    {"zero-printed-for-bomb", "Bombs are printed as the digit 0.", letter_rule},
    {"zero-planted-for-bomb",
     "New bombs are drawn as the digit 0, while the input's keep their letter.", letter_rule},
    {"zero-for-every-bomb", "The digit 0 is both searched for in the input and printed.",
     letter_rule},

    {"blast-stops-at-word-edge",
     "Rows are kept in 64-bit words, and no blast crosses from one word to the next.", blast_rule,
     true},
    {"arrays-one-too-small",
     "Arrays of 200 are indexed from 1, so no bomb of row or column 200 explodes.", size_rule,
     true},
    {"bomb-list-too-short", "Only the first 10,000 due bombs are listed and explode.", size_rule,
     true},

    // Only for the short game.
    {"due-bomb-erased-in-shortcut",
     "A blast erases a bomb that was also due, in a solution that stops at second 3 or 5.",
     due_rule},
    {"clock-in-a-byte",
     "The second of planting is kept in a signed byte, so bombs from second 128 on never explode.",
     "N can be 200, which does not fit a signed byte.", true},

    // Only for the long game.
    {"due-bomb-erased-in-short-replay",
     "A blast erases a bomb that was also due, in a solution that plays N mod 4 + 4 seconds.",
     due_rule},
    {"seconds-in-a-short",
     "N is kept in 16 bits; where it overflows to below 2, the input's board is printed.",
     long_rule, true},
    {"seconds-in-a-float", "N is kept in a float, which has no odd numbers above 16,777,216.",
     long_rule, true},
};

consteval Bug operator""_bug(const char* name, std::size_t length) {
  return find_bug(bugs, {name, length});
}

// A trace shows no second between this one and the few just before N.
constexpr int last_early_second = 12;

bool prints_zeros(Bug bug) {
  return bug == "zero-printed-for-bomb"_bug || bug == "zero-planted-for-bomb"_bug ||
         bug == "zero-for-every-bomb"_bug;
}

// A wave is one planting and the explosions after it: second 2k + 1 shows the board after k waves.
class FlawedWaves {
 public:
  FlawedWaves(const Board& input, Bug bug, Method method)
      : bug_(bug), method_(method), full_(input.rows(), input.columns(), bomb_cell) {
    const bool sees_no_bombs = bug == "zero-read-for-bomb"_bug || bug == "zero-for-every-bomb"_bug;
    boards_.push_back(sees_no_bombs ? inverted(full_) : input);
  }

  Board board_at(int second) {
    const int shown = second_shown(second);
    Board board = shown > 0 && shown % 2 == 0 ? full_ : after_waves(std::max(shown, 0) / 2);
    if (prints_zeros(bug_)) {
      const bool input_keeps_letters = bug_ == "zero-planted-for-bomb"_bug && second < 3;
      std::ranges::transform(board, boards_[0], board.begin(), [&](char cell, char at_start) {
        return cell == bomb_cell && !(input_keeps_letters && at_start == bomb_cell) ? '0' : cell;
      });
    }
    return board;
  }

 private:
  static Board inverted(Board board) {
    for (char& cell : board) {
      cell = cell == bomb_cell ? empty_cell : bomb_cell;
    }
    return board;
  }

  // The second up to 5 that looks like this one in a correct game.
  static int by_period(int second) { return second <= 1 ? second : (second - 2) % 4 + 2; }

  // The second whose board is printed for this one. Below 2, that is the input.
  int second_shown(int second) const {
    const int phase = by_period(second);
    switch (bug_) {
      case "first-second-like-fifth"_bug:
        return phase == 1 ? 5 : phase;
      case "first-second-like-third"_bug:
        return phase == 1 ? 3 : phase;
      case "first-second-plants"_bug:
        return std::max(phase, 2);
      case "fifth-second-like-first"_bug:
        return phase == 5 ? 1 : phase;
      case "odd-phases-swapped"_bug:
        return phase == 3 || phase == 5 ? 8 - phase : phase;
      case "period-of-two"_bug:
        return phase == 5 ? 3 : phase;
      case "seconds-modulo-four"_bug:
        return second % 4;
      case "one-second-more"_bug:
        return by_period(second + 1);
      case "one-second-less"_bug:
        return by_period(second - 1);
      case "clock-in-a-byte"_bug:
        // The bombs of second 128 on never seem due, so the board stays full from second 130.
        return second >= 130 ? 2 : phase;
      case "seconds-in-a-short"_bug:
        return by_period(static_cast<std::int16_t>(second));
      case "seconds-in-a-float"_bug:
        return by_period(static_cast<int>(static_cast<float>(second)));
      case "due-bomb-erased-in-shortcut"_bug:
        return phase;
      case "due-bomb-erased-in-short-replay"_bug:
        return second <= 4 ? second : second % 4 + 4;
      default:
        return method_ == Method::shortcut ? phase : second;
    }
  }

  const Board& after_waves(int waves) {
    while (std::ssize(boards_) <= waves) {
      const int latest = static_cast<int>(boards_.size()) - 1;
      // Once two boards alternate, the remaining waves change nothing.
      if (latest >= 4 && boards_[latest] == boards_[latest - 2] &&
          boards_[latest - 1] == boards_[latest - 3]) {
        return boards_[latest - (waves - latest) % 2];
      }
      boards_.push_back(explode(due_in_next_wave()));
    }
    return boards_[waves];
  }

  Board due_in_next_wave() {
    const std::size_t done = boards_.size() - 1;
    if (bug_ == "vanished-bomb-explodes"_bug && done > 0) {
      return inverted(boards_[done - 1]);
    }
    if (bug_ == "bomb-list-not-cleared"_bug && done > 0) {
      std::ranges::transform(listed_, boards_[done], listed_.begin(), [](char listed, char cell) {
        return listed == bomb_cell ? bomb_cell : cell;
      });
    } else {
      listed_ = boards_[done];
    }
    return listed_;
  }

  Board explode(const Board& due) const {
    if (bug_ == "chain-reaction"_bug) {
      // The board is full, so one explosion sets off every bomb.
      return std::ranges::count(due, bomb_cell) > 0 ? inverted(full_) : full_;
    }
    const Board board = blast_all(due);
    return bug_ == "neighbours-explode"_bug ? blast_all(inverted(board)) : board;
  }

  Board blast_all(const Board& due) const {
    const bool in_place = bug_ == "due-bomb-erased"_bug ||
                          bug_ == "due-bomb-erased-in-shortcut"_bug ||
                          bug_ == "due-bomb-erased-in-short-replay"_bug;
    int room = bug_ == "bomb-list-too-short"_bug ? 10'000 : std::numeric_limits<int>::max();
    Board board = full_;
    due.for_each_point([&](Point at) {
      if (due[at] == bomb_cell && !(in_place && board[at] == empty_cell) && room > 0) {
        --room;
        blast(board, at);
      }
    });
    return board;
  }

  void blast(Board& board, Point bomb) const {
    if (bug_ == "arrays-one-too-small"_bug && !fits_small_arrays(bomb)) {
      return;
    }
    if (bug_ != "blast-spares-own-cell"_bug) {
      board[bomb] = empty_cell;
    }
    for (const Point step : side_steps) {
      clear(board, bomb, bomb + step);
      if (bug_ == "diagonal-blast"_bug) {
        clear(board, bomb, bomb + step + Point{step.column, -step.row});
      }
    }
  }

  void clear(Board& board, Point bomb, Point at) const {
    if (bug_ == "blast-wraps-around"_bug) {
      at = {at.row < 0 ? board.rows() - 1 : at.row,
            at.column < 0 ? board.columns() - 1 : at.column};
    }
    if (board.contains(at) && reaches(bomb, at)) {
      board[at] = empty_cell;
    }
  }

  bool reaches(Point bomb, Point at) const {
    switch (bug_) {
      case "top-and-left-spared"_bug:
        return at.row > 0 && at.column > 0;
      case "bottom-and-right-spared"_bug:
        return at.row < full_.rows() - 1 && at.column < full_.columns() - 1;
      case "bounds-swapped"_bug:
        return at.row < full_.columns() && at.column < full_.rows();
      case "columns-checked-against-rows"_bug:
        return at.column < full_.rows();
      case "blast-stops-at-word-edge"_bug:
        return at.column / 64 == bomb.column / 64;
      default:
        return true;
    }
  }

  static bool fits_small_arrays(Point at) {
    return at.row + 1 < row_bounds.max && at.column + 1 < column_bounds.max;
  }

  Bug bug_;
  Method method_;
  Board full_;
  Board listed_;               // The bombs that the latest wave took as due.
  std::vector<Board> boards_;  // After 0, 1, 2, ... waves.
};

// The same cells in reading order, cut into C rows of R.
Board misread(const Board& board) {
  Board reshaped(board.columns(), board.rows());
  std::ranges::copy(board, reshaped.begin());
  return reshaped;
}

}  // namespace

std::string solve_with(const Case& input, Bug bug, Method method, std::vector<Checkpoint>* path) {
  if (bug == "rows-and-columns-swapped"_bug) {
    // Boards of another shape cannot be laid over the trace's, so there are no checkpoints.
    return solve_with({misread(input.board), input.seconds}, no_bug, method, nullptr);
  }
  FlawedWaves waves(input.board, bug, method);
  // Nor can boards with a symbol that the trace does not know.
  if (path != nullptr && !prints_zeros(bug)) {
    for (int second = 1; second < std::min(input.seconds, last_early_second + 1); ++second) {
      path->push_back({second, waves.board_at(second)});
    }
    path->push_back({input.seconds, waves.board_at(input.seconds)});
  }
  return board_text(waves.board_at(input.seconds));
}

std::vector<Mistake<Case>> planted_mistakes(const IntBounds& seconds) {
  // Each bug is planted in the kind of solution that is usual for the bounds.
  const bool is_short = seconds.max <= short_game.max;
  const Method method = is_short ? Method::play_every_second : Method::shortcut;
  auto mistakes = plant<Case>(bugs, [method](const Case& input, Bug bug, auto* path) {
    return solve_with(input, bug, method, path);
  });
  const auto short_only = mistakes.begin() + "due-bomb-erased-in-shortcut"_bug;
  const auto long_only = mistakes.begin() + "due-bomb-erased-in-short-replay"_bug;
  if (is_short) {
    mistakes.erase(long_only, mistakes.end());
  } else {
    mistakes.erase(short_only, long_only);
  }
  return mistakes;
}

}  // namespace refute::bomberman
