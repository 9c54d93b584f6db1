#include "generators/mix.h"

#include <algorithm>

namespace refute {
namespace {

// The turn-th of a share's cases belongs in the middle of that part of the stage.
struct Slot {
  Share share;
  int turn = 0;

  friend bool operator<(const Slot& a, const Slot& b) {
    return (2 * a.turn + 1) * b.share.cases < (2 * b.turn + 1) * a.share.cases;
  }
};

}  // namespace

std::vector<std::string_view> mix(std::initializer_list<std::initializer_list<Share>> stages) {
  std::vector<std::string_view> profiles;
  for (const auto& stage : stages) {
    std::vector<Slot> slots;
    for (const Share& share : stage) {
      for (int turn = 0; turn < share.cases; ++turn) {
        slots.push_back({share, turn});
      }
    }
    std::stable_sort(slots.begin(), slots.end());
    for (const Slot& slot : slots) {
      profiles.push_back(slot.share.profile);
    }
  }
  return profiles;
}

}  // namespace refute
