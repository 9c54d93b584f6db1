#pragma once

// What a model says can be cut or lowered in the best text.

#include <cstdint>
#include <vector>

#include "textshrink/axis.h"
#include "textshrink/model.h"
#include "textshrink/values.h"

namespace refute::textshrink {

// From large to small. There is no use in trimming a case or a row that can go altogether.
enum class Level : std::uint8_t { cases, tables, rows };

// None if the best text does not follow the model's format.
std::vector<Axis> structural_axes(Search& search, const Model& model, Level level);

// One group per column. `invent` allows integers that no document had in that column.
std::vector<ValueGroup> column_groups(const Model& model, const Document& document, bool invent);

}  // namespace refute::textshrink
