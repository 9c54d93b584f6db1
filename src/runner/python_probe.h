#pragma once

#include <string>
#include <string_view>

#include "toolchain/executable.h"

namespace refute {

// The report of runtime/python/python_probe.py in that mode, from a run of at most that long. Empty
// for a program in another language.
std::string probe_python(const Executable& executable, const std::string& mode,
                         std::string_view input, double seconds);

}  // namespace refute
