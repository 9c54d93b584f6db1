#pragma once

#include <string_view>
#include <vector>

#include "core/model.h"

namespace refute {

const std::vector<Model>& catalog();

// By number or by name; null if there is none.
const Model* find_model(std::string_view name);

// Throws UsageError with the nearest names.
const Model& model_named(std::string_view name);

}  // namespace refute
