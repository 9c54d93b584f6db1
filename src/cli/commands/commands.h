#pragma once

#include "cli/arguments.h"

namespace refute::cli {

ExitCode stress(const Arguments& arguments);
ExitCode fuzz(const Arguments& arguments);
ExitCode slowest(const Arguments& arguments);
ExitCode judge(const Arguments& arguments);
ExitCode replay(const Arguments& arguments);
ExitCode shrink(const Arguments& arguments);
ExitCode trace(const Arguments& arguments);
ExitCode gen(const Arguments& arguments);
ExitCode solve(const Arguments& arguments);
ExitCode validate(const Arguments& arguments);
ExitCode list(const Arguments& arguments);
ExitCode infer(const Arguments& arguments);
ExitCode init(const Arguments& arguments);
ExitCode listen(const Arguments& arguments);
ExitCode merge(const Arguments& arguments);

}  // namespace refute::cli
