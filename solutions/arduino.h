#pragma once

#include <string>
#include <string_view>

namespace refute::arduino {

// Overwrites `output` with the judge's answer. The input is legal and spaced exactly as print()
// spaces it; nothing checks that. The line of moves may be empty.
void solve(std::string_view input, std::string& output);

}  // namespace refute::arduino
