#pragma once

#include <optional>
#include <stop_token>

#include "toolchain/executable.h"
#include "toolchain/toolchain.h"

namespace refute {

// The library headers that a C++ source names before anything else.
Words leading_headers(std::string_view source);

// A folder to search first, in which GCC finds those headers precompiled. Nothing if there is none,
// and making one would not pay yet. `source_keeper` holds the source.
std::optional<CacheEntry> precompiled_header(const BuildRequest& request, Keeper& source_keeper,
                                             const Executable& executable, const Toolchain& tools,
                                             const fs::path& directory,
                                             const std::stop_token& stop);

}  // namespace refute
