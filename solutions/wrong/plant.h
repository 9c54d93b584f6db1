#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/trace.h"

namespace refute {

// A row of a problem's table of mistakes. The slip is what its flawed simulation gets wrong.
template <class Slip>
struct SlipEntry {
  Slip slip;
  std::string_view name;
  std::string_view summary;
  std::string_view rule;
  bool large_only = false;
};

// solve(input, slip, path) is the flawed simulation.
template <class Case, class Slip, class Solve>
void plant(std::vector<Mistake<Case>>& mistakes, std::span<const SlipEntry<Slip>> entries,
           Solve solve) {
  for (const SlipEntry<Slip>& entry : entries) {
    mistakes.push_back(
        {{entry.name, entry.summary, entry.rule, entry.large_only},
         [solve, slip = entry.slip](const Case& input, std::vector<Checkpoint>* path) {
           return solve(input, slip, path);
         }});
  }
}

}  // namespace refute
