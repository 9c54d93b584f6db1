#pragma once

// The four problems as types, for the tests that hold for all of them.

#include <gtest/gtest.h>

#include "generators/generators.h"
#include "reference/arduino.h"
#include "reference/bomberman.h"
#include "reference/shark.h"
#include "tests/generators/cases.h"

namespace refute {

struct CrazyArduino : arduino::Format {
  static auto generators() { return arduino::generators(); }
};

struct Bomberman : bomberman::ShortFormat {
  static auto generators() { return bomberman::generators(bomberman::short_game); }
};

struct Bomberman2 : bomberman::LongFormat {
  static auto generators() { return bomberman::generators(bomberman::long_game); }
};

struct SharkSchool : shark::Format {
  static auto generators() { return shark::generators(); }
};

using Games = testing::Types<CrazyArduino, Bomberman, Bomberman2, SharkSchool>;

}  // namespace refute
