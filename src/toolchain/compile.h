#pragma once

#include <stop_token>
#include <utility>
#include <vector>

#include "toolchain/toolchain.h"

namespace refute {

// What the placeholders in a Language's commands stand for.
struct Placeholders {
  Words flags;
  std::vector<std::pair<std::string_view, std::string>> values;

  Words fill_in(const Words& pattern) const;
};

// A file in the build of a source that needs more of <bits/stdc++.h> than runtime/checked/lean has.
inline constexpr std::string_view all_headers_mark = "all-headers";

// Compiles the executable's source, or finds the result in the cache. Throws UsageError with the
// compiler's message.
CacheEntry compile(const BuildRequest& request, const Executable& executable,
                   const Toolchain& tools, const std::stop_token& stop);

}  // namespace refute
