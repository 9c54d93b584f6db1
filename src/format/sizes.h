#pragma once

// Which of a format's numbers act as sizes. Seeds depend on all of this.

#include <vector>

#include "format/format.h"

namespace refute::format {

// The most rows that a large input has. A character counts as half of one.
inline constexpr int max_themed_rows = 6'000'000;

// Sets each variable's `size_depth` and `counts_tests`, once the bounds are known.
void mark_sizes(Format& format);

// The numbers that are no sizes, and that the variable bounds from above, directly or not.
std::vector<int> indices_into(const Format& format, int size);

// Some of those lie in a repeat or an array, so it counts the things that they name.
bool bounds_indices(const Format& format, int variable);

}  // namespace refute::format
