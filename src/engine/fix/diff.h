#pragma once

#include <string_view>
#include <vector>

#include "engine/repair.h"

namespace refute::fix {

// For texts that differ in a few places.
std::vector<Hunk> line_diff(std::string_view before, std::string_view after);

}  // namespace refute::fix
