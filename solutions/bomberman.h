#pragma once

#include <string>
#include <string_view>

namespace refute::bomberman {

// Overwrites `output` with the judge's answer. The input is legal and spaced exactly as print()
// spaces it; nothing checks that. Serves both limits on N.
void solve(std::string_view input, std::string& output);

}  // namespace refute::bomberman
