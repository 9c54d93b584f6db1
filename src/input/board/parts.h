#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/grid.h"
#include "base/limits.h"

namespace refute {

// A case taken apart, in the one form that the shrinker and the mutator edit. A problem leaves
// empty the parts that it lacks.
struct Parts {
  Board board;
  std::optional<Point> point;  // A cell that follows the board when rows or columns move.
  std::string sequence;
  std::vector<std::int64_t> integers;

  friend bool operator==(const Parts&, const Parts&) = default;
};

// What a problem's parts may hold. Alphabets list the simplest symbol first.
struct Schema {
  IntBounds rows;
  IntBounds columns;
  bool square = false;
  std::string_view cells;
  IntBounds sequence_length;
  std::string_view sequence_symbols;
  std::vector<Bounds> integers;
};

}  // namespace refute
