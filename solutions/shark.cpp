// The board never turns: gravity does, along with the reading order that breaks ties.

#include "solutions/solutions.h"

#include "cases/shark.h"
#include "solutions/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solutions/shark.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solutions/shark/blocks-inl.h"
#include "solutions/shark/gravity-inl.h"
#include "solutions/shark/groups-inl.h"

HWY_BEFORE_NAMESPACE();
namespace refute::shark::HWY_NAMESPACE {
namespace {

// False if there is no group.
template <Direction Down>
REFUTE_INLINE bool play_round(Blocks& blocks, int colours, int& score) {
  const Leader group = best_group(blocks, colours, Down);
  if (group.size() == 0) {
    return false;
  }
  score += group.size() * group.size();
  blocks.remove(group.cells());
  fall<Down>(blocks);
  fall<turned(Down)>(blocks);
  return true;
}

void solve_on_target(std::string_view input, std::string& output) {
  const int size = take_number(input);
  const int colours = take_number(input);
  Blocks blocks = read_blocks(size, input);
  int score = 0;
  while (play_round<Direction::down>(blocks, colours, score) &&
         play_round<Direction::left>(blocks, colours, score) &&
         play_round<Direction::up>(blocks, colours, score) &&
         play_round<Direction::right>(blocks, colours, score)) {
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
