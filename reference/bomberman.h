#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/trace.h"
#include "cases/bomberman.h"

namespace refute::bomberman {

// The game was seen to be in the same state at both seconds.
struct Repeat {
  int earlier = 0;
  int later = 0;

  int period() const { return later - earlier; }
};

// The simulation behind both the answer and the trace. It knows nothing of the game's period.
class Game {
 public:
  explicit Game(const Board& bombs);

  // Calls after_second() for each second played, and after_skip(repeat) for seconds left out.
  template <class AfterSecond, class AfterSkip>
  void play(int last_second, AfterSecond after_second, AfterSkip after_skip) {
    // Brent's method finds a cycle of any length with one saved state, renewed at powers of two.
    Fuses saved = fuses_;
    int saved_second = second_;
    while (second_ < last_second) {
      if (second_ > saved_second && is_same_state(saved, saved_second)) {
        const Repeat repeat{saved_second, second_};
        // The last second is always played, so that a trace can show it.
        const int periods = (last_second - 1 - second_) / repeat.period();
        if (periods > 0) {
          second_ += periods * repeat.period();
          after_skip(repeat);
        }
      } else if (second_ / 2 >= saved_second) {
        saved = fuses_;
        saved_second = second_;
      }
      play_second();
      after_second();
    }
  }

  void play(int last_second) {
    play(
        last_second, [] {}, [](Repeat) {});
  }

  int second() const { return second_; }
  bool is_planting_second() const { return second_ % 2 == 0; }

  // The seconds until the cell's bomb explodes; 0 if it has none.
  int fuse(Point at) const { return fuses_[at]; }

  // Whether a blast reached the cell in the latest second.
  bool was_blasted(Point at) const { return blasted_[at] != 0; }

  Board board() const;

 private:
  using Fuses = Grid<std::uint8_t>;

  // What happens next depends on the fuses and on whether the second is even, and on nothing else.
  bool is_same_state(const Fuses& fuses, int second) const {
    return second % 2 == second_ % 2 && fuses == fuses_;
  }

  void play_second();
  void blast_from(Point bomb);

  Fuses fuses_;
  Grid<std::uint8_t> blasted_;
  int second_ = 0;
};

// The judge's output, with its final newline.
std::string reference_answer(const Case& input);

Trace reference_trace(const Case& input);

// The bombs of second 3 as the input, with N - 2. There is none if N is below 3.
std::optional<Case> one_turn_later(const Case& input);

}  // namespace refute::bomberman
