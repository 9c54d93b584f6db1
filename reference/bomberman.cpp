#include "reference/bomberman.h"

#include <algorithm>

namespace refute::bomberman {
namespace {

constexpr std::uint8_t no_bomb = 0;
constexpr std::uint8_t new_fuse = 3;

}  // namespace

Game::Game(const Board& bombs)
    : fuses_(bombs.rows(), bombs.columns()), blasted_(bombs.rows(), bombs.columns()) {
  std::ranges::transform(bombs, fuses_.begin(),
                         [](char cell) { return cell == bomb_cell ? new_fuse : no_bomb; });
}

void Game::play_second() {
  ++second_;

  // Every bomb that is due explodes before any cell is cleared.
  std::ranges::fill(blasted_, 0);
  fuses_.for_each_point([&](Point at) {
    if (fuses_[at] == 1) {
      blast_from(at);
    }
  });

  // Blasts clear their cells, and the other fuses burn on.
  std::ranges::transform(fuses_, blasted_, fuses_.begin(), [](int fuse, int blasted) {
    return blasted != 0 ? no_bomb : std::max<int>(fuse - 1, no_bomb);
  });

  if (is_planting_second()) {
    std::ranges::transform(fuses_, fuses_.begin(),
                           [](std::uint8_t fuse) { return fuse == no_bomb ? new_fuse : fuse; });
  }
}

void Game::blast_from(Point bomb) {
  blasted_[bomb] = 1;
  for (const Point step : side_steps) {
    if (blasted_.contains(bomb + step)) {
      blasted_[bomb + step] = 1;
    }
  }
}

Board Game::board() const {
  Board board(fuses_.rows(), fuses_.columns());
  std::ranges::transform(fuses_, board.begin(),
                         [](int fuse) { return fuse == no_bomb ? empty_cell : bomb_cell; });
  return board;
}

std::string reference_answer(const Case& input) {
  Game game(input.board);
  game.play(input.seconds);
  return board_text(game.board());
}

std::optional<Case> one_turn_later(const Case& input) {
  if (input.seconds < 3) {
    return std::nullopt;
  }
  // Second 3 is like second 1: every bomb left has 2 seconds to go.
  Game game(input.board);
  game.play(3);
  return Case{game.board(), input.seconds - 2};
}

}  // namespace refute::bomberman
