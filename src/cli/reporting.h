#pragma once

#include <functional>

#include "cli/arguments.h"
#include "report/reporter.h"

namespace refute::cli {

// Runs a command's searches with Ctrl-C caught, writes the JUnit report, and gives the exit code.
ExitCode with_reporter(const Arguments& arguments, const std::function<void(Reporter&)>& searches);

// Turns whatever the command throws into a message and an exit code.
ExitCode with_errors_reported(const std::function<ExitCode()>& command);

}  // namespace refute::cli
