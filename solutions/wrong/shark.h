#pragma once

#include <vector>

#include "base/trace.h"
#include "cases/shark.h"

namespace refute::shark {

std::vector<Mistake<Case>> planted_mistakes();

}  // namespace refute::shark
