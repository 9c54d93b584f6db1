#pragma once

// What a problem's statement limits: the numbers of an input, and a program's resources.

#include <cstdint>
#include <string_view>

namespace refute {

// A number's name in the statement, and its limits. Both ends are included.
struct Bounds {
  std::string_view name;
  std::int64_t min = 0;
  std::int64_t max = 0;

  constexpr bool admits(std::int64_t value) const { return value >= min && value <= max; }
};

// The same for a number that fits an int, such as the side of a board.
struct IntBounds {
  std::string_view name;
  int min = 0;
  int max = 0;

  constexpr operator Bounds() const { return {name, min, max}; }
  constexpr bool admits(std::int64_t value) const { return Bounds(*this).admits(value); }
};

// What a program may use on one input.
struct Limits {
  double seconds = 2;  // Of CPU time.
  int memory_mb = 256;
  int output_mb = 64;
};

}  // namespace refute
