#pragma once

// A simulation step by step: the right one, and the known ways to get it wrong.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/grid.h"

namespace refute {

// Views choose the actual colours, for light and dark backgrounds.
enum class Hue : std::uint8_t { blank, dark, red, orange, green, blue, purple, rainbow };

// One kind of cell.
struct Symbol {
  char cell = 0;         // As a Board holds it, and as a view draws it.
  std::string notation;  // As the input writes it, such as "-1".
  std::string meaning;   // For the legend, such as "black block".
  Hue hue = Hue::blank;
};

// Why a cell matters in one step.
enum class Mark : std::uint8_t { none, changed, destroyed, chosen, key };

struct MarkMeaning {
  Mark mark = Mark::none;
  std::string meaning;  // For the legend, such as "standard block".
};

struct Table {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
};

// The state after one step of a simulation. Text counts rows and columns from 1.
struct Frame {
  int step = 0;  // The problem's own number for this step, which checkpoints refer to. Increasing.
  std::string title;     // "Move 3: the robots step"
  std::string sentence;  // The rule that applied, with this step's facts.
  Board board;
  Grid<Mark> marks;  // Empty, or the size of the board.
  Board badges;      // Likewise: a character to show on a cell, such as its fuse; 0 for none.
  Table table;       // Empty unless the step weighs alternatives.
};

struct Trace {
  std::vector<Symbol> symbols;
  std::vector<MarkMeaning> marks;
  std::string badge_meaning;
  std::string separator;  // What the input writes between two cells of a row.
  std::vector<Frame> frames;
  std::string answer;
};

// A wrong solution's board after the step that has this number in the reference's trace.
struct Checkpoint {
  int step = 0;
  Board board;
};

struct MistakeInfo {
  std::string_view name;     // After the rule that it breaks.
  std::string_view summary;  // What the wrong program does.
  std::string_view rule;     // What is true instead.
  bool large_only = false;   // No small board shows it.
};

// A wrong solution.
template <class Case>
struct Mistake : MistakeInfo {
  // Gives the output, and fills in the path that led to it unless that is null.
  std::function<std::string(const Case& input, std::vector<Checkpoint>* path)> solve;
};

}  // namespace refute
