// The blocks on the board: reading them and removing them.

#if defined(REFUTE_SHARK_BLOCKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef REFUTE_SHARK_BLOCKS_INL_H
#undef REFUTE_SHARK_BLOCKS_INL_H
#else
#define REFUTE_SHARK_BLOCKS_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>
#include <string_view>

#include "solutions/shark/plane-inl.h"
#include "solutions/simd/bytes-inl.h"
#include "solutions/text.h"

HWY_BEFORE_NAMESPACE();
namespace refute::shark::HWY_NAMESPACE {

namespace simd = simd::HWY_NAMESPACE;

// The bits of `bits` that `mask` selects, packed together.
REFUTE_INLINE std::uint64_t extract_bits(std::uint64_t bits, std::uint64_t mask) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_BMI2_FMA)
  return _pext_u64(bits, mask);
#else
  std::uint64_t packed = 0;
  for (int next = 0; mask != 0; ++next, mask &= mask - 1) {
    packed |= (bits >> std::countr_zero(mask) & 1) << next;
  }
  return packed;
#endif
}

// Each cell holds a code of three bits, a plane for each: 0 if it is empty or black, a normal
// block's colour, or 6 for a rainbow block.
struct Blocks {
  Plane ones;
  Plane twos;
  Plane fours;
  Plane open;  // The cells of the board that are not black.

  REFUTE_INLINE Plane rainbows() const { return twos & fours; }

  REFUTE_INLINE Plane of_colour(int colour) const {
    const auto where = [&](int bit) { return (colour & bit) != 0 ? ~std::uint64_t{0} : 0; };
    return open.without((ones ^ Plane::every_word(where(1))) |
                        (twos ^ Plane::every_word(where(2))) |
                        (fours ^ Plane::every_word(where(4))));
  }

  REFUTE_INLINE void remove(const Plane& cells) {
    ones = ones.without(cells);
    twos = twos.without(cells);
    fours = fours.without(cells);
  }
};

// A row is at most 60 characters, so it is one chunk. Each cell has one digit, whose character has
// the cell's value in its low bits and is the only kind with bit 4 set.
REFUTE_INLINE Blocks read_blocks(int size, std::string_view text) {
  static_assert(3 * size_bounds.max <= simd::chunk_size);
  const PaddedText<simd::chunk_size> padded(text);
  PlaneWords ones{};
  PlaneWords twos{};
  PlaneWords fours{};
  PlaneWords open{};
  std::size_t offset = 0;
  for (int row = 0; row < size; ++row) {
    const char* const chunk = padded.at(offset);
    const int length = std::countr_zero(simd::match(chunk, '\n'));
    offset += length + 1;
    const std::uint64_t digits = simd::match_bit(chunk, 4) & ((std::uint64_t{1} << length) - 1);
    const unsigned word = word_of_row(row);
    const int shift = shift_of_row(row);
    ones[word] |= extract_bits(simd::match_bit(chunk, 0), digits) << shift;
    twos[word] |= extract_bits(simd::match_bit(chunk, 1), digits) << shift;
    fours[word] |= extract_bits(simd::match_bit(chunk, 2), digits) << shift;
    open[word] |= extract_bits(~(simd::match(chunk, '-') << 1), digits) << shift;
  }
  const Blocks raw{Plane::load(ones.data()), Plane::load(twos.data()), Plane::load(fours.data()),
                   Plane::load(open.data())};
  const Plane zeros = raw.open.without(raw.ones | raw.twos | raw.fours);
  return {raw.ones & raw.open, raw.twos | zeros, raw.fours | zeros, raw.open};
}

}  // namespace refute::shark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
