#include "textshrink/axis.h"

#include <algorithm>
#include <bit>

namespace refute::textshrink {
namespace {

// Bounds the work on a failure that needs a large input.
constexpr std::size_t most_parts = 256;
constexpr std::size_t longest_short_axis = 14;

Mask run_mask(std::size_t length, std::size_t start, std::size_t count) {
  Mask mask(length);
  std::fill_n(mask.begin() + static_cast<std::ptrdiff_t>(start), count, true);
  return mask;
}

std::vector<Mask> combinations(std::size_t length) {
  std::vector<Mask> masks;
  for (std::size_t first = 0; first < length; ++first) {
    for (std::size_t last = length - 1; last > first; --last) {
      masks.push_back(run_mask(length, first, last - first + 1));
      masks.push_back(run_mask(length, first, 1));
      masks.back()[last] = true;
    }
  }
  return masks;
}

bool sweep(Search& search, const AxisLister& list_axes, std::vector<Axis>& axes, std::size_t index,
           std::size_t parts) {
  bool progress = false;
  // From the end, because later elements tend to depend on earlier ones.
  std::size_t kept = 0;
  while (index < axes.size() && kept < axes[index].length && !search.stopped()) {
    const std::size_t length = axes[index].length;
    // Powers of two keep an even length even.
    const std::size_t chunk = std::bit_floor(std::max<std::size_t>(length / parts, 1));
    const std::size_t start = length - std::min(kept + chunk, length);
    if (axes[index].try_cut(run_mask(length, start, chunk))) {
      axes = list_axes();
      progress = true;
    } else {
      kept += chunk;
    }
  }
  return progress;
}

}  // namespace

void cut_chunks(Search& search, const AxisLister& list_axes) {
  std::vector<Axis> axes = list_axes();
  for (std::size_t parts = 2; parts <= most_parts && !search.stopped();) {
    bool progress = false;
    for (std::size_t index = 0; index < axes.size(); ++index) {
      // A shorter axis has been tried element by element already.
      if (parts == 2 || axes[index].length >= parts) {
        progress = sweep(search, list_axes, axes, index, parts) || progress;
      }
    }
    parts = progress ? std::max<std::size_t>(parts / 2, 2) : parts * 2;
  }
}

void cut_combinations(Search& search, const AxisLister& list_axes) {
  std::vector<Axis> axes = list_axes();
  for (std::size_t index = 0; index < axes.size() && !search.stopped();) {
    const Axis& axis = axes[index];
    const auto masks = combinations(axis.length <= longest_short_axis ? axis.length : 0);
    if (std::any_of(masks.begin(), masks.end(),
                    [&](const Mask& mask) { return !search.stopped() && axis.try_cut(mask); })) {
      axes = list_axes();
    } else {
      ++index;
    }
  }
}

}  // namespace refute::textshrink
