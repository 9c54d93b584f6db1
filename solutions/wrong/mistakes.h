#pragma once

// The planted mistakes. Each problem has a table of bugs, and one simulation that can make any of
// them. The simulation names a bug as the user does: "robots-merge"_bug.

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/trace.h"
#include "cases/arduino.h"
#include "cases/bomberman.h"
#include "cases/shark.h"

namespace refute {

using Bug = int;  // A row of a problem's table.
inline constexpr Bug no_bug = -1;

// It runs at compile time, so a misspelt name does not compile.
constexpr Bug find_bug(std::span<const MistakeInfo> table, std::string_view name) {
  const auto row = std::ranges::find(table, name, &MistakeInfo::name);
  return row != table.end() ? static_cast<Bug>(row - table.begin())
                            : throw std::logic_error("no such bug");
}

// One mistake for each row. solve(input, bug, path) is the simulation.
template <class Case, class Solve>
std::vector<Mistake<Case>> plant(std::span<const MistakeInfo> table, Solve solve) {
  std::vector<Mistake<Case>> mistakes;
  mistakes.reserve(table.size());
  for (Bug bug = 0; bug < std::ssize(table); ++bug) {
    mistakes.push_back(
        {table[bug], [=](const Case& input, auto* path) { return solve(input, bug, path); }});
  }
  return mistakes;
}

namespace arduino {
std::vector<Mistake<Case>> planted_mistakes();
std::string solve_with(const Case& input, Bug bug, std::vector<Checkpoint>* path);
}  // namespace arduino

namespace bomberman {
// Those that can show within the bounds on N, short_game or long_game.
std::vector<Mistake<Case>> planted_mistakes(const IntBounds& seconds);
// How a solution gets to second N. For a bug that breaks the game's period, the outputs differ.
enum class Method { play_every_second, shortcut };
std::string solve_with(const Case& input, Bug bug, Method method, std::vector<Checkpoint>* path);
}  // namespace bomberman

namespace shark {
std::vector<Mistake<Case>> planted_mistakes();
std::string solve_with(const Case& input, Bug bug, std::vector<Checkpoint>* path);
}  // namespace shark

}  // namespace refute
