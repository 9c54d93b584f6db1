#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

// A cell, or a step between cells. Rows count from the top and columns from the left, from 0.
struct Point {
  int row = 0;
  int column = 0;

  friend bool operator==(Point, Point) = default;
  friend Point operator+(Point a, Point b) { return {a.row + b.row, a.column + b.column}; }
};

inline constexpr std::array<Point, 4> side_steps{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};

template <class Cell>
class Grid {
 public:
  Grid() = default;
  Grid(int rows, int columns, Cell fill = {})
      : rows_(rows), columns_(columns), cells_(static_cast<std::size_t>(rows) * columns, fill) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int area() const { return rows_ * columns_; }

  bool contains(Point at) const {
    return at.row >= 0 && at.row < rows_ && at.column >= 0 && at.column < columns_;
  }

  Cell& operator[](Point at) { return cells_[index(at)]; }
  const Cell& operator[](Point at) const { return cells_[index(at)]; }

  // Iteration is in reading order, as is the position that point_at() takes.
  auto begin() { return cells_.begin(); }
  auto end() { return cells_.end(); }
  auto begin() const { return cells_.begin(); }
  auto end() const { return cells_.end(); }
  Point point_at(int position) const { return {position / columns_, position % columns_}; }

  template <class Visit>
  void for_each_point(Visit visit) const {
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        visit(Point{row, column});
      }
    }
  }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  std::size_t index(Point at) const {
    assert(contains(at));
    return static_cast<std::size_t>(at.row) * columns_ + at.column;
  }

  int rows_ = 0;
  int columns_ = 0;
  std::vector<Cell> cells_;
};

// Every problem keeps its cells as characters, so edits and views serve them all.
using Board = Grid<char>;

inline std::string_view row_text(const Board& board, int row) {
  return {&board[{row, 0}], static_cast<std::size_t>(board.columns())};
}

// One line per row.
inline std::string board_text(const Board& board) {
  std::string text;
  text.reserve(board.area() + board.rows());
  for (int row = 0; row < board.rows(); ++row) {
    text += row_text(board, row);
    text += '\n';
  }
  return text;
}

}  // namespace refute
