#pragma once

#include "cli/arguments.h"

namespace refute::cli {

// Runs the command, and again whenever a source or a format beside what it names is saved, until
// Ctrl-C. A run that is under way then is given up.
ExitCode watch(const Arguments& arguments, ExitCode (*command)(const Arguments&));

}  // namespace refute::cli
