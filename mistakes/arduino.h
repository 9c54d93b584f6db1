#pragma once

#include <vector>

#include "core/mistake.h"
#include "problems/arduino.h"

namespace refute::arduino {

std::vector<Mistake<Case>> planted_mistakes();

}  // namespace refute::arduino
