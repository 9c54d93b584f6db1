#pragma once

// What the benchmarks time. docs/kernels.md describes the inputs.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"

namespace refute::bench {

// Shapes of the size sweep have names that start with this, and count towards no goal.
inline constexpr std::string_view sweep_prefix = "size-";

struct Shape {
  std::string name;
  std::function<std::string(Random&)> draw_input;
};

// What a problem's geometric means should reach. Zero sets no goal.
struct Goals {
  double min_speedup = 0;     // The baseline's time over the solution's.
  double max_copy_ratio = 0;  // The solution's time over the copy's.
};

using Solver = void (*)(std::string_view input, std::string& output);

// One problem's benchmarks.
struct Suite {
  std::string_view number;
  Solver solution = nullptr;
  Solver baseline = nullptr;
  Solver reference = nullptr;
  std::vector<Shape> shapes;
  // How many inputs of a shape take turns: too many for a branch predictor to learn by heart, and
  // few enough to stay in the second-level cache.
  int rotation = 1;
  Goals goals;
};

std::vector<Suite> suites();

}  // namespace refute::bench
