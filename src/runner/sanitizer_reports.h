#pragma once

#include <string_view>
#include <vector>

#include "base/run.h"
#include "toolchain/executable.h"

namespace refute {

// What the sanitizers and the library's assertions wrote on standard error, in order.
std::vector<Fault> sanitizer_faults(const Executable& executable, std::string_view errors);

// What the program itself wrote there, up to the first of those.
std::string_view before_sanitizer_reports(std::string_view errors);

}  // namespace refute
