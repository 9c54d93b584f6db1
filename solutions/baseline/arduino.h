#pragma once

#include <string>
#include <string_view>

namespace refute::arduino {

// The scalar solution that solve() is measured against, with the same contract.
void solve_baseline(std::string_view input, std::string& output);

}  // namespace refute::arduino
