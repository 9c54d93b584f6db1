#pragma once

// From what the user said to a problem and a program. Nothing is compiled yet, so wrong flags are
// refused at once, with UsageError.

#include <memory>
#include <string>

#include "problems/problem.h"
#include "runner/user_program.h"

namespace refute {

Problem load_problem(const Setup& setup);

// For a saved failure, which needs no generator, and whose answers can replace a lost reference.
Problem load_saved_problem(Setup setup, std::string id);

// For judging a directory's own submissions, with only the programs that this takes.
Problem load_package(const ProblemSetup& setup, const ProgramSetup& options);

std::unique_ptr<Program> load_program(const Problem& problem, const ProgramSetup& setup,
                                      const ProgramOptions& options = {});

}  // namespace refute
