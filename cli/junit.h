#pragma once

#include <string>
#include <vector>

#include "cli/result.h"

namespace refute::cli {

// A test suite for each problem: one test case for each failure, or one that passed.
std::string junit_report(const std::vector<Result>& results);

// For a run that ended in an error, so that CI does not read an older report instead.
std::string junit_error_report(std::string_view message);

}  // namespace refute::cli
