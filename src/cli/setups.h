#pragma once

// What the command line says about the problem, the program and the input. Paths are made absolute.

#include <string>

#include "cli/commands.h"
#include "problems/beside.h"
#include "problems/problem.h"

namespace refute::cli {

// For a command that tests a program. Without a PROBLEM, the first positional argument is that
// program. Unless a flag says where the inputs come from, the files beside it fill in the rest.
Setup read_setup(const Arguments& arguments, Wanted wanted = Wanted::everything);

// For a command that tests none.
ProblemSetup read_problem_setup(const Arguments& arguments);

// What was stored with a seed or a failure, with the command line's flags on top.
Setup with_flags_on_top(Setup stored, const Arguments& arguments);

// The first word. If that is a short seed, it gets the problem that the flags or the files name.
std::string whole_seed(const Arguments& arguments);

// The one that read_setup() gives or, if that names no problem, one for each built-in problem.
std::vector<Setup> read_setups(const Arguments& arguments);

// The one that was given, or a new one. Shards must agree, so theirs is 0 by default.
std::uint64_t campaign_seed(const Arguments& arguments);

// Reads a file, or standard input for "-", with InputValidator::read or
// InputValidator::read_and_validate. Shows the warnings, and puts the file's name in an error.
Reading read_input(const Problem& problem, const std::string& file,
                   Reading (InputValidator::*read)(std::string_view) = &InputValidator::read);

}  // namespace refute::cli
