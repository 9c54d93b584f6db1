// The board never turns: gravity does, along with the reading order that breaks ties.

#include "solutions/solutions.h"

#include "cases/shark.h"
#include "solutions/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solutions/shark.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solutions/shark/blocks-inl.h"
#include "solutions/shark/groups-inl.h"

HWY_BEFORE_NAMESPACE();
namespace refute::shark::HWY_NAMESPACE {
namespace {

template <Direction Down>
REFUTE_INLINE void fall_turn_fall(Blocks& blocks) {
  blocks.fall<Down>();
  blocks.fall<turned(Down)>();
}

REFUTE_INLINE void settle(Blocks& blocks, Direction down) {
  switch (down) {
    case Direction::down:
      return fall_turn_fall<Direction::down>(blocks);
    case Direction::left:
      return fall_turn_fall<Direction::left>(blocks);
    case Direction::up:
      return fall_turn_fall<Direction::up>(blocks);
    case Direction::right:
      return fall_turn_fall<Direction::right>(blocks);
  }
}

void solve_on_target(std::string_view input, std::string& output) {
  const int size = take_number(input);
  const int colours = take_number(input);
  Blocks blocks = read_blocks(size, input);
  int score = 0;
  for (Direction down = Direction::down;; down = turned(down)) {
    const Group group = best_group(blocks, colours, down);
    if (group.size == 0) {
      break;
    }
    score += group.size * group.size;
    blocks.remove(group.cells);
    settle(blocks, down);
  }
  print_number("", score, output);
}

}  // namespace
}  // namespace refute::shark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace refute::shark {

HWY_EXPORT(solve_on_target);

void solve(std::string_view input, std::string& output) {
  HWY_DYNAMIC_DISPATCH(solve_on_target)(input, output);
}

}  // namespace refute::shark
#endif
