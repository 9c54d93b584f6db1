#pragma once

#include <vector>

#include "base/trace.h"
#include "cases/bomberman.h"

namespace refute::bomberman {

// The mistakes that can show within the bounds on N, short_game or long_game.
std::vector<Mistake<Case>> planted_mistakes(const IntBounds& seconds);

}  // namespace refute::bomberman
