#pragma once

// The numbers and the characters of a theme.

#include <string_view>
#include <vector>

#include "base/random.h"
#include "format/make/themes.h"

namespace refute::format {

// Where an element stands among `count` of them.
struct Position {
  std::int64_t index = 0;
  std::int64_t count = 1;
};

Wide themed_value(Values style, Range range, Position position, Random& random);

// If they are to be distinct, the range has at least `count` values.
std::vector<std::int64_t> themed_column(Values style, Range range, int count, bool are_distinct,
                                        Random& random);

// One of at least two symbols, for a place in a text. In a grid, `row` is the text's.
char themed_symbol(Letters style, std::string_view symbols, Position place, int row,
                   Random& random);

}  // namespace refute::format
