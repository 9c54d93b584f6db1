#pragma once

// The blocks that may come next in a sketch, each with a cost: the lower, the more problems have
// it.

#include <cstdint>
#include <vector>

#include "format/draft/sketch.h"

namespace refute::format {

// A sketch that has read the start of every sample; within a loop, that is in the first round.
struct PartialSketch {
  Sketch sketch;
  std::vector<Cursor> cursors;
  std::vector<int> scalars;  // The slots that a size can use.
  int cost = 0;
};

bool is_used_as_size(const Sketch& sketch, int slot);

// Each way to read one more block. Adds the lines and words that it looks at to the effort.
std::vector<PartialSketch> with_next_block(const PartialSketch& partial, std::int64_t& effort);

// What speaks against a sketch once all its words are known.
double cost_of_findings(const Findings& findings);

}  // namespace refute::format
