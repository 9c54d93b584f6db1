#pragma once

// Ways of drawing sizes and boards that all problems share. Released profiles depend on every draw
// made here, so a better way is a new function.

#include <array>
#include <cstdint>
#include <string_view>

#include "base/grid.h"
#include "base/random.h"

namespace refute {

// Swarm testing: each case has its own mix of symbols, with some switched off and the weights of
// the rest far apart. Uniform noise would make every large board look alike.
class Swarm {
 public:
  // A symbol that is listed twice is that much more likely to matter.
  Swarm(Random& random, std::string_view symbols);

  char draw(Random& random) const;

 private:
  static constexpr int max_symbols = 16;

  std::string_view symbols_;
  std::array<int, max_symbols> weight_up_to_{};
  int total_weight_ = 0;
};

struct Size {
  int rows = 1;
  int columns = 1;
};

// A profile's numbers are consecutive, so this visits all the options in turn.
template <class Options>
auto in_turn(const Options& options, std::uint64_t number) {
  return options[number % std::size(options)];
}

Size size_between(Random& random, int low, int high);

// Consecutive numbers visit every size up to max_side by max_side.
Size size_in_turn(std::uint64_t number, int max_side);

// One to three cells thick and often as long as can be; wide for even numbers, else tall.
Size line_size(Random& random, std::uint64_t number, int max_side);

// A side within 1 of a multiple of 32, or at the limit: the width, or now and then the height.
Size word_edge_size(Random& random, std::uint64_t number, int max_side);

// A corner, a cell on a wall, the centre or any cell.
Point interesting_cell(Random& random, Size size);

Board swarm_board(Random& random, Size size, std::string_view symbols);

// Sets each cell with the given chance.
void sprinkle(Random& random, Board& board, char cell, int per_thousand);

Board sprinkled_board(Random& random, Size size, char background, char cell, int per_thousand);

enum class Pattern {
  checks,
  rows,
  columns,
  diagonals,
  dots,
  blast_tiling,
  rings,
  frame,
  half,
  snake
};

inline constexpr std::array all_patterns{
    Pattern::checks,       Pattern::rows,  Pattern::columns, Pattern::diagonals, Pattern::dots,
    Pattern::blast_tiling, Pattern::rings, Pattern::frame,   Pattern::half,      Pattern::snake};

// The snake is one corridor that winds over the whole board, row by row.
Board patterned_board(Random& random, Size size, Pattern pattern, char background, char cell);

}  // namespace refute
