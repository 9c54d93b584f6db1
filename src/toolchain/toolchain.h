#pragma once

// The compilers and interpreters on this machine, and what to tell a user who lacks one, or a
// library.

#include <stop_token>
#include <string>

#include "toolchain/executable.h"

namespace refute {

// The programs that compile and run one language on this machine.
struct Toolchain {
  fs::path compiler;  // The interpreter, for a language without one.
  fs::path interpreter;
  std::string identity;  // Changes when the compiler does.
};

// Throws UsageError, with the package to install, if one is missing.
Toolchain find_toolchain(const Language& language, const BuildOptions& options);

inline constexpr Limits tool_limits{.seconds = 120, .memory_mb = 4096, .output_mb = 1024};

// Runs a compiler or the like, within those limits.
ProcessResult run_tool(Keeper& keeper, const Command& command, const std::stop_token& stop = {},
                       bool keeps_all_errors = false);

// The standard output of one that needs no files, without the final newline.
std::string tool_output(const Words& words);

// The classes of some of refute's own sources, compiled by the user's JDK.
CacheEntry java_helper(const Toolchain& tools, const Words& names);

// What a tool that failed had to say.
std::string complaint_of(const ProcessResult& result);

// The header that GCC or Clang could not find, or empty.
std::string missing_header(const std::string& message);

// If a compiler's or a runtime's message shows that this machine lacks a library or a newer
// toolchain: a sentence that names it and says how to get it. Otherwise empty.
std::string what_is_missing(const std::string& message);

}  // namespace refute
