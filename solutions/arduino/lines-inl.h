// The robots of the starting board, as a line of bits per row and another per column.

#if defined(REFUTE_ARDUINO_LINES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef REFUTE_ARDUINO_LINES_INL_H
#undef REFUTE_ARDUINO_LINES_INL_H
#else
#define REFUTE_ARDUINO_LINES_INL_H
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "cases/arduino.h"
#include "solutions/simd/bytes-inl.h"
#include "solutions/text.h"

HWY_BEFORE_NAMESPACE();
namespace refute::arduino::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace simd = simd::HWY_NAMESPACE;

inline constexpr int line_bits = 128;
inline constexpr int line_words = line_bits / 64;
inline constexpr int line_bytes = line_bits / 8;
static_assert(row_bounds.max < line_bits && column_bounds.max < line_bits);

// A line for each row, or for each column.
struct LineTable {
  constexpr std::uint64_t* line(int index) { return words + line_words * index; }
  constexpr const std::uint64_t* line(int index) const { return words + line_words * index; }

  alignas(64) std::uint64_t words[line_words * line_bits];
};

inline constexpr int strip_rows = 8;

// A whole strip of rows can be loaded from any offset.
using Text = PaddedText<(strip_rows - 1) * (column_bounds.max + 1) + line_bits>;

class Lines {
 public:
  // Eight rows make a strip with a byte per column, and a column's bytes from all the strips make
  // its line.
  Lines(Layout layout, const Text& text) {
    simd::Bytes strips[vectors][line_bytes];
    for (int strip = 0; strip < line_bytes; ++strip) {
      simd::Bytes bytes[vectors];
#pragma GCC unroll 8
      for (simd::Bytes& vector : bytes) {
        vector = simd::every_byte(0);
      }
      if (const int top = strip * strip_rows; top < layout.rows) {
        const char* row = text.at(layout.offset(top, 0));
#pragma GCC unroll 8
        for (int i = 0; i < strip_rows; ++i, row += layout.stride()) {
          read_row(row, rows_.line(top + i), bytes);
        }
      }
#pragma GCC unroll 8
      for (int i = 0; i < vectors; ++i) {
        strips[i][strip] = bytes[i];
      }
    }
    for (int left = 0; left < layout.columns; left += simd::bytes_per_vector) {
      store_columns(strips[left / simd::bytes_per_vector], left);
    }
    std::memset(rows_.line(layout.rows), 0, line_bytes);
    std::memset(columns_.line(layout.columns), 0, line_bytes);
  }

  // One more row and column follow the board's, without robots. Bits past those are undefined.
  const LineTable& rows() const {
    return rows_;
  }
  const LineTable& columns() const {
    return columns_;
  }

 private:
  static constexpr int vectors = line_bits / simd::bytes_per_vector;

  static REFUTE_INLINE void read_row(const char* text, std::uint64_t* line, simd::Bytes* strip) {
#pragma GCC unroll 8
    for (int i = 0; i < vectors; ++i) {
      const int at = i * simd::bytes_per_vector;
      const auto robots = hn::Eq(simd::load_bytes(text + at), simd::every_byte(robot_cell));
      store_bits(robots, line, at);
      // Shifts the row's bit in at the top: a true mask is 255.
      strip[i] = hn::AverageRound(strip[i], hn::VecFromMask(simd::ByteTag(), robots));
    }
  }

#if HWY_TARGET == HWY_SCALAR
  static void store_bits(hn::Mask<simd::ByteTag> mask, std::uint64_t* line, int at) {
    line[at / 64] = (at % 64 == 0 ? 0 : line[at / 64]) | simd::bits_of(mask) << at % 64;
  }

  void store_columns(const simd::Bytes (&strips)[line_bytes], int column) {
    auto* const bytes = reinterpret_cast<std::uint8_t*>(columns_.line(column));
    for (int i = 0; i < line_bytes; ++i) {
      hn::StoreU(strips[i], simd::ByteTag(), bytes + i);
    }
  }
#else
  static REFUTE_INLINE void store_bits(hn::Mask<simd::ByteTag> mask, std::uint64_t* line, int at) {
    hn::StoreMaskBits(simd::ByteTag(), mask, reinterpret_cast<std::uint8_t*>(line) + at / 8);
  }

  // Four perfect shuffles transpose each block of 16 by 16 bytes.
  REFUTE_INLINE void store_columns(const simd::Bytes (&strips)[line_bytes], int left) {
    simd::Bytes a[line_bytes];
    simd::Bytes b[line_bytes];
    shuffle(strips, a);
    shuffle(a, b);
    shuffle(b, a);
    shuffle(a, b);
#pragma GCC unroll 16
    for (int i = 0; i < line_bytes; ++i) {
      std::uint8_t blocks[simd::bytes_per_vector];
      hn::StoreU(b[i], simd::ByteTag(), blocks);
#pragma GCC unroll 4
      for (int at = 0; at < simd::bytes_per_vector; at += line_bytes) {
        std::memcpy(columns_.line(left + at + i), blocks + at, line_bytes);
      }
    }
  }

  static REFUTE_INLINE void shuffle(const simd::Bytes* from, simd::Bytes* to) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
      to[2 * i] = hn::InterleaveLower(simd::ByteTag(), from[i], from[i + 8]);
      to[2 * i + 1] = hn::InterleaveUpper(simd::ByteTag(), from[i], from[i + 8]);
    }
  }
#endif

  LineTable rows_;
  LineTable columns_;
};

}  // namespace refute::arduino::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
