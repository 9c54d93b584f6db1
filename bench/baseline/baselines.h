#pragma once

// The plain loops that solve() is measured against, with the same contract and instruction set.

#include <string>
#include <string_view>

namespace refute {

namespace arduino {
void solve_baseline(std::string_view input, std::string& output);
}  // namespace arduino

namespace bomberman {
void solve_baseline(std::string_view input, std::string& output);
}  // namespace bomberman

namespace shark {
void solve_baseline(std::string_view input, std::string& output);
}  // namespace shark

}  // namespace refute
