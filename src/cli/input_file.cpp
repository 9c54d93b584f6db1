#include "cli/input_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include "base/errors.h"
#include "report/console.h"

namespace refute::cli {

Reading read_input(const Problem& problem, const std::string& file,
                   Reading (InputValidator::*read)(std::string_view)) {
  if (file == "-" && isatty(STDIN_FILENO) != 0) {
    tell("type or paste the input, then press Ctrl-D");
  }
  const std::string name = file == "-" ? "standard input" : file;
  try {
    Reading reading = (*problem.inputs.validator.*read)(read_file(file, problem.max_input_bytes));
    for (const std::string& warning : reading.warnings) {
      tell(fmt::format("warning: {}: {}", name, warning));
    }
    return reading;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace refute::cli
