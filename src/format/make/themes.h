#pragma once

// The styles of the largest inputs. A theme means the same at every size, so a failure can be made
// again smaller, and a slow input larger. Seeds name them, so what one gives never changes.

#include <string_view>
#include <vector>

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

enum class Network : std::uint8_t {
  random,
  path,
  shuffled_path,
  star_outwards,
  star_inwards,
  binary,
  caterpillar,
  broom,
  fan,
  grid,
  funnel,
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
  Network network = Network::random;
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

// Those that suit the format, the most telling first. The mixed one is not among them.
std::vector<const Theme*> themes_for(const Format& format, const Roles& roles);

// Null if there is none.
const Theme* theme_named(std::string_view name);

}  // namespace refute::format
