#pragma once

#include "cases/arduino.h"
#include "cases/bomberman.h"
#include "cases/shark.h"
#include "input/board/profile.h"

namespace refute {

namespace arduino {
Generators<Case> generators();

// A random player loses within a few moves, so longer games have to be arranged.
enum class Fate {
  unarranged,
  survives,
  loses_midway,   // On a move drawn from those on which some robot reaches him.
  loses_late,     // On the last such move.
  walks_on_robot  // The last time that he steps onto one, if he ever does.
};

// Takes robots off the board until the game ends as asked. If no robot can reach him, he survives.
void arrange_fate(Random& random, Case& input, Fate fate);
}  // namespace arduino

namespace bomberman {
// For the bounds on N, short_game or long_game.
Generators<Case> generators(const IntBounds& seconds);
}  // namespace bomberman

namespace shark {
Generators<Case> generators();
}  // namespace shark

}  // namespace refute
