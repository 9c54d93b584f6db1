// The board's text becomes one long string of bits, newlines included. A cell's neighbours are then
// 1 and `stride` bits away at any width, and the newlines keep a blast from wrapping around.

#include "solutions/bomberman.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "problems/bomberman.h"
#include "solutions/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solutions/bomberman.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solutions/simd/bytes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace refute::bomberman::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
namespace simd = simd::HWY_NAMESPACE;
using simd::chunk_size;

using WordTag = hn::CappedTag<std::uint64_t, 8>;
using Words = hn::Vec<WordTag>;
constexpr int words_per_vector = hn::MaxLanes(WordTag());

// A bit for each character of a board's text, set on the bombs, with zeros before and after.
class Bombs {
 public:
  explicit Bombs(Layout layout) : layout_(layout) { std::fill_n(storage_.begin(), margin, 0); }

  void read(const char* text) {
    std::uint64_t* const bits = words();
    const int whole = whole_words();
    for (int word = 0; word < whole; ++word) {
      bits[word] = simd::match(text + word * chunk_size, bomb_cell);
    }
    std::array<char, chunk_size> tail{};
    std::memcpy(tail.data(), text + whole * chunk_size, tail_size());
    bits[whole] = simd::match(tail.data(), bomb_cell);
    clear_after_end();
  }

  // Becomes a full board less the blasts of `old`. Bits that are not cells come out undefined.
  void survive(const Bombs& old) {
    const WordTag tag;
    const int stride = layout_.stride();
    const int last = whole_words();
    for (int word = 0; word <= last; word += words_per_vector) {
      const std::uint64_t* const at = old.words() + word;
      const Words across = hn::Or3(bits_from(at, -1), hn::Load(tag, at), bits_from(at, 1));
      const Words blast = hn::Or3(bits_from(at, -stride), across, bits_from(at, stride));
      hn::Store(hn::Not(blast), tag, words() + word);
    }
  }

  void keep_only_cells() {
    std::uint64_t* const bits = words();
    const unsigned size = layout_.size();
    const unsigned stride = layout_.stride();
    for (unsigned newline = stride - 1; newline < size; newline += stride) {
      bits[newline / 64] &= ~(std::uint64_t{1} << newline % 64);
    }
    clear_after_end();
  }

  void print(std::string& output) const {
    output.resize(layout_.size());
    char* const text = output.data();
    const int whole = whole_words();
    for (int word = 0; word < whole; ++word) {
      simd::spell(words()[word], bomb_cell, empty_cell, text + word * chunk_size);
    }
    std::array<char, chunk_size> tail;
    simd::spell(words()[whole], bomb_cell, empty_cell, tail.data());
    std::memcpy(text + whole * chunk_size, tail.data(), tail_size());
    write_newlines(layout_, text);
  }

 private:
  // In words: a row's reach and a vector's overhang, rounded up to keep the alignment.
  static constexpr int margin = 16;
  static constexpr int max_words = row_bounds.max * (column_bounds.max + 1) / chunk_size + 1;

  // The words that start `distance` bits from `at`.
  static HWY_INLINE Words bits_from(const std::uint64_t* at, int distance) {
    const Words low = hn::LoadU(WordTag(), at + (distance >> 6));
    const Words high = hn::LoadU(WordTag(), at + (distance >> 6) + 1);
    const int shift = distance & 63;
    // Two shifts, because one by 64 is undefined.
    return hn::Or(hn::ShiftRightSame(low, shift),
                  hn::ShiftLeftSame(hn::Add(high, high), 63 - shift));
  }

  std::uint64_t* words() { return storage_.data() + margin; }
  const std::uint64_t* words() const { return storage_.data() + margin; }
  int whole_words() const { return layout_.size() / chunk_size; }
  int tail_size() const { return layout_.size() % chunk_size; }

  void clear_after_end() {
    words()[whole_words()] &= (std::uint64_t{1} << tail_size()) - 1;
    std::fill_n(words() + whole_words() + 1, margin, 0);
  }

  alignas(64) std::array<std::uint64_t, margin + max_words + margin> storage_;
  Layout layout_;
};

void solve_on_target(std::string_view input, std::string& output) {
  const Layout layout = take_layout(input);
  const int seconds = take_number(input);
  if (seconds == 1) {
    output.assign(input);
    return;
  }
  if (seconds % 2 == 0) {
    print_filled(layout, bomb_cell, output);
    return;
  }
  // From the third second on, the board repeats every four: see docs/kernels.md.
  Bombs first(layout);
  Bombs second(layout);
  first.read(input.data());
  second.survive(first);
  if (seconds % 4 == 3) {
    second.print(output);
    return;
  }
  second.keep_only_cells();
  first.survive(second);
  first.print(output);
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
