// Finding the group to remove, while flooding as few groups as possible.

#if defined(REFUTE_SHARK_GROUPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef REFUTE_SHARK_GROUPS_INL_H
#undef REFUTE_SHARK_GROUPS_INL_H
#else
#define REFUTE_SHARK_GROUPS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "solutions/shark/blocks-inl.h"
#include "solutions/shark/plane-inl.h"

HWY_BEFORE_NAMESPACE();
namespace refute::shark::HWY_NAMESPACE {

// The cells with at least so many neighbours in a plane.
struct Neighbours {
  Plane one;
  Plane two;
  Plane three;
  Plane four;
};

REFUTE_INLINE Neighbours neighbours_in(Plane plane) {
  const Plane left = moved<Direction::left>(plane);
  const Plane right = moved<Direction::right>(plane);
  const Plane up = moved<Direction::up>(plane);
  const Plane down = moved<Direction::down>(plane);
  const Plane either_across = left | right;
  const Plane both_across = left & right;
  const Plane either_along = up | down;
  const Plane both_along = up & down;
  return {.one = either_across | either_along,
          .two = both_across | both_along | (either_across & either_along),
          .three = (both_across & either_along) | (both_along & either_across),
          .four = both_across & both_along};
}

inline constexpr int smallest_group = 2;
inline constexpr int largest_sieve = 5;

// Every group of at least `size` blocks has a cell in plane `size - smallest_group`.
using Seeds = Plane[largest_sieve - smallest_group + 1];

// A group's inner cells, those with two or more neighbours in it, are connected. A group of four
// has two of them or a fork. A group of five has three, or two with a fork, or a crossing.
REFUTE_INLINE void sieve(Plane normal, Plane rainbows, Seeds& seeds) {
  const Plane cells = normal | rainbows;
  const Neighbours all = neighbours_in(cells);
  const Plane inner = cells & all.two;
  const Neighbours inside = neighbours_in(inner);
  seeds[0] = normal & all.one;
  seeds[1] = inner;
  seeds[2] = inner & (inside.one | all.three);
  seeds[3] = inner & (inside.two | (inside.one & all.three) | all.four);
}

// Takes two steps for each test, since the test's branch is what costs.
REFUTE_INLINE Plane flood(Plane group, Plane within) {
  for (;;) {
    const Plane nearer = (group | beside(group)) & within;
    group = (nearer | beside(nearer)) & within;
    if (!(group ^ nearer).any()) {
      return group;
    }
  }
}

// Orders groups by standard block: the first of the cells in the reading order of a board that has
// been turned until `down` points down.
REFUTE_INLINE int standard_position(Plane normal, Direction down) {
  // What a row and a column are worth in each direction's order.
  static constexpr Point weights[] = {{32, 1}, {1, -32}, {-32, -1}, {-1, 32}};
  const Point weight = weights[static_cast<int>(down)];
  const PlaneWords words = words_of(normal);
  int first = std::numeric_limits<int>::max();
  for (int slot = 0; slot < slots; ++slot) {
    for (std::uint64_t bits = words[word_of_row(slot)]; bits != 0; bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      const int row = bit / field_bits * slots + slot;
      first = std::min(first, row * weight.row + bit % field_bits * weight.column);
    }
  }
  return first;
}

struct Group {
  Plane cells;
  int size;
};

REFUTE_INLINE bool wins_tie(Plane group, Plane other, Plane rainbows, Direction down) {
  const int lead = count(group & rainbows) - count(other & rainbows);
  if (lead != 0) {
    return lead > 0;
  }
  return standard_position(group.without(rainbows), down) >
         standard_position(other.without(rainbows), down);
}

// Its size is 0 if there is none.
REFUTE_INLINE Group best_group(const Blocks& blocks, int colour_count, Direction down) {
  const Plane rainbows = blocks.rainbows();
  // By colour: its blocks and the rainbow blocks, less the groups seen so far.
  Plane unexplored[colour_bounds.max];
  Seeds sieved[colour_bounds.max];
  for (int i = 0; i < colour_count; ++i) {
    const Plane normal = blocks.of_colour(i + 1);
    unexplored[i] = normal | rainbows;
    sieve(normal, rainbows, sieved[i]);
  }
  Group best{Plane::every_word(0), 0};
  // After each pass, every group of `size` or more has been seen.
  for (int size = largest_sieve; size >= smallest_group && best.size <= size; --size) {
    for (int i = 0; i < colour_count; ++i) {
      Plane seeds = sieved[i][size - smallest_group] & unexplored[i];
      while (seeds.any()) {
        const Plane cells = flood(any_cell(seeds), unexplored[i]);
        unexplored[i] = unexplored[i].without(cells);
        seeds = seeds.without(cells);
        const Group group{cells, count(cells)};
        if (group.size >= best.size && cells.without(rainbows).any() &&
            (group.size > best.size || wins_tie(cells, best.cells, rainbows, down))) {
          best = group;
        }
      }
    }
  }
  return best;
}

}  // namespace refute::shark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
