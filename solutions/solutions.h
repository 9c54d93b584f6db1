#pragma once

// The optimized solutions. Each overwrites `output` with the judge's answer. The input is legal and
// spaced exactly as print() spaces it; nothing checks that. Arduino's line of moves may be empty.

#include <string>
#include <string_view>

namespace refute {

namespace arduino {
void solve(std::string_view input, std::string& output);
}  // namespace arduino

namespace bomberman {
void solve(std::string_view input, std::string& output);
}  // namespace bomberman

namespace shark {
void solve(std::string_view input, std::string& output);
}  // namespace shark

}  // namespace refute
