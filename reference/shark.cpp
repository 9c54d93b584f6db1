#include "reference/shark.h"

#include <algorithm>
#include <utility>

namespace refute::shark {

Game::Game(const Board& board)
    : board_(board), last_search_(board.rows(), board.columns()), unturned_(board) {
  groups_.reserve(board.area());
  blocks_.reserve(board.area());
}

void Game::find_groups() {
  groups_.clear();
  const int searches_before = search_;
  // In reading order, the first normal block met of each group is its standard block.
  board_.for_each_point([&](Point at) {
    if (is_normal(board_[at]) && last_search_[at] <= searches_before) {
      const Group group = collect_blocks(at);
      if (group.size >= 2) {
        groups_.push_back(group);
      }
    }
  });
}

// Leaves in blocks_ all that is connected to the block through its colour and rainbows.
Group Game::collect_blocks(Point standard) {
  const char colour = board_[standard];
  last_search_[standard] = ++search_;
  blocks_.clear();
  blocks_.push_back(standard);
  int rainbows = 0;
  for (std::size_t done = 0; done < blocks_.size(); ++done) {
    for (const Point step : side_steps) {
      const Point next = blocks_[done] + step;
      if (board_.contains(next) && (board_[next] == colour || board_[next] == rainbow_cell) &&
          last_search_[next] != search_) {
        last_search_[next] = search_;
        blocks_.push_back(next);
        rainbows += board_[next] == rainbow_cell ? 1 : 0;
      }
    }
  }
  return {static_cast<int>(blocks_.size()), rainbows, standard};
}

void Game::choose_group() {
  ++round_;
  collect_blocks(std::ranges::max(groups_, {}, &Group::rank).standard);
}

void Game::remove_chosen() {
  for (const Point block : blocks_) {
    board_[block] = empty_cell;
  }
  const auto size = static_cast<int>(blocks_.size());
  score_ += size * size;
}

void Game::apply_gravity() {
  for (int column = 0; column < board_.columns(); ++column) {
    int landing_row = board_.rows() - 1;
    for (int row = board_.rows() - 1; row >= 0; --row) {
      char& cell = board_[{row, column}];
      if (cell == black_cell) {
        landing_row = row - 1;
      } else if (cell != empty_cell) {
        std::swap(cell, board_[{landing_row, column}]);
        --landing_row;
      }
    }
  }
}

// The last column becomes the first row.
void Game::turn_counter_clockwise() {
  std::swap(board_, unturned_);
  const int last = board_.rows() - 1;
  board_.for_each_point([&](Point at) { board_[at] = unturned_[{at.column, last - at.row}]; });
}

std::string reference_answer(const Case& input) {
  Game game(input.board);
  game.play([](Phase) {});
  return game.answer();
}

std::optional<Case> one_turn_later(const Case& input) {
  Game game(input.board);
  if (!game.play_round([](Phase) {})) {
    return std::nullopt;
  }
  Case later{game.board(), input.colours};
  std::ranges::replace(later.board, empty_cell, black_cell);
  return later;
}

}  // namespace refute::shark
