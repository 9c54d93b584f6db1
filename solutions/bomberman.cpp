// From the third second on the board repeats every four, so the answer is at most two rounds of
// explosions away. docs/kernels.md has the proof.

#include "solutions/solutions.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "cases/bomberman.h"
#include "solutions/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solutions/bomberman.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace refute::bomberman::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int band_count = 8;
constexpr int line_bytes = 64;  // Of the cache.

// Calls `visit(tag, offset)` for vectors that cover the offsets from `first` up to `end`. Most are
// aligned in `memory`, so the first and the last overlap their neighbours.
template <class Visit>
HWY_INLINE void for_each_vector(const void* memory, int first, int end, Visit visit) {
  const hn::ScalableTag<std::int8_t> whole;
  const auto lanes = static_cast<int>(hn::Lanes(whole));
  if (end - first < lanes) {
    for (int at = first; at < end; ++at) {
      visit(hn::CappedTag<std::int8_t, 1>(), at);
    }
    return;
  }
  const auto skew = static_cast<int>((reinterpret_cast<std::uintptr_t>(memory) + first) % lanes);
  visit(whole, first);
  for (int at = first + lanes - skew; at < end - lanes; at += lanes) {
    visit(whole, at);
  }
  visit(whole, end - lanes);
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> blasts_at(Tag tag, const std::int8_t* bombs, int stride) {
  return hn::LoadU(tag, bombs - stride) | hn::LoadU(tag, bombs - 1) | hn::LoadU(tag, bombs) |
         hn::LoadU(tag, bombs + 1) | hn::LoadU(tag, bombs + stride);
}

// How far into a band two explosions can reach from outside it.
constexpr int margin_of(int stride) {
  return 2 * stride;
}

constexpr int band_size_of(int size, int stride) {
  const int overlaps = (band_count - 1) * (2 * margin_of(stride) + line_bytes);
  return std::min(size, (size + overlaps) / band_count + 1);
}

// The text as eight bands, laid over each other: a byte has one bit from each, with the first
// band's on top. A cell's neighbours are then as many bytes away as in the text.
//
// Each band is played as a board of its own. That is wrong near a cut, so the bands overlap.
class Bands {
 public:
  explicit Bands(Layout layout)
      : layout_(layout), size_(band_size_of(layout.size(), layout.stride())) {
    // With whole cache lines between them, all but the last are aligned at once.
    const int step = std::max(0, size_ - 2 * margin_of(layout.stride())) / line_bytes * line_bytes;
    for (int band = 0; band < band_count; ++band) {
      starts_[band] = std::min(band * step, layout.size() - size_);
    }
  }

  HWY_INLINE void read(const std::int8_t* text) {
    std::int8_t* const bombs = next_plane();
    for_each_vector(text, 0, size_, [=, starts = starts_](auto tag, int at) HWY_ATTR {
      const hn::RebindToUnsigned<decltype(tag)> unsigned_tag;
      auto bits = hn::Zero(unsigned_tag);
#pragma GCC unroll 8
      for (int band = band_count - 1; band >= 0; --band) {
        const auto is_bomb = hn::LoadU(tag, text + starts[band] + at) == hn::Set(tag, bomb_cell);
        // The average with all ones or with none shifts that bit in from the top.
        bits = hn::AverageRound(bits, hn::BitCast(unsigned_tag, hn::VecFromMask(tag, is_bomb)));
      }
      hn::StoreU(hn::BitCast(tag, bits), tag, bombs + at);
    });
  }

  // The cells that the bombs spare become the bombs.
  HWY_INLINE void explode() {
    const int stride = layout_.stride();
    const std::int8_t* const bombs = bombs_;
    std::int8_t* const spared = next_plane();
    for_each_vector(spared, 0, size_, [=](auto tag, int at) HWY_ATTR {
      hn::StoreU(hn::Not(blasts_at(tag, bombs + at, stride)), tag, spared + at);
    });
    for (int band = 0, end = size_; band < band_count; ++band) {
      const auto others = static_cast<std::int8_t>(~(0x80 >> band));
      for (int newline = stride - 1 - starts_[band] % stride; newline < end; newline += stride) {
        spared[newline] = static_cast<std::int8_t>(spared[newline] & others);
      }
    }
  }

  // The board after one more explosion, less its newlines.
  HWY_INLINE void print(std::int8_t* text) const {
    const int margin = std::min(size_, margin_of(layout_.stride()));
    print_bands<0, 1>(0, margin, text);
    print_bands<0, band_count>(margin, size_ - margin, text);
    print_bands<band_count - 1, band_count>(size_ - margin, size_, text);
  }

 private:
  static constexpr int max_stride = column_bounds.max + 1;
  static constexpr int fence_bytes = (max_stride / line_bytes + 1) * line_bytes;
  struct alignas(line_bytes) Plane {
    std::array<std::int8_t, band_size_of(row_bounds.max* max_stride, max_stride) + 2 * fence_bytes>
        bytes;
  };

  // It has no bomb just above or below it.
  std::int8_t* next_plane() {
    bombs_ = planes_[used_planes_++].bytes.data() + fence_bytes;
    std::fill_n(bombs_ - layout_.stride(), layout_.stride(), 0);
    std::fill_n(bombs_ + size_, layout_.stride(), 0);
    return bombs_;
  }

  template <int First, int End>
  HWY_INLINE void print_bands(int first, int end, std::int8_t* text) const {
    const std::int8_t* const bombs = bombs_;
    const int stride = layout_.stride();
    for_each_vector(text, first, end, [=, starts = starts_](auto tag, int at) HWY_ATTR {
      auto hit = hn::ShiftLeft<First>(blasts_at(tag, bombs + at, stride));
#pragma GCC unroll 8
      for (int band = First; band < End; ++band) {
        const auto cells =
            hn::IfThenElse(hit < hn::Zero(tag), hn::Set(tag, empty_cell), hn::Set(tag, bomb_cell));
        hn::StoreU(cells, tag, text + starts[band] + at);
        hit = hit + hit;
      }
    });
  }

  Layout layout_;
  int size_;  // Of a band.
  std::array<int, band_count> starts_{};
  int used_planes_ = 0;
  std::int8_t* bombs_ = nullptr;
  std::array<Plane, 2> planes_;
};

void solve_on_target(std::string_view input, std::string& output) {
  const Layout layout = take_layout(input);
  const int seconds = take_number(input);
  if (seconds == 1) {
    output.assign(input);
  } else if (seconds % 2 == 0) {
    print_filled(layout, bomb_cell, output);
  } else {
    output.resize(layout.size());
    Bands bands(layout);
    bands.read(reinterpret_cast<const std::int8_t*>(input.data()));
    if (seconds % 4 == 1) {
      bands.explode();
    }
    bands.print(reinterpret_cast<std::int8_t*>(output.data()));
    write_newlines(layout, output.data());
  }
}

}  // namespace
}  // namespace refute::bomberman::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace refute::bomberman {

HWY_EXPORT(solve_on_target);

void solve(std::string_view input, std::string& output) {
  HWY_DYNAMIC_DISPATCH(solve_on_target)(input, output);
}

}  // namespace refute::bomberman
#endif
