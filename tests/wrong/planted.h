#pragma once

#include "solutions/wrong/mistakes.h"
#include "tests/generators/games.h"

namespace refute {

inline auto mistakes_of(CrazyArduino /*game*/) {
  return arduino::planted_mistakes();
}

inline auto mistakes_of(Bomberman /*game*/) {
  return bomberman::planted_mistakes(bomberman::short_game);
}

inline auto mistakes_of(Bomberman2 /*game*/) {
  return bomberman::planted_mistakes(bomberman::long_game);
}

inline auto mistakes_of(SharkSchool /*game*/) {
  return shark::planted_mistakes();
}

}  // namespace refute
