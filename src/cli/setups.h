#pragma once

// What the command line says about the problem and the program, with paths made absolute.

#include "cli/arguments.h"
#include "problems/beside.h"

namespace refute::cli {

// For a command that tests a program. Without a PROBLEM, the first positional argument is that
// program. Unless a flag says where the inputs come from, the files beside it fill in the rest.
Setup setup_from(const Arguments& arguments, Wanted wanted = Wanted::everything);

// For a command that tests none.
ProblemSetup problem_from(const Arguments& arguments);

// What was stored with a seed or a failure, with the command line's flags on top.
Setup setup_over(Setup stored, const Arguments& arguments);

// The first word. If that is a short seed, it gets the problem that the flags or the files name.
std::string whole_seed(const Arguments& arguments);

}  // namespace refute::cli
