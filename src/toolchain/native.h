#pragma once

// What building C and C++ takes beyond the language table.

#include "toolchain/toolchain.h"

namespace refute {

// The judge's, the user's and the build's own. A precompiled header has to share these.
Words code_flags(const BuildRequest& request, const Language& language);

// Those, and the ones that find headers and link a host in.
Words native_flags(const BuildRequest& request, const Language& language, const Source& source);

struct Compilation {
  ProcessResult result;
  std::vector<fs::path> inputs;  // The files that went into it, as far as the tools tell.
};

// Also asks the compiler and the linker which headers and libraries they read.
Compilation run_listing_inputs(Keeper& keeper, Command command, const std::stop_token& stop);

// The same, and the source's own folder is searched if a header is missing.
Compilation compile_native(const BuildRequest& request, Keeper& keeper, Command command,
                           const std::stop_token& stop);

// The same in two steps, with the integers widened after the preprocessor has had its turn.
Compilation compile_widened(const BuildRequest& request, const Source& source, Keeper& keeper,
                            const Command& command, const std::stop_token& stop);

// Adds the hosts, and for a sanitized build its settings and wider limits.
void add_native_hosts(const BuildRequest& request, Executable& executable);

}  // namespace refute
