#pragma once

#include "input/board/board_inputs.h"

namespace refute {

// Cells and sequence symbols together: the first thing that shrinking makes small.
int size_of(const Parts& parts);

// By size, then by the sequence's length, the integers, the rows, and the symbols themselves.
bool has_simpler_parts(const Schema& schema, const Parts& one, const Parts& other);

// Offers repaired edits of the best input, until none is taken.
void offer_simpler_boards(const BoardFormat& format, Shrinker& shrinker);

}  // namespace refute
