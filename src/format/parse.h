#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "format/format.h"

namespace refute::format {

inline constexpr std::size_t max_source_bytes = 20'000;

// Takes the text as people save it. Throws UsageError with the line, a caret and a likely fix.
Format parse_format(std::string_view bytes, std::string name = "--format");

// The same for one whose values may still lack bounds. It can read inputs, but not make them.
Format parse_unfinished_format(std::string_view bytes);

}  // namespace refute::format
