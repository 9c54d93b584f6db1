#pragma once

#include <algorithm>
#include <cassert>
#include <string_view>

#include "base/grid.h"

namespace refute {

// From equally long rows with '/' between them, such as ".O/OO".
inline Board board_from(std::string_view rows) {
  const auto columns = static_cast<int>(std::min(rows.find('/'), rows.size()));
  Board board(static_cast<int>(std::ranges::count(rows, '/')) + 1, columns);
  assert(static_cast<int>(rows.size()) == board.area() + board.rows() - 1);
  std::ranges::remove_copy(rows, board.begin(), '/');
  return board;
}

}  // namespace refute
