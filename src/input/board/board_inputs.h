#pragma once

#include "input/board/board_format.h"
#include "input/inputs.h"

namespace refute {

// The inputs of a grid problem whose format is known, so every edit is legal by construction.
Inputs board_inputs(const BoardFormat& format);

}  // namespace refute
