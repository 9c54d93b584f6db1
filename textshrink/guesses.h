#pragma once

#include <vector>

#include "textshrink/axis.h"
#include "textshrink/search.h"

namespace refute::textshrink {

// Cuts that know no format: delete lines, columns, tokens or characters, and guess which number
// counted them. Most results are illegal, so only a real validator can judge them.
std::vector<Axis> guessed_axes(Search& search);

}  // namespace refute::textshrink
