// Which starting rows and columns each turn merges into the player's. Only his moves decide that,
// so it is worked out for many turns at once.

#if defined(REFUTE_ARDUINO_MERGES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef REFUTE_ARDUINO_MERGES_INL_H
#undef REFUTE_ARDUINO_MERGES_INL_H
#else
#define REFUTE_ARDUINO_MERGES_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

#include "cases/arduino.h"
#include "solutions/arduino/lines-inl.h"
#include "solutions/simd/bytes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace refute::arduino::HWY_NAMESPACE {

// The most moves, rounded up to whole vectors.
inline constexpr int turn_capacity = 2 * simd::chunk_size;
static_assert(move_bounds.max <= turn_capacity);

// The player's row and column at the start, and after each move.
struct Path {
  // Takes eight moves at a time, a byte each. What follows the last move cannot disturb the others,
  // since carries only run towards later bytes.
  Path(Point start, const char* moves, int turns) {
    constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
    // Multiplying by `ones` adds each byte to all later ones.
    const auto walk = [](std::uint64_t steps, std::uint64_t& position, std::uint8_t* positions) {
      const std::uint64_t running_sums = (position + steps) * ones;
      std::memcpy(positions, &running_sums, 8);
      position = running_sums >> 56;
    };
    std::uint64_t row = rows[0] = start.row;
    std::uint64_t column = columns[0] = start.column;
    // Merges loads whole vectors of positions.
    const int filled = hwy::RoundUpTo(turns, simd::bytes_per_vector);
    for (int done = 0; done < filled; done += 8) {
      std::uint64_t keys = 0;
      std::memcpy(&keys, moves + done, 8);
      keys -= '1' * ones;
      const std::uint64_t keypad_rows = (keys * 11 >> 5) & 3 * ones;  // Each key divided by 3.
      const std::uint64_t keypad_columns = keys - 3 * keypad_rows;
      walk(ones - keypad_rows, row, rows + done + 1);
      walk(keypad_columns - ones, column, columns + done + 1);
    }
  }

  Point after(int turns) const { return {rows[turns], columns[turns]}; }

  std::uint8_t rows[1 + turn_capacity];
  std::uint8_t columns[1 + turn_capacity];
};

// The two rows (or columns) that each turn merges into the player's.
class Merges {
 public:
  // The merged span grows by a line at each end, or by two at the end that he steps towards.
  REFUTE_INLINE Merges(const std::uint8_t* positions, int turns, int size) {
    const simd::ByteTag tag;
    const simd::Bytes one = simd::every_byte(1);
    const simd::Bytes off_board = simd::every_byte(size);
    for (int done = 0; done < turns; done += simd::bytes_per_vector) {
      const simd::Bytes turn = hn::Add(hn::Iota(tag, 1), simd::every_byte(done));
      const simd::Bytes before = hn::LoadU(tag, positions + done);
      const simd::Bytes after = hn::LoadU(tag, positions + done + 1);
      const simd::Bytes low = hn::Sub(after, turn);
      const simd::Bytes high = hn::Add(after, turn);
      const auto rises = hn::Eq(after, hn::Add(before, one));
      const auto falls = hn::Eq(after, hn::Sub(before, one));
      // Any line off the board becomes the empty one after the last. Negative numbers wrap around.
      const simd::Bytes first = hn::Min(hn::IfThenElse(rises, hn::Sub(high, one), low), off_board);
      const simd::Bytes second = hn::Min(hn::IfThenElse(falls, hn::Add(low, one), high), off_board);
      static_assert(line_words == 2, "doubling gives a line's place in its table");
      hn::StoreU(hn::Add(first, first), tag, first_words_ + done);
      hn::StoreU(hn::Add(second, second), tag, second_words_ + done);
      const simd::Bytes farthest = hn::Max(after, hn::Sub(simd::every_byte(size - 1), after));
      const auto all_merged = hn::Eq(hn::Max(farthest, turn), turn);
      last_turn_ += hn::CountTrue(tag, hn::AndNot(all_merged, hn::FirstN(tag, turns - done)));
    }
  }

  // The turn after which no line is left to merge, or one more than the game has.
  int last_turn() const { return last_turn_; }

  // Where a table holds the two lines. Turns count from 0 here.
  const std::uint64_t* first(const LineTable& table, int turn) const {
    return table.words + first_words_[turn];
  }
  const std::uint64_t* second(const LineTable& table, int turn) const {
    return table.words + second_words_[turn];
  }

 private:
  std::uint8_t first_words_[turn_capacity];
  std::uint8_t second_words_[turn_capacity];
  int last_turn_ = 1;
};

}  // namespace refute::arduino::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
