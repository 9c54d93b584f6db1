#include "generators/draw.h"

#include <algorithm>
#include <cassert>

namespace refute {
namespace {

bool is_on_pattern(Pattern pattern, Point at, Size size, int period, int shift) {
  const auto on_beat = [&](int position) { return (position + shift) % period == 0; };
  const int depth =
      std::min({at.row, at.column, size.rows - 1 - at.row, size.columns - 1 - at.column});
  switch (pattern) {
    case Pattern::checks:
      return (at.row + at.column + shift) % 2 == 0;
    case Pattern::rows:
      return on_beat(at.row);
    case Pattern::columns:
      return on_beat(at.column);
    case Pattern::diagonals:
      return on_beat(at.row + at.column);
    case Pattern::dots:
      return on_beat(at.row) && on_beat(at.column);
    case Pattern::blast_tiling:
      // The crosses around these cells cover the plane without overlap.
      return (at.row + 2 * at.column + shift) % 5 == 0;
    case Pattern::rings:
      return on_beat(depth);
    case Pattern::frame:
      return depth == 0;
    case Pattern::half:
      return shift % 2 == 0 ? 2 * at.row < size.rows : 2 * at.column >= size.columns;
    case Pattern::snake:
      return at.row % 2 == 0 || at.column == (at.row % 4 == 1 ? size.columns - 1 : 0);
  }
  return false;
}

int coordinate_on_wall(Random& random, int length) {
  return random.one_in(2) ? 0 : length - 1;
}

}  // namespace

Swarm::Swarm(Random& random, std::string_view symbols) : symbols_(symbols) {
  assert(!symbols.empty() && symbols.size() <= max_symbols);
  constexpr std::array weights{0, 0, 1, 2, 4, 8, 8, 16};
  while (total_weight_ == 0) {
    for (std::size_t index = 0; index < symbols.size(); ++index) {
      total_weight_ += random.pick(weights);
      weight_up_to_[index] = total_weight_;
    }
  }
}

char Swarm::draw(Random& random) const {
  const int ticket = random.below(total_weight_);
  // Counting has no branch to mispredict, as a search would.
  const auto passed = std::count_if(weight_up_to_.begin(), weight_up_to_.begin() + symbols_.size(),
                                    [&](int weight) { return weight <= ticket; });
  return symbols_[passed];
}

Size size_between(Random& random, int low, int high) {
  const int rows = random.between(low, high);
  return {rows, random.between(low, high)};
}

Size size_in_turn(std::uint64_t number, int max_side) {
  const auto index = static_cast<int>(number % (max_side * max_side));
  return {1 + index / max_side, 1 + index % max_side};
}

Size line_size(Random& random, std::uint64_t number, int max_side) {
  const int thickness = random.pick(std::array{1, 1, 1, 2, 3});
  const int length = random.one_in(2) ? max_side : random.between(2, max_side);
  return number % 2 == 0 ? Size{thickness, length} : Size{length, thickness};
}

Size word_edge_size(Random& random, std::uint64_t number, int max_side) {
  const int words = random.between(1, max_side / 32 + 1);
  const int side = std::min(32 * words, max_side) + random.between(-1, 1);
  const int edge = std::min(side, max_side);
  const int other = random.between(2, 8);
  return number % 4 == 0 ? Size{edge, other} : Size{other, edge};
}

Point interesting_cell(Random& random, Size size) {
  if (random.one_in(8)) {
    return {size.rows / 2, size.columns / 2};
  }
  const int row =
      random.one_in(2) ? coordinate_on_wall(random, size.rows) : random.below(size.rows);
  return {row,
          random.one_in(2) ? coordinate_on_wall(random, size.columns) : random.below(size.columns)};
}

Board swarm_board(Random& random, Size size, std::string_view symbols) {
  const Swarm swarm(random, symbols);
  Board board(size.rows, size.columns);
  std::ranges::generate(board, [&] { return swarm.draw(random); });
  return board;
}

void sprinkle(Random& random, Board& board, char cell, int per_thousand) {
  for (char& current : board) {
    current = random.below(1000) < per_thousand ? cell : current;
  }
}

Board sprinkled_board(Random& random, Size size, char background, char cell, int per_thousand) {
  Board board(size.rows, size.columns, background);
  sprinkle(random, board, cell, per_thousand);
  return board;
}

Board patterned_board(Random& random, Size size, Pattern pattern, char background, char cell) {
  const int period = random.between(2, 5);
  const int shift = random.below(10);
  Board board(size.rows, size.columns);
  board.for_each_point([&](Point at) {
    board[at] = is_on_pattern(pattern, at, size, period, shift) ? cell : background;
  });
  return board;
}

}  // namespace refute
