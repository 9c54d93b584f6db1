#pragma once

// The styles of the largest inputs. A theme means the same at every size, so a failure can be made
// again smaller, and a slow input larger. Seeds name them, so what one gives never changes.

#include <memory>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "format/make/choices.h"
#include "format/make/graph_shapes.h"
#include "format/make/roles.h"

namespace refute::format {

enum class Values : std::uint8_t {
  random,
  highest,
  lowest,
  near_highest,
  ascending,
  descending,
  counting,
  alternating,
  extremes,
  peak,
  prime,
  many_divisors,
  colliding,
  colliding_sums,
  colliding_in_python,
  styled,  // As in a small input.
};

enum class Letters : std::uint8_t {
  random,
  blank,
  solid,
  two,
  alternating,
  cycling,
  last_differs,
  halves,
  maze,
  thue_morse,
  styled,
};

// For pairs that no rule calls a graph.
enum class Ends : std::uint8_t { random, widest, wide, nested, as_edges };

// Which sizes give way where not all can be at their largest.
enum class Sizes : std::uint8_t { even, first_largest, first_smallest, first_halved };

enum class Tests : std::uint8_t { one, some, most };

struct Theme {
  // What a format must have for the theme to bring anything new.
  enum class Need : std::uint8_t {
    nothing,
    numbers,
    keys,
    text,
    edges,
    weights,
    kinds,
    tests,
    sizes
  };

  std::string_view name;
  std::string_view summary;
  Need need = Need::nothing;
  Values values = Values::random;
  Letters letters = Letters::random;
  GraphShape graph = GraphShape::random;
  Ends ends = Ends::random;
  Values kinds = Values::random;
  Sizes sizes = Sizes::even;
  Tests tests = Tests::one;
};

// The number of tests does not count.
bool has_several_sizes(const Format& format);

// Every part of it is drawn from the input's number, and each variable has a style of its own.
inline constexpr Theme mixed_theme{"mixed", "a random mix of styles"};

// Every size and every value is at its limit.
const Theme& highest_theme();

// Those that suit the format, the likeliest to find a bug first. The mixed one is not among them.
std::vector<const Theme*> themes_for(const Format& format, const Roles& roles);

// Null if there is none.
const Theme* theme_named(std::string_view name);

// Makes every size as large as it may be, up to `size`, and fills the input as a theme says. Where
// a rule is in the theme's way, it falls back on random choices.
std::unique_ptr<Choices> themed_choices(const Format& format, const Theme& theme, std::int64_t size,
                                        Random& random);

// Where an element stands among `count` of them.
struct Position {
  std::int64_t index = 0;
  std::int64_t count = 1;
};

Wide themed_value(Values style, Range range, Position position, Random& random);

// If they are to be distinct, the range has at least `count` values.
std::vector<std::int64_t> themed_column(Values style, Range range, int count, bool are_distinct,
                                        Random& random);

// One of at least two symbols, for a place in a text. In a grid, `row` is the text's.
char themed_symbol(Letters style, std::string_view symbols, Position place, int row,
                   Random& random);

}  // namespace refute::format
