// Between text and bits, a chunk of 64 characters to a word. Character i is bit i.

#if defined(REFUTE_SIMD_BYTES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef REFUTE_SIMD_BYTES_INL_H
#undef REFUTE_SIMD_BYTES_INL_H
#else
#define REFUTE_SIMD_BYTES_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstddef>
#include <cstdint>

#include "solutions/simd/inline.h"

HWY_BEFORE_NAMESPACE();
namespace refute::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "masks are read as words");

inline constexpr int chunk_size = 64;

// Highway 0.16 forgets that the scalar target has one lane, so the cap is spelled out.
using ByteTag = hn::CappedTag<std::uint8_t, HWY_MIN(chunk_size, HWY_LANES(std::uint8_t))>;
using Bytes = hn::Vec<ByteTag>;
inline constexpr int bytes_per_vector = hn::MaxLanes(ByteTag());

REFUTE_INLINE Bytes load_bytes(const char* text) {
  return hn::LoadU(ByteTag(), reinterpret_cast<const std::uint8_t*>(text));
}

REFUTE_INLINE Bytes every_byte(int value) {
  return hn::Set(ByteTag(), static_cast<std::uint8_t>(value));
}

REFUTE_INLINE std::uint64_t bits_of(hn::Mask<ByteTag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(ByteTag(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

// The characters of the chunk that equal `wanted`.
REFUTE_INLINE std::uint64_t match(const char* chunk, char wanted) {
  std::uint64_t bits = 0;
#pragma GCC unroll 4
  for (int at = 0; at < chunk_size; at += bytes_per_vector) {
    bits |= bits_of(hn::Eq(load_bytes(chunk + at), every_byte(wanted))) << at;
  }
  return bits;
}

// The characters of the chunk whose code has the given bit set.
REFUTE_INLINE std::uint64_t match_bit(const char* chunk, int bit) {
  std::uint64_t bits = 0;
#pragma GCC unroll 4
  for (int at = 0; at < chunk_size; at += bytes_per_vector) {
    bits |= bits_of(hn::TestBit(load_bytes(chunk + at), every_byte(1 << bit))) << at;
  }
  return bits;
}

}  // namespace refute::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
