#pragma once

// What is otherwise on a judge that runs Windows.

#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "toolchain/executable.h"

namespace refute {

// With %I64d and its like spelt as the C library here knows them.
std::string with_portable_conversions(std::string_view source);

// For each difference that cannot be imitated, the first line that may meet it.
std::vector<Warning> differences_on_windows(const Executable& executable);

}  // namespace refute
