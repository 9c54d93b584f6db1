// A set of cells of the whole board, in 512 bits.
//
// The even rows make one half and the odd rows the other. A half deals its rows out to four slots
// in turn, so a slot's word holds rows r, r + 8 and r + 16, in fields that two spare bits keep
// apart. Slots are dealt out to the vectors in the same way, so moving a row up or down renames all
// vectors but one, whose lanes rotate.

#if defined(REFUTE_SHARK_PLANE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef REFUTE_SHARK_PLANE_INL_H
#undef REFUTE_SHARK_PLANE_INL_H
#else
#define REFUTE_SHARK_PLANE_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "cases/shark.h"
#include "solutions/simd/bitboard-inl.h"

HWY_BEFORE_NAMESPACE();
namespace refute::shark::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr int half_slots = 4;
inline constexpr int slots = 2 * half_slots;
inline constexpr int row_bits = size_bounds.max;
inline constexpr int field_bits = row_bits + 2;
static_assert(2 * field_bits + row_bits <= 64 && size_bounds.max <= 3 * slots);

inline constexpr std::uint64_t row_mask = (1 << row_bits) - 1;
inline constexpr std::uint64_t first_column =
    1 | 1 << field_bits | std::uint64_t{1} << 2 * field_bits;

using Half = simd::HWY_NAMESPACE::Bitboard<half_slots>;
using PlaneWords = std::array<std::uint64_t, slots>;

constexpr unsigned word_of_row(unsigned row) {
  const unsigned slot = row / 2 % half_slots;
  return row % 2 * half_slots + slot % Half::parts * Half::lanes + slot / Half::parts;
}

constexpr int shift_of_row(int row) {
  return row / slots * field_bits;
}

struct Plane {
  Half even;
  Half odd;

  static REFUTE_INLINE Plane load(const std::uint64_t* words) {
    return {Half::load(words), Half::load(words + half_slots)};
  }

  static REFUTE_INLINE Plane every_word(std::uint64_t word) {
    return {Half::every_word(word), Half::every_word(word)};
  }

  REFUTE_INLINE void store(std::uint64_t* words) const {
    even.store(words);
    odd.store(words + half_slots);
  }

  REFUTE_INLINE bool any() const { return (even | odd).any(); }

  // Bit i tells whether word i has no cells.
  REFUTE_INLINE std::uint64_t zero_words() const {
    return even.zero_words() | odd.zero_words() << half_slots;
  }

  REFUTE_INLINE Plane operator&(const Plane& other) const {
    return {even & other.even, odd & other.odd};
  }
  REFUTE_INLINE Plane operator|(const Plane& other) const {
    return {even | other.even, odd | other.odd};
  }
  REFUTE_INLINE Plane operator^(const Plane& other) const {
    return {even ^ other.even, odd ^ other.odd};
  }
  REFUTE_INLINE Plane operator+(const Plane& other) const {
    return {even + other.even, odd + other.odd};
  }
  REFUTE_INLINE Plane without(const Plane& other) const {
    return {even.without(other.even), odd.without(other.odd)};
  }
};

// In the order in which the board's turns make them the way down.
enum class Direction { down, left, up, right };

constexpr Direction turned(Direction direction, int quarters = 1) {
  return static_cast<Direction>((static_cast<int>(direction) + quarters) % 4);
}

constexpr bool is_vertical(Direction direction) {
  return direction == Direction::down || direction == Direction::up;
}

// Whether the numbers of the rows or columns rise that way.
constexpr bool is_forward(Direction direction) {
  return direction == Direction::down || direction == Direction::right;
}

// Lane i takes lane i + By, around the end.
template <int By>
REFUTE_INLINE Half::Vector rotate_lanes(Half::Vector vector) {
  const Half::Tag tag;
  const auto from = hn::And(hn::Iota(tag, Half::lanes + By), hn::Set(tag, Half::lanes - 1));
  return hn::TableLookupLanes(vector, hn::IndicesFromVec(tag, from));
}

// Every cell two steps on, which keeps it in its half. Cells that leave the board may linger in the
// spare bits.
template <Direction Way>
REFUTE_INLINE Half moved_twice(const Half& half) {
  constexpr int last = Half::parts - 1;
  const Half::Tag tag;
  // The slot that wraps around changes its field.
  const auto wrap = hn::IfThenElseZero(hn::FirstN(tag, 1), hn::Set(tag, field_bits));
  Half result;
  if constexpr (Way == Direction::left) {
    result = half >> 2;
  } else if constexpr (Way == Direction::right) {
    result = half << 2;
  } else if constexpr (Way == Direction::down) {
    result.part[0] = rotate_lanes<-1>(half.part[last]) << wrap;
#pragma GCC unroll 4
    for (int i = 0; i < last; ++i) {
      result.part[i + 1] = half.part[i];
    }
  } else {
    result.part[last] = rotate_lanes<1>(half.part[0] >> wrap);
#pragma GCC unroll 4
    for (int i = 0; i < last; ++i) {
      result.part[i] = half.part[i + 1];
    }
  }
  return result;
}

// Every cell one step on.
template <Direction Way>
REFUTE_INLINE Plane moved(const Plane& plane) {
  if constexpr (Way == Direction::left) {
    return {plane.even >> 1, plane.odd >> 1};
  } else if constexpr (Way == Direction::right) {
    return plane + plane;
  } else if constexpr (Way == Direction::down) {
    return {moved_twice<Way>(plane.odd), plane.even};
  } else {
    return {plane.odd, moved_twice<Way>(plane.even)};
  }
}

// Makes the halves the even and the odd columns instead of rows, or the other way round, by
// transposing each tile of 2 by 2 cells.
REFUTE_INLINE Plane tiles_transposed(const Plane& plane) {
  const Half differing = ((plane.even >> 1) ^ plane.odd) & Half::every_word(0x5555'5555'5555'5555);
  return {plane.even ^ (differing + differing), plane.odd ^ differing};
}

REFUTE_INLINE unsigned count(const Plane& plane) {
  PlaneWords words;
  plane.store(words.data());
  unsigned total = 0;
#pragma GCC unroll 8
  for (const std::uint64_t word : words) {
    total += std::popcount(word);
  }
  return total;
}

// The lowest cell in one of the plane's words.
REFUTE_INLINE Plane cell_in_word(const Plane& plane, unsigned word) {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  static constexpr std::uint64_t middle_word[2 * slots - 1] = {0, 0, 0, 0, 0, 0, 0, all};
  const Plane lowest = plane.without(plane + Plane::every_word(all));
  return lowest & Plane::load(middle_word + slots - 1 - word);
}

REFUTE_INLINE std::uint64_t union_of_words(const Plane& plane) {
  std::uint64_t words[half_slots];
  (plane.even | plane.odd).store(words);
  return words[0] | words[1] | words[2] | words[3];
}

// A bit for each column that has a cell.
REFUTE_INLINE std::uint64_t used_columns(const Plane& plane) {
  const std::uint64_t bits = union_of_words(plane);
  return (bits | bits >> field_bits | bits >> 2 * field_bits) & row_mask;
}

// A bit for each row that has a cell: that of row r is shift_of_row(r) + r % slots.
REFUTE_INLINE std::uint64_t used_rows(const Plane& plane) {
  constexpr int last_column = row_bits - 1;
  static constexpr PlaneWords distances = [] {
    PlaneWords words{};
    for (int row = 0; row < slots; ++row) {
      words[word_of_row(row)] = last_column - row;
    }
    return words;
  }();
  // A cell in any other column carries into the last.
  const Plane others = Plane::every_word(first_column * (row_mask >> 1));
  const Plane used =
      (((plane & others) + others) | plane) & Plane::every_word(first_column << last_column);
  const Plane distance = Plane::load(distances.data());
  return union_of_words({used.even >> distance.even, used.odd >> distance.odd});
}

// The cells of one row, which is given by its bit in used_rows().
REFUTE_INLINE std::uint64_t columns_in_row(const Plane& plane, unsigned row_bit) {
  const unsigned slot = row_bit % field_bits;
  PlaneWords words;
  plane.store(words.data());
  return words[word_of_row(slot)] >> (row_bit - slot) & row_mask;
}

// The cells of one column, as used_rows() gives them.
REFUTE_INLINE std::uint64_t rows_in_column(const Plane& plane, unsigned column) {
  return used_rows(plane & Plane::every_word(first_column << column));
}

}  // namespace refute::shark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
