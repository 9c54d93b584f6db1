#pragma once

// What the traces of all problems share.

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "base/text.h"
#include "base/trace.h"

namespace refute {

// "row 2, column 3", counted from 1.
inline std::string place(Point at) {
  return fmt::format("row {}, column {}", at.row + 1, at.column + 1);
}

// "1 bomb explodes" or "2 bombs explode", from "bomb", "explodes" and "explode".
inline std::string counted_with_verb(int count, std::string_view noun, std::string_view singular,
                                     std::string_view plural) {
  return fmt::format("{} {}", counted(count, noun), count == 1 ? singular : plural);
}

// Marks the cells of the board for which applies(point) holds, and says how many they are.
template <class Applies>
int mark_where(Frame& frame, Mark mark, Applies applies) {
  if (frame.marks.area() == 0) {
    frame.marks = Grid<Mark>(frame.board.rows(), frame.board.columns());
  }
  int marked = 0;
  frame.board.for_each_point([&](Point at) {
    if (applies(at)) {
      frame.marks[at] = mark;
      ++marked;
    }
  });
  return marked;
}

}  // namespace refute
