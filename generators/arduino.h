#pragma once

#include "core/generator.h"
#include "problems/arduino.h"

namespace refute::arduino {

Generators<Case> generators();

}  // namespace refute::arduino
