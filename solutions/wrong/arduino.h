#pragma once

#include <vector>

#include "base/trace.h"
#include "cases/arduino.h"

namespace refute::arduino {

std::vector<Mistake<Case>> planted_mistakes();

}  // namespace refute::arduino
