#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/ratios.h"
#include "bench/shapes.h"

namespace refute::bench {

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
