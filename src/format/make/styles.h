#pragma once

// The ways in which a problem setter would vary values and texts. Seeds depend on every draw here.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "format/format.h"

namespace refute::format {

// Uniform, in a range whose width fits 64 bits.
Wide draw_within(Range range, Random& random);

class ValueStyle {
 public:
  // Variables may share the draws of `random`, but each takes its order from `own`. No value is
  // further than `reach` from the simplest legal one. `size` is the length of a long array.
  ValueStyle(Random& random, Random& own, Wide reach, int size);

  // One style in six then has the neighbours of powers of ten, and of squares, cubes and so on.
  void allow_any_powers(Random& random);

  Wide draw(Range range, Random& random) const;
  std::vector<std::int64_t> column(Range range, int count, Random& random) const;
  // The range has at least `count` values.
  std::vector<std::int64_t> distinct_column(Range range, int count, Random& random) const;

 private:
  enum class Kind : std::uint8_t {
    uniform,
    lowest,
    highest,
    extremes,
    any_magnitude,
    powers,
    sparse,
    dense,
    any_powers
  };
  enum class Order : std::uint8_t {
    any,
    sorted,
    reversed,
    nearly_sorted,
    periodic,
    few_distinct,
    runs
  };

  // The part of the range that this style draws from, with at least `count` values.
  Range window(Range range, Wide count) const;
  void arrange(std::vector<std::int64_t>& values, Random& random) const;

  Kind kind_;
  Order order_;
  Wide reach_;
  Wide spread_;  // Of the lowest or the highest values.
};

class TextStyle {
 public:
  explicit TextStyle(Random& random);

  // Takes its few symbols from all over a class, and not side by side.
  void scatter(Random& random);
  // Each row of a grid is a new text.
  void start_text(int row, Random& random);
  char symbol(std::size_t place, std::string_view symbols, Random& random);

 private:
  enum class Kind : std::uint8_t { uniform, few, sparse, dense, periodic, runs, corridors };

  Kind kind_;
  int alphabet_;        // How many symbols of a class it uses.
  std::size_t offset_;  // In a class, of the first symbol that it uses.
  int odds_;            // Against a rare symbol, or a run's end.
  std::uint64_t salt_;  // Of a period's symbols.
  std::size_t stride_ = 1;
  int row_ = 0;
  int previous_ = 0;
};

// Two arrays or texts that are drawn independently are hardly ever nearly equal, and yet that is
// where many problems get hard. So some variables repeat an earlier one, with a few changes.
class Echoes {
 public:
  Echoes(const Format& format, Random& random);

  // Each takes what a style has drawn, and gives that or an echo in its place.
  std::vector<std::int64_t> column(int variable, std::vector<std::int64_t> drawn, Random& random);
  Wide number(int variable, Range range, Wide drawn, Random& random);
  char symbol(int variable, std::size_t place, std::string_view symbols, char drawn,
              Random& random);

 private:
  struct Track {
    int source = none;
    // The latest that the variable has had.
    std::vector<std::int64_t> column;
    std::optional<Wide> number;
    std::string text;
    std::string echoed_text;  // What the current text repeats.
  };

  std::vector<Track> tracks_;  // By variable.
};

}  // namespace refute::format
