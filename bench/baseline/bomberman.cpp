#include "bench/baseline/baselines.h"

#include <array>
#include <cstddef>
#include <cstring>

#include "cases/bomberman.h"
#include "solutions/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/baseline/bomberman.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace refute::bomberman::HWY_NAMESPACE {
namespace {

// A board's text with an empty row above and below, so that no neighbour needs a bounds check.
constexpr int margin = column_bounds.max + 1;
using Canvas = std::array<char, (row_bounds.max + 2) * margin>;

// Of the characters on a canvas, only a bomb is odd.
static_assert(bomb_cell % 2 == 1 && empty_cell % 2 == 0 && '\n' % 2 == 0);

const char* pad(Layout layout, const char* board, Canvas& canvas) {
  char* const copy = canvas.data() + margin;
  std::memset(copy - layout.stride(), empty_cell, layout.stride());
  std::memcpy(copy, board, layout.size());
  std::memset(copy + layout.size(), empty_cell, layout.stride());
  return copy;
}

// Writes a full board less the blasts of the bombs. It does not branch on a cell, which is faster
// over the benchmark's shapes than clearing five cells at each bomb.
void explode(Layout layout, const char* bombs, char* board) {
  const std::ptrdiff_t size = layout.size();
  const std::ptrdiff_t stride = layout.stride();
  for (std::ptrdiff_t at = 0; at < size; ++at) {
    const int near =
        bombs[at - stride] | bombs[at - 1] | bombs[at] | bombs[at + 1] | bombs[at + stride];
    board[at] = (near & 1) != 0 ? empty_cell : bomb_cell;
  }
  write_newlines(layout, board);
}

void baseline_on_target(std::string_view input, std::string& output) {
  const Layout layout = take_layout(input);
  const int seconds = take_number(input);
  if (seconds % 2 == 0) {
    print_filled(layout, bomb_cell, output);
    return;
  }
  output.assign(input);
  if (seconds == 1) {
    return;
  }
  Canvas canvas;
  for (int blasts = seconds % 4 == 3 ? 1 : 2; blasts > 0; --blasts) {
    explode(layout, pad(layout, output.data(), canvas), output.data());
  }
}

}  // namespace
}  // namespace refute::bomberman::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace refute::bomberman {

HWY_EXPORT(baseline_on_target);

void solve_baseline(std::string_view input, std::string& output) {
  HWY_DYNAMIC_DISPATCH(baseline_on_target)(input, output);
}

}  // namespace refute::bomberman
#endif
