#pragma once

#include <cstdint>
#include <vector>

#include "format/edit/guide.h"
#include "format/sizes.h"

namespace refute::format {

// A size in one row: the number of tests, elements, rows, columns or vertices, or a text's length.
struct Dimension {
  int variable;
  int row;
};

// What becomes of the values that name one of the things that are cut.
enum class IndexRepair : std::uint8_t {
  clamp,     // They stay, as far as their bounds allow.
  renumber,  // They follow what they name. An edge at a cut vertex is contracted.
  drop,      // The same, but a row that names a cut thing goes too.
};

// Without `count` of the dimension's things, from the one at index `first`: in every array, repeat
// and text whose length depends on it.
Guide without(const Instance& instance, Dimension dimension, int first, int count,
              IndexRepair repair);

}  // namespace refute::format
