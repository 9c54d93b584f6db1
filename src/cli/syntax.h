#pragma once

#include <string>
#include <vector>

#include "cli/arguments.h"

namespace refute::cli {

// Plain data, from which the parser, the manual page and shell completion are all made.
struct OptionSyntax {
  std::string name;  // "--seed", or "PROBLEM" for a positional argument.
  std::string value_name;
  std::string help;
};

struct CommandSyntax {
  std::string name;
  std::string help;
  std::vector<OptionSyntax> options;
};

std::vector<CommandSyntax> command_syntax();

// Whether some command has a flag of that name that is followed by a value.
bool takes_value(const std::string& flag);

// Parses the words and runs the command. Throws UsageError.
ExitCode run_command_line(const std::vector<std::string>& words);

}  // namespace refute::cli
