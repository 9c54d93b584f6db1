// Gravity, as an odd-even transposition sort of all lines at once.

#if defined(REFUTE_SHARK_GRAVITY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef REFUTE_SHARK_GRAVITY_INL_H
#undef REFUTE_SHARK_GRAVITY_INL_H
#else
#define REFUTE_SHARK_GRAVITY_INL_H
#endif

#include <hwy/highway.h>

#include "solutions/shark/blocks-inl.h"
#include "solutions/shark/plane-inl.h"

HWY_BEFORE_NAMESPACE();
namespace refute::shark::HWY_NAMESPACE {

// Every other row, or every other column.
struct Layers {
  Half ones;
  Half twos;
  Half fours;
  Half open;
  Half empty;  // It follows from the rest, but with it a step need not wait for the codes to move.
};

REFUTE_INLINE Layers layers_of(const Blocks& blocks, Half Plane::*half) {
  const Plane empty = blocks.open ^ (blocks.ones | blocks.twos | blocks.fours);
  return {blocks.ones.*half, blocks.twos.*half, blocks.fours.*half, blocks.open.*half, empty.*half};
}

// Layers pair up, and the two of a pair have the same place in their halves.
template <Direction Way, bool ToNextPair>
REFUTE_INLINE Half lined_up(const Half& half) {
  return ToNextPair ? moved_twice<Way>(half) : half;
}

template <Direction Way, bool ToNextPair>
REFUTE_INLINE void hand_over(const Half& leaving, Half& from, Half& to) {
  const Half bits = from & leaving;
  from = from ^ bits;
  to = to | lined_up<Way, ToNextPair>(bits);
}

// Each block of `from` with an empty cell ahead steps into it. Returns the cells that they left.
template <Direction Way, bool ToNextPair>
REFUTE_INLINE Half step(Layers& from, Layers& to) {
  const Half filled = from.open ^ from.empty;
  const Half leaving = filled & lined_up<turned(Way, 2), ToNextPair>(to.empty);
  const Half arriving = to.empty & lined_up<Way, ToNextPair>(filled);
  from.empty = from.empty ^ leaving;
  to.empty = to.empty ^ arriving;
  hand_over<Way, ToNextPair>(leaving, from.ones, to.ones);
  hand_over<Way, ToNextPair>(leaving, from.twos, to.twos);
  hand_over<Way, ToNextPair>(leaving, from.fours, to.fours);
  return leaving;
}

// The halves take turns, so a block falls two cells for the work of moving the board once.
template <Direction Way>
REFUTE_INLINE void sort_layers(Blocks& blocks) {
  Layers even = layers_of(blocks, &Plane::even);
  Layers odd = layers_of(blocks, &Plane::odd);
  Layers& upper = is_forward(Way) ? even : odd;
  Layers& lower = is_forward(Way) ? odd : even;
  // The first step settles each pair, so all is settled if the second moves nothing.
  do {
    step<Way, false>(upper, lower);
  } while (step<Way, true>(lower, upper).any());
  blocks.ones = {even.ones, odd.ones};
  blocks.twos = {even.twos, odd.twos};
  blocks.fours = {even.fours, odd.fours};
}

template <Direction Way>
REFUTE_INLINE void fall(Blocks& blocks) {
  if constexpr (is_vertical(Way)) {
    sort_layers<Way>(blocks);
  } else {
    Blocks columns{tiles_transposed(blocks.ones), tiles_transposed(blocks.twos),
                   tiles_transposed(blocks.fours), tiles_transposed(blocks.open)};
    sort_layers<Way>(columns);
    blocks.ones = tiles_transposed(columns.ones);
    blocks.twos = tiles_transposed(columns.twos);
    blocks.fours = tiles_transposed(columns.fours);
  }
}

}  // namespace refute::shark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
