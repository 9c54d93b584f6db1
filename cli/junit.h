#pragma once

#include <string>
#include <vector>

#include "cli/result.h"

namespace refute::cli {

// A test suite for each problem: one test case for each failure, or one that passed.
// An error that ended the run, unless it is empty, gets a suite of its own.
std::string junit_report(const std::vector<Result>& results, std::string_view error);

}  // namespace refute::cli
