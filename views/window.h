#pragma once

#include <climits>

namespace refute {

// A part of a board. Rows and columns count from 1, with both ends included.
struct Window {
  int first_row = 1;
  int last_row = INT_MAX;
  int first_column = 1;
  int last_column = INT_MAX;

  friend bool operator==(const Window&, const Window&) = default;
};

}  // namespace refute
