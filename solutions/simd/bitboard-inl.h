// A fixed number of words, held in as few vectors as the target needs.

#if defined(REFUTE_SIMD_BITBOARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef REFUTE_SIMD_BITBOARD_INL_H
#undef REFUTE_SIMD_BITBOARD_INL_H
#else
#define REFUTE_SIMD_BITBOARD_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>

#include "solutions/simd/inline.h"

HWY_BEFORE_NAMESPACE();
namespace refute::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <int Words>
struct Bitboard {
  using Tag = hn::CappedTag<std::uint64_t, Words>;
  using Vector = hn::Vec<Tag>;
  static constexpr int lanes = hn::MaxLanes(Tag());
  static constexpr int parts = Words / lanes;

  Vector part[parts];

  // Spelled out so that it is compiled for the target, as the constructor of a NEON vector demands.
  // It is not forced inline, since the implicit constructors that call it lack the target.
  Bitboard() {}  // NOLINT(modernize-use-equals-default)

  static REFUTE_INLINE Bitboard load(const std::uint64_t* words) {
    Bitboard board;
#pragma GCC unroll 8
    for (int i = 0; i < parts; ++i) {
      board.part[i] = hn::LoadU(Tag(), words + i * lanes);
    }
    return board;
  }

  // Loads each half of the words from a place of its own.
  static REFUTE_INLINE Bitboard load(const std::uint64_t* lower, const std::uint64_t* upper) {
    Bitboard board;
    if constexpr (parts == 1) {
      const hn::Half<Tag> half;
      // Unqualified, since the scalar target has no such operation.
      board.part[0] = Combine(Tag(), hn::LoadU(half, upper), hn::LoadU(half, lower));
    } else {
#pragma GCC unroll 4
      for (int i = 0; i < parts / 2; ++i) {
        board.part[i] = hn::LoadU(Tag(), lower + i * lanes);
        board.part[parts / 2 + i] = hn::LoadU(Tag(), upper + i * lanes);
      }
    }
    return board;
  }

  static REFUTE_INLINE Bitboard every_word(std::uint64_t word) {
    Bitboard board;
#pragma GCC unroll 8
    for (Vector& vector : board.part) {
      vector = hn::Set(Tag(), word);
    }
    return board;
  }

  REFUTE_INLINE void store(std::uint64_t* words) const {
#pragma GCC unroll 8
    for (int i = 0; i < parts; ++i) {
      hn::StoreU(part[i], Tag(), words + i * lanes);
    }
  }

  REFUTE_INLINE bool any() const {
    Vector all = part[0];
#pragma GCC unroll 8
    for (int i = 1; i < parts; ++i) {
      all = hn::Or(all, part[i]);
    }
    return !hn::AllTrue(Tag(), hn::Eq(all, hn::Zero(Tag())));
  }

  // Bit i tells whether word i is 0.
  REFUTE_INLINE std::uint64_t zero_words() const {
    std::uint64_t zeros = 0;
#pragma GCC unroll 8
    for (int i = 0; i < parts; ++i) {
      std::uint8_t bits[8];
      hn::StoreMaskBits(Tag(), hn::Eq(part[i], hn::Zero(Tag())), bits);
      zeros |= std::uint64_t{bits[0]} << i * lanes;
    }
    return zeros;
  }

// Each operator acts on every word alone: nothing carries or shifts into the next one.
#define REFUTE_EACH_PART(expression)                        \
  Bitboard result;                                          \
  _Pragma("GCC unroll 8") for (int i = 0; i < parts; ++i) { \
    result.part[i] = (expression);                          \
  }                                                         \
  return result

  REFUTE_INLINE Bitboard operator&(const Bitboard& other) const {
    REFUTE_EACH_PART(hn::And(part[i], other.part[i]));
  }
  REFUTE_INLINE Bitboard operator|(const Bitboard& other) const {
    REFUTE_EACH_PART(hn::Or(part[i], other.part[i]));
  }
  REFUTE_INLINE Bitboard operator^(const Bitboard& other) const {
    REFUTE_EACH_PART(hn::Xor(part[i], other.part[i]));
  }
  REFUTE_INLINE Bitboard operator+(const Bitboard& other) const {
    REFUTE_EACH_PART(hn::Add(part[i], other.part[i]));
  }
  REFUTE_INLINE Bitboard without(const Bitboard& other) const {
    REFUTE_EACH_PART(hn::AndNot(other.part[i], part[i]));
  }
  REFUTE_INLINE Bitboard operator<<(int bits) const {
    REFUTE_EACH_PART(hn::ShiftLeftSame(part[i], bits));
  }
  REFUTE_INLINE Bitboard operator>>(int bits) const {
    REFUTE_EACH_PART(hn::ShiftRightSame(part[i], bits));
  }
  REFUTE_INLINE Bitboard operator>>(const Bitboard& bits) const {
    REFUTE_EACH_PART(part[i] >> bits.part[i]);
  }

#undef REFUTE_EACH_PART
};

}  // namespace refute::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
