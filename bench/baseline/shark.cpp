#include "bench/baseline/baselines.h"

#include <array>
#include <cstdint>

#include "cases/shark.h"
#include "solutions/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/baseline/shark.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace refute::shark::HWY_NAMESPACE {
namespace {

// Normal blocks are 1 to 5.
constexpr std::int8_t rainbow = 0;
constexpr std::int8_t black = -1;
constexpr std::int8_t vacant = -2;

// A border of black blocks stands in for bounds checks.
constexpr int stride = size_bounds.max + 2;
using Cells = std::array<std::int8_t, stride * stride>;

class Game {
 public:
  Game(int size, const char* text) : size_(size) {
    cells_.fill(black);
    for (int row = 1; row <= size; ++row) {
      for (int column = 1; column <= size; ++column) {
        const bool is_black = *text == '-';
        cells_[row * stride + column] = is_black ? black : static_cast<std::int8_t>(*text - '0');
        text += is_black ? 3 : 2;
      }
    }
  }

  // Returns the size of the group, or 0 if there is none.
  int remove_best_group() {
    visited_by_.fill(0);
    Found best;
    for (int row = 1; row <= size_; ++row) {
      for (int at = row * stride + 1; at <= row * stride + size_; ++at) {
        if (cells_[at] > rainbow && visited_by_[at] == 0) {
          // Groups turn up in the order of their standard blocks, so the later one wins a tie.
          const Found group = search(at);
          if (group.size > best.size ||
              (group.size == best.size && group.rainbows >= best.rainbows)) {
            best = group;
          }
        }
      }
    }
    if (best.size < 2) {
      return 0;
    }
    visited_by_.fill(0);
    search(best.standard);
    for (int i = 0; i < best.size; ++i) {
      cells_[queue_[i]] = vacant;
    }
    return best.size;
  }

  void fall() {
    for (int column = 1; column <= size_; ++column) {
      int landing = size_ * stride + column;
      for (int at = landing; at > stride; at -= stride) {
        const std::int8_t cell = cells_[at];
        if (cell == black) {
          landing = at - stride;
        } else if (cell != vacant) {
          cells_[at] = vacant;
          cells_[landing] = cell;
          landing -= stride;
        }
      }
    }
  }

  void turn() {
    const Cells before = cells_;
    const int size = size_;
    for (int row = 1; row <= size; ++row) {
      for (int column = 1; column <= size; ++column) {
        cells_[row * stride + column] = before[column * stride + size + 1 - row];
      }
    }
  }

 private:
  struct Found {
    int size = 0;
    int rainbows = 0;
    int standard = 0;
  };

  // Breadth first; leaves the group in the queue. Marking cells with the colour frees the rainbow
  // blocks for other colours without a second pass.
  Found search(int start) {
    const std::int8_t colour = cells_[start];
    Found group{.size = 1, .standard = start};
    queue_[0] = start;
    visited_by_[start] = 1 << colour;
    for (int head = 0; head < group.size; ++head) {
      const int at = queue_[head];
#pragma GCC unroll 4
      for (const int step : {-stride, -1, 1, stride}) {
        const int next = at + step;
        const std::int8_t cell = cells_[next];
        if ((cell == colour || cell == rainbow) && (visited_by_[next] & (1 << colour)) == 0) {
          visited_by_[next] |= 1 << colour;
          queue_[group.size++] = next;
          group.rainbows += static_cast<int>(cell == rainbow);
        }
      }
    }
    return group;
  }

  int size_;
  Cells cells_;
  std::array<std::uint8_t, stride * stride> visited_by_;  // A bit per colour.
  std::array<int, size_bounds.max * size_bounds.max> queue_;
};

void baseline_on_target(std::string_view input, std::string& output) {
  const int size = take_number(input);
  take_number(input);
  Game game(size, input.data());
  int score = 0;
  while (const int removed = game.remove_best_group()) {
    score += removed * removed;
    game.fall();
    game.turn();
    game.fall();
  }
  print_number("", score, output);
}

}  // namespace
}  // namespace refute::shark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace refute::shark {

HWY_EXPORT(baseline_on_target);

void solve_baseline(std::string_view input, std::string& output) {
  HWY_DYNAMIC_DISPATCH(baseline_on_target)(input, output);
}

}  // namespace refute::shark
#endif
