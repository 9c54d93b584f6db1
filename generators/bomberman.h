#pragma once

#include "core/generator.h"
#include "problems/bomberman.h"

namespace refute::bomberman {

// For the bounds on N, short_game or long_game.
Generators<Case> generators(const Bounds& seconds);

}  // namespace refute::bomberman
