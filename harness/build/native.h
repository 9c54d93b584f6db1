#pragma once

// What building C and C++ takes beyond the language table.

#include "harness/build/toolchain.h"

namespace refute {

struct NativeBuild {
  Words flags;
  std::string inputs;  // The contents, beyond the source, that the result depends on.
};

NativeBuild plan_native_build(const BuildRequest& request, const Source& source);

// A folder to search first, with bits/stdc++.h precompiled for these flags. Nothing if the program
// has no use for it.
std::optional<CacheEntry> precompiled_header(const BuildRequest& request, const Language& language,
                                             const Source& source, const Toolchain& tools,
                                             const std::stop_token& stop);

// Adds the hosts, and for a sanitized build its settings and wider limits.
void add_native_hosts(const BuildRequest& request, Executable& executable);

}  // namespace refute
