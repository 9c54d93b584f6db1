#pragma once

#include <string>
#include <string_view>

namespace refute::shark {

// Overwrites `output` with the judge's answer. The input is legal and spaced exactly as print()
// spaces it; nothing checks that.
void solve(std::string_view input, std::string& output);

}  // namespace refute::shark
