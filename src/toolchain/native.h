#pragma once

// The flags and the hosts of each kind of C or C++ build.

#include "toolchain/executable.h"

namespace refute {

// The judge's, the user's and the build's own. A precompiled header has to share these.
Words code_flags(const BuildRequest& request, const Language& language);

// Those, and the ones that find headers and link a host in.
Words native_flags(const BuildRequest& request, const Language& language, const Source& source);

// Adds the hosts, and for a sanitized build its settings and wider limits.
void add_native_hosts(const BuildRequest& request, Executable& executable);

}  // namespace refute
