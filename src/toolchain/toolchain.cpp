#include "toolchain/toolchain.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/text.h"

namespace refute {
namespace {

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

// A version manager's python3 is a shell script that takes longer than the interpreter it starts.
fs::path behind_shim(const fs::path& python) {
  constexpr std::uintmax_t max_script_bytes = 4096;
  if (fs::file_size(python) > max_script_bytes) {
    return python;
  }
  return find_executable(tool_output({python, "-c", "import sys; print(sys.executable)"}))
      .value_or(python);
}

struct Remedy {
  std::string_view sign;
  std::string_view advice;
};

// By the start of the header's name.
constexpr std::array<Remedy, 10> missing_headers{{
    {"testlib.h",
     "It needs testlib.h, which does not come with refute; put it beside the source, or name it "
     "with --testlib"},
    {"boost/", "It needs Boost; on Debian: apt-get install libboost-dev"},
    {"gmp",
     "It needs GMP; on Debian: apt-get install libgmp-dev, and give --flags='-lgmpxx -lgmp'"},
    {"Eigen/",
     "It needs Eigen; on Debian: apt-get install libeigen3-dev, and give "
     "--flags=-I/usr/include/eigen3"},
    {"atcoder/",
     "It needs the AtCoder Library; put its atcoder folder beside the source, or name the folder "
     "above it with --flags=-IFOLDER"},
    {"format", "It needs g++ 13 or later; name one with --compiler"},
    {"print", "It needs g++ 14 or later; name one with --compiler"},
    {"conio.h", "That header exists only on Windows; remove it, and any call of getch()"},
    {"windows.h", "That header exists only on Windows; remove it"},
    {"",
     "It needs that header; put it beside the source, or name its folder with --flags=-IFOLDER"},
}};

// By a part of the message. The first that fits wins.
constexpr std::array<Remedy, 13> other_remedies{{
    {"No module named 'numpy'", "It needs NumPy; on Debian: apt-get install python3-numpy"},
    {"No module named 'scipy'", "It needs SciPy; on Debian: apt-get install python3-scipy"},
    {"No module named 'sympy'", "It needs SymPy; on Debian: apt-get install python3-sympy"},
    {"No module named 'networkx'",
     "It needs NetworkX; on Debian: apt-get install python3-networkx"},
    {"No module named 'sortedcontainers'",
     "It needs Sorted Containers; on Debian: apt-get install python3-sortedcontainers"},
    {"No module named '", "It needs that module; install it, or name its folder in PYTHONPATH"},
    {"error[E0432]",
     "If it needs a crate such as proconio, build it with `cargo build --release`, and give refute "
     "that executable"},
    {"Cannot find module '", "It needs that module; name the folder that holds it in NODE_PATH"},
    {"error while loading shared libraries",
     "It needs that library; install it, or name its folder in LD_LIBRARY_PATH"},
    {"/env: ", "It needs the interpreter that its first line names"},
    {"UnsupportedClassVersionError",
     "It needs a java as new as javac; name one with --interpreter"},
    {"`System.Numerics'",
     "It needs System.Numerics; on Debian: apt-get install libmono-system-numerics4.0-cil"},
    {": error CS",
     "If it is written for .NET, it needs a newer compiler than Mono's mcs, which stops at C# 7"},
}};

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
  if (language.is_python()) {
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
    tools.identity +=
        tool_output({tools.compiler, language.name == "go" ? "version" : "--version"});
  }
  return tools;
}

ProcessResult run_tool(Keeper& keeper, const Command& command, const std::stop_token& stop,
                       bool keeps_all_errors) {
  ProcessLimits enforced{tool_limits};
  enforced.kept_error_bytes <<= keeps_all_errors ? 10 : 0;
  return run_process(keeper, command, "", enforced, stop);
}

std::string tool_output(const Words& words) {
  Keeper keeper;
  return std::string(trim_end(run_tool(keeper, {words}).output));
}

CacheEntry java_helper(const Toolchain& tools, const Words& names) {
  Words command{tools.compiler, "-J-XX:-UsePerfData", "-XDstringConcat=inline", "-d", "."};
  std::string key = tools.identity;
  for (const std::string& name : names) {
    key += read_file(command.emplace_back(helper_path(name)));
  }
  return cached(key, [&](Keeper& keeper) {
    if (const ProcessResult result = run_tool(keeper, {command}); !result.succeeded()) {
      throw std::runtime_error(
          fmt::format("cannot compile {}, which needs Java 11 or later; try --runner process:\n{}",
                      names[0], complaint_of(result)));
    }
    return std::vector<fs::path>{};
  });
}

std::string complaint_of(const ProcessResult& result) {
  if (result.ending == Ending::exited || result.ending == Ending::signalled) {
    return std::string(trim_end(result.output + result.errors));
  }
  return fmt::format(
      "the compiler went past its limits of {} s, {} MB of memory and {} MB of output",
      tool_limits.seconds, tool_limits.memory_mb, tool_limits.output_mb);
}

std::string missing_header(const std::string& message) {
  static const RE2 pattern(
      "(?m)fatal error: '?(.*)(?:: No such file or directory|' file not found)$", RE2::Latin1);
  std::string header;
  RE2::PartialMatch(message, pattern, &header);
  return header;
}

std::string what_is_missing(const std::string& message) {
  if (const std::string header = missing_header(message); !header.empty()) {
    const auto names_it = [&](const Remedy& remedy) { return header.starts_with(remedy.sign); };
    return std::string(std::ranges::find_if(missing_headers, names_it)->advice);
  }
  const auto* const found = std::ranges::find_if(
      other_remedies, [&](const Remedy& remedy) { return contains(message, remedy.sign); });
  return found != other_remedies.end() ? std::string(found->advice) : "";
}

}  // namespace refute
