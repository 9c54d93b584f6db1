#pragma once

// Edits of a case, fixed or random, for the shrinker and the mutator. Each keeps the point on the
// board; none promises a legal case, which is what BoardFormat::repair is for.

#include <cstdint>
#include <span>
#include <vector>

#include "base/random.h"
#include "input/board/parts.h"
#include "input/inputs.h"

namespace refute {

enum class Axis : std::uint8_t { rows, columns };

int extent(const Parts& parts, Axis axis);

// Keeps the listed rows or columns, in that order. Deleting, repeating and mirroring are all this.
Parts select(Parts parts, Axis axis, const std::vector<int>& kept);

Parts without(const Parts& parts, Axis axis, int first, int count);

// Cuts at the far end, or goes on with the same pattern.
Parts resized(const Parts& parts, Axis axis, int size);

Parts mirrored(const Parts& parts, Axis axis);

Parts transposed(Parts parts);

// The two kinds of cell trade places.
Parts with_cells_swapped(Parts parts, char one, char other);

// The rows, the columns, the sequence's length if there is a sequence, and the integers. The side
// of a square board counts once.
std::vector<Quantity> quantities_of(const Schema& schema, const Parts& parts);
Parts with_quantity(const Schema& schema, Parts parts, std::size_t which, std::int64_t value);

// One small change. `hints` are values worth trying for a number, such as those a program tests.
Parts mutate(const Schema& schema, Parts parts, Random& random,
             std::span<const std::int64_t> hints = {});

// Deletes a random row or column; a square board loses one of each.
Parts without_any_line(const Schema& schema, Parts parts, Random& random);

// `base`, with a patch of the donor's board and perhaps its sequence's tail or its integers.
Parts cross_over(Parts base, const Parts& donor, Random& random);

// Keeps the sizes and draws everything else anew, from a random subset of each alphabet.
Parts redraw(const Schema& schema, Parts parts, Random& random);

}  // namespace refute
