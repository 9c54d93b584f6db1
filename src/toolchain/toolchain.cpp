#include "toolchain/toolchain.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"

namespace refute {
namespace {

constexpr Limits tool_limits{.seconds = 120, .memory_mb = 4096, .output_mb = 1024};

fs::path find_tool(const Tool& usual, std::string_view chosen) {
  const std::string_view name = chosen.empty() ? usual.program : chosen;
  if (auto path = find_executable(name)) {
    return *path;
  }
  if (name == usual.program) {
    throw MissingTool(
        fmt::format("{} is not installed; on Debian: apt-get install {}", name, usual.package));
  }
  throw UsageError(fmt::format("cannot find the program {}", name));
}

std::string ask(const Words& words) {
  Keeper keeper;
  return std::string(trim_end(run_tool(keeper, {words}).output));
}

// A version manager's python3 is a shell script that takes longer than the interpreter it starts.
fs::path behind_shim(const fs::path& python) {
  constexpr std::uintmax_t max_script_bytes = 4096;
  if (fs::file_size(python) > max_script_bytes) {
    return python;
  }
  return find_executable(ask({python, "-c", "import sys; print(sys.executable)"})).value_or(python);
}

}  // namespace

Toolchain find_toolchain(const Language& language, const BuildOptions& options) {
  Toolchain tools;
  const bool compiles = !language.compiler.program.empty();
  if (compiles) {
    tools.compiler = find_tool(language.compiler, options.compiler);
  }
  if (!language.interpreter.program.empty()) {
    tools.interpreter = find_tool(language.interpreter, options.interpreter);
  }
  if (language.hosting == Hosting::python) {
    tools.interpreter = behind_shim(tools.interpreter);
  }
  if (!compiles) {
    tools.compiler = tools.interpreter;
  }
  const fs::path real = fs::canonical(tools.compiler);
  tools.identity = fmt::format("{} {} {}", real.string(), fs::file_size(real),
                               fs::last_write_time(real).time_since_epoch().count());
  // A wrapper such as ccache or rustup stays the same when the compiler behind it changes.
  if (language.interpreter.program.empty()) {
    tools.identity += ask({tools.compiler, language.name == "go" ? "version" : "--version"});
  }
  return tools;
}

ProcessResult run_tool(Keeper& keeper, const Command& command, const std::stop_token& stop) {
  return run_process(keeper, command, "", {tool_limits}, stop);
}

std::string complaint_of(const ProcessResult& result) {
  if (result.ending == Ending::exited || result.ending == Ending::signalled) {
    return std::string(trim_end(result.output + result.errors));
  }
  return fmt::format(
      "the compiler went past its limits of {} s, {} MB of memory and {} MB of output",
      tool_limits.seconds, tool_limits.memory_mb, tool_limits.output_mb);
}

}  // namespace refute
