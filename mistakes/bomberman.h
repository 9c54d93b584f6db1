#pragma once

#include <vector>

#include "core/mistake.h"
#include "problems/bomberman.h"

namespace refute::bomberman {

// The mistakes that can show within the bounds on N, short_game or long_game.
std::vector<Mistake<Case>> planted_mistakes(const Bounds& seconds);

}  // namespace refute::bomberman
