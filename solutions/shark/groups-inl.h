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
#include <span>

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

REFUTE_INLINE Neighbours neighbours_in(const Plane& plane) {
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
REFUTE_INLINE void sieve(const Plane& normal, const Plane& rainbows, Seeds& seeds) {
  const Plane cells = normal | rainbows;
  const Neighbours all = neighbours_in(cells);
  const Plane inner = cells & all.two;
  const Neighbours inside = neighbours_in(inner);
  seeds[0] = normal & all.one;
  seeds[1] = cells & all.two;  // Not a copy of `inner`, which g++ would make in slow halves.
  seeds[2] = inner & (inside.one | all.three);
  seeds[3] = inner & (inside.two | (inside.one & all.three) | all.four);
}

REFUTE_INLINE Plane grown(const Plane& group, const Plane& within) {
  return (group | neighbours_in(group).one) & within;
}

// A group that is being flooded.
struct Flood {
  Plane cells;
  Plane within;

  // Takes two steps for each test, since the test's branch is what costs. Returns the cells that
  // the second step added.
  REFUTE_INLINE Plane advance() {
    const Plane nearer = grown(cells, within);
    cells = grown(nearer, within);
    return cells ^ nearer;
  }
};

// The set bit that a reader who goes that way meets first, or 0 if there is none.
REFUTE_INLINE unsigned first_met(std::uint64_t bits, Direction way) {
  return is_forward(way) ? std::countr_zero(bits) % 64 : std::bit_width(bits | 1) - 1;
}

constexpr unsigned place_of(unsigned bit, Direction way) {
  return is_forward(way) ? bit : 63 - bit;
}

// Orders groups by standard block: the first of the cells in the reading order of a board that has
// been turned until `down` points down.
REFUTE_INLINE unsigned standard_position(const Plane& normal, Direction down) {
  const Direction across = turned(down, 3);
  const unsigned line =
      first_met(is_vertical(down) ? used_rows(normal) : used_columns(normal), down);
  const unsigned cell = first_met(
      is_vertical(down) ? columns_in_row(normal, line) : rows_in_column(normal, line), across);
  return place_of(line, down) * 64 + place_of(cell, across);
}

// The best group so far. Comparisons are unpredictable, so it takes no branch on them.
class Leader {
 public:
  explicit Leader(Direction down) : down_(down) {}

  // 0 if there is none.
  REFUTE_INLINE int size() const { return static_cast<int>(rank_ >> 2 * key_bits); }
  REFUTE_INLINE Plane cells() const { return Plane::load(groups_[spare_ ^ 1].data()); }

  REFUTE_INLINE void offer(const Plane& group, const Plane& rainbows) {
    const Plane normal = group.without(rainbows);
    const std::uint64_t blocks = count(group);
    const std::uint64_t rainbow_blocks = blocks - count(normal);
    const std::uint64_t keys =
        blocks << 2 * key_bits | rainbow_blocks << key_bits | standard_position(normal, down_);
    // Rainbow blocks alone are no group.
    const std::uint64_t rank = keys * static_cast<int>(rainbow_blocks != blocks);
    group.store(groups_[spare_].data());
    spare_ ^= static_cast<unsigned>(rank > rank_);
    rank_ = std::max(rank_, rank);
  }

 private:
  static constexpr int key_bits = 16;

  PlaneWords groups_[2];  // The leader, and a spare for the one on offer.
  Direction down_;
  unsigned spare_ = 0;
  std::uint64_t rank_ = 0;
};

// The groups of one colour.
struct Colour {
  Plane unexplored;  // Its blocks and the rainbow blocks, less the groups seen so far.
  Seeds sieved;

  REFUTE_INLINE Plane seeds(int size) const { return sieved[size - smallest_group] & unexplored; }

  REFUTE_INLINE Flood start_flood(int size, unsigned word) const {
    return {cell_in_word(seeds(size), word), unexplored};
  }
};

// Offers every unseen group of at least `size` blocks, and perhaps smaller ones.
REFUTE_INLINE void explore(std::span<Colour> colours, int size, const Plane& rainbows,
                           Leader& leader) {
  // A bit for each word with seeds, so that one loop serves all colours.
  std::uint64_t pending = (std::uint64_t{1} << colours.size() * slots) - 1;
  const auto spent_words = [&](unsigned i) HWY_ATTR {
    return colours[i].seeds(size).zero_words() << i * slots;
  };
  for (unsigned i = 0; i < colours.size(); ++i) {
    pending &= ~spent_words(i);
  }
  while (pending != 0) {
    // Each step of a flood waits for the last, so a second flood beside it is almost free. It does
    // no harm if both find the same group.
    const unsigned low = std::countr_zero(pending);
    const unsigned high = std::bit_width(pending) - 1;
    Flood first = colours[low / slots].start_flood(size, low % slots);
    Flood second = colours[high / slots].start_flood(size, high % slots);
    while ((first.advance() | second.advance()).any()) {
    }
    colours[low / slots].unexplored = colours[low / slots].unexplored.without(first.cells);
    colours[high / slots].unexplored = colours[high / slots].unexplored.without(second.cells);
    pending &= ~(spent_words(low / slots) | spent_words(high / slots));
    leader.offer(first.cells, rainbows);
    leader.offer(second.cells, rainbows);
  }
}

// Not inlined: a copy for each direction is no faster, and takes three times as long to compile.
HWY_NOINLINE inline Leader best_group(const Blocks& blocks, int colour_count, Direction down) {
  const Plane rainbows = blocks.rainbows();
  Colour colours[colour_bounds.max];
  for (int i = 0; i < colour_count; ++i) {
    const Plane normal = blocks.of_colour(i + 1);
    colours[i].unexplored = normal | rainbows;
    sieve(normal, rainbows, colours[i].sieved);
  }
  Leader leader(down);
  // After each pass, every group of `size` or more has been seen.
  for (int size = largest_sieve; size >= smallest_group && leader.size() <= size; --size) {
    explore(std::span(colours, colour_count), size, rainbows, leader);
  }
  return leader;
}

}  // namespace refute::shark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
