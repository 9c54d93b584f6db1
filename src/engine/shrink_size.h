#pragma once

#include <functional>

#include "input/inputs.h"

namespace refute {

// The smallest input in the style of a failing one that fails too, if there is a smaller one. It
// takes a failure to go on at all larger sizes.
std::optional<SharedText> smallest_failing_size(Inputs& inputs, const SeededInput& failing,
                                                const Shrinker::Predicate& fails,
                                                const std::function<bool()>& should_stop);

}  // namespace refute
