#include "cli/input_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include "cli/console.h"
#include "core/errors.h"

namespace refute::cli {

Reading read_input(const Model& model, const std::string& file) {
  if (file == "-" && isatty(STDIN_FILENO) != 0) {
    tell("type or paste the input, then press Ctrl-D");
  }
  const std::string name = file == "-" ? "standard input" : file;
  try {
    Reading reading = model.read(read_file(file, max_builtin_input_bytes));
    for (const std::string& warning : reading.warnings) {
      tell(fmt::format("warning: {}: {}", name, warning));
    }
    return reading;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace refute::cli
