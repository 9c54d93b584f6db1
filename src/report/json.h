#pragma once

#include <nlohmann/json.hpp>

#include "engine/summary.h"

namespace refute {

using Json = nlohmann::ordered_json;

// One line of ASCII on standard output. Bytes that are not UTF-8 become U+FFFD.
void print_json(const Json& object);

// The same, for the summary of a search.
void print_json_summary(const Summary& summary);

}  // namespace refute
