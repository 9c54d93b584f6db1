#pragma once

#include "core/generator.h"
#include "problems/shark.h"

namespace refute::shark {

Generators<Case> generators();

}  // namespace refute::shark
