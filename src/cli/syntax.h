#pragma once

// One declaration of the commands and flags gives the parser, the manual and shell completion.

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "cli/commands.h"

namespace refute::cli {

// Throws UsageError.
Arguments parse_command_line(Words words);

std::vector<const CLI::App*> all_commands();
Words command_names();

// Whether some command has a flag of that name that is followed by a value.
bool takes_value(const std::string& flag);

// In roff, for the build to install.
std::string manual_page();

// What could stand for the last word, which may be empty or partly typed; one candidate a line.
// With none, a shell goes on to complete file names.
std::string completions(const Words& words);

}  // namespace refute::cli
