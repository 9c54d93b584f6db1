#pragma once

#include <string>

#include "problems/problem.h"

namespace refute::cli {

// Reads a file, or standard input for "-", with InputValidator::read or
// InputValidator::read_and_validate. Shows the warnings, and puts the file's name in an error.
Reading read_input(const Problem& problem, const std::string& file,
                   Reading (InputValidator::*read)(std::string_view) = &InputValidator::read);

}  // namespace refute::cli
