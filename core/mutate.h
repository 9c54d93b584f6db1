#pragma once

// Random uses of the structural edits. Results still need Model::repair.

#include <vector>

#include "core/parts.h"
#include "core/random.h"

namespace refute {

// One small change. `hints` are values worth trying for a number, such as those a program tests.
Parts mutate(const Schema& schema, Parts parts, Random& random, const std::vector<int>& hints = {});

// Less one row or one column; a square board loses one of each.
Parts without_any_line(const Schema& schema, Parts parts, Random& random);

// `base`, with a patch of the donor's board and perhaps its sequence's tail or its integers.
Parts cross_over(Parts base, const Parts& donor, Random& random);

// Keeps the sizes and draws everything else anew, from a random subset of each alphabet.
Parts redraw(const Schema& schema, Parts parts, Random& random);

}  // namespace refute
