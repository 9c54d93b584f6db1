#pragma once

#include <vector>

#include "core/mistake.h"
#include "problems/shark.h"

namespace refute::shark {

std::vector<Mistake<Case>> planted_mistakes();

}  // namespace refute::shark
