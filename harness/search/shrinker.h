#pragma once

#include <string>

#include "core/model.h"
#include "harness/search/roles.h"

namespace refute {

// Cells and sequence symbols together: the first thing that the shrinker makes small.
int size_of(const Parts& parts);

// Edits, repairs, and keeps what is strictly simpler and still fails, until nothing helps.
std::string shrink_parts(const Model& model, const ShrinkJob& job);

}  // namespace refute
