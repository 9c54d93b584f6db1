#pragma once

// Structural edits, shared by the shrinker and the fuzzer's mutator. Each keeps the point on the
// board; none promises a legal case, which is what Model::repair is for.

#include <cstdint>
#include <vector>

#include "core/parts.h"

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

// A case's numbers are its rows, its columns, its sequence's length if the problem has a sequence,
// and its integers. A square board counts once.
std::vector<Bounds> number_bounds(const Schema& schema);
std::vector<int> numbers_of(const Schema& schema, const Parts& parts);
Parts with_number(const Schema& schema, Parts parts, int which, int value);

}  // namespace refute
