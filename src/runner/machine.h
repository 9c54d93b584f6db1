#pragma once

// How this machine differs from the judge's. A failure that comes from that, or from the flags,
// says nothing about the program.

#include <optional>
#include <string>
#include <vector>

#include "base/run.h"
#include "toolchain/executable.h"

namespace refute {

// For a fresh run that failed: why the program never got to run, if that is so. A module may be
// missing, the file may have been replaced, or the runtime may have refused its flags or limits.
// Detecting that last takes a run without the program, which `try_idle_run` allows.
std::optional<std::string> why_it_did_not_start(const Executable& executable,
                                                const ProcessResult& result, bool try_idle_run);

// A hard limit of the user's shell, such as `ulimit -s` sets, that is below the program's own.
// Given a failed run, only one that could have ended it.
std::optional<std::string> low_shell_limit(const Executable& executable,
                                           const ProcessResult* failed = nullptr);

// For a judge that runs Windows: each difference that refute cannot imitate, at the first line
// that it may affect.
std::vector<Warning> differences_on_windows(const Executable& executable);

}  // namespace refute
