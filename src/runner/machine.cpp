#include "runner/machine.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <sys/resource.h>

#include <array>
#include <cmath>
#include <csignal>

#include "base/text.h"
#include "runner/abnormal_end.h"
#include "toolchain/toolchain.h"

namespace refute {
namespace {

constexpr std::size_t max_quoted_bytes = 1000;

// The JVM complains on standard output.
std::string_view message_of(const ProcessResult& result) {
  return trim_end(result.errors.empty() ? result.output : result.errors);
}

bool fails_without_the_program(const Executable& executable, const ProcessResult& result) {
  if (!executable.idle) {
    return false;
  }
  Keeper keeper;
  const ProcessResult idle = run_process(keeper, *executable.idle, "", executable.enforced);
  // A short run may end before it is stopped, so its code and its output say nothing.
  if (result.ending == Ending::out_of_memory) {
    return idle.ending == result.ending;
  }
  std::string_view idle_message = message_of(idle);
  std::string_view message = message_of(result);
  return !idle.succeeded() && idle.ending == result.ending && idle.code == result.code &&
         take_line(idle_message) == take_line(message);
}

std::optional<std::string> missing_part(const ProcessResult& result) {
  constexpr int not_found = 127;  // The exit code of the loader, and of env.
  std::string exception = uncaught_exception(result.errors).value_or("");
  if (exception.starts_with("ModuleNotFoundError") || contains(exception, "Cannot find module")) {
    return exception;
  }
  if (result.ending == Ending::exited && result.code == not_found &&
      !what_is_missing(result.errors).empty()) {
    return std::string(message_of(result));
  }
  return std::nullopt;
}

struct ShellLimit {
  int resource;
  std::string_view ulimit_flag;
  std::string_view what;
  std::string_view unit;
  rlim_t per_unit;
  rlim_t due;  // In that unit.
  std::string_view refute_flag;
};

std::array<ShellLimit, 5> shell_limits(const ProcessLimits& enforced) {
  const Limits& limits = enforced.limits;
  const auto due = [](double amount) { return static_cast<rlim_t>(std::ceil(amount)); };
  return {{{RLIMIT_STACK, "-s", "stack", "MB", 1 << 20, due(enforced.stack_mb), "--stack-limit"},
           {RLIMIT_AS, "-v", "memory", "MB", 1 << 20, due(limits.memory_mb), "--memory-limit"},
           {RLIMIT_DATA, "-d", "memory", "MB", 1 << 20, due(limits.memory_mb), "--memory-limit"},
           {RLIMIT_FSIZE, "-f", "output", "MB", 1 << 20, due(limits.output_mb), "--output-limit"},
           {RLIMIT_CPU, "-t", "CPU time", "s", 1, due(limits.seconds), "--time-limit"}}};
}

bool could_have_ended(int resource, const ProcessResult& result) {
  const int signal = result.ending == Ending::signalled ? result.code : 0;
  switch (resource) {
    case RLIMIT_STACK:
      return signal == SIGSEGV || contains(result.errors, "stack overflow") ||
             contains(result.errors, "stack-overflow");
    case RLIMIT_FSIZE:
      return signal == SIGXFSZ || contains(result.errors, "File too large");
    case RLIMIT_CPU:
      return signal == SIGXCPU || signal == SIGKILL;
    default:
      return signal != 0 || result.ending == Ending::exited;  // Any crash may be a refused block.
  }
}

struct Difference {
  Hosting languages;
  const char* sign;
  const char* words;
};

constexpr auto known_differences = std::to_array<Difference>({
    {Hosting::native, R"(\blong\b|\b1[lL]\s*<<)",
     "long has 32 bits there, and 64 here; for more, write long long"},
    {Hosting::native, R"(\brand\s*\(|\brandom_shuffle\b)", "rand() stops at 32,767 there"},
    {Hosting::python, R"(\bsetrecursionlimit\b)",
     "the stack there is small, so deep recursion can crash despite setrecursionlimit"},
});

std::optional<SourceLine> first_line_with(const RE2& sign, std::string_view source) {
  static const RE2 ignored(R"(//.*|\blong\s+(long|double)\b|\bdouble\s+long\b)", RE2::Latin1);
  int number = 0;
  for (const std::string_view line : split_lines(source)) {
    ++number;
    std::string code(line);
    RE2::GlobalReplace(&code, ignored, "");
    if (RE2::PartialMatch(code, sign)) {
      return SourceLine{number, std::string(line.substr(0, line.find("//")))};
    }
  }
  return std::nullopt;
}

Warning on_windows(std::string_view words, std::optional<SourceLine> line) {
  return {Warning::Kind::differs_on_judge, fmt::format("the judge runs Windows: {}", words),
          std::move(line)};
}

// Linux counts only the pages that a program touches.
std::optional<Warning> oversized_globals(const Executable& executable) {
  const std::optional<fs::path> lister = find_executable("nm");
  if (!lister) {
    return std::nullopt;
  }
  const std::string symbols =
      tool_output({*lister, "--size-sort", "--demangle", "--radix=d", executable.command.words[0]});
  std::uint64_t bytes = 0;
  std::string_view largest;
  for (std::string_view line : split_lines(symbols)) {
    bytes += parse_number<std::uint64_t>(take_token(line)).value_or(0);
    largest = line.substr(line.find_last_of(" :") + 1);  // npos + 1 is 0.
  }
  if (bytes >> 20 < static_cast<std::uint64_t>(executable.limits.memory_mb)) {
    return std::nullopt;
  }
  std::string name;
  RE2::PartialMatch(largest, R"(^(\w*))", &name);
  return on_windows(
      fmt::format(
          "its global data takes {} MB, which counts against the limit there even if unused",
          bytes >> 20),
      first_line_with(R"(\b)" + name + R"(\s*\[)", executable.source.text));
}

}  // namespace

std::optional<std::string> why_it_did_not_start(const Executable& executable,
                                                const ProcessResult& result, bool try_idle_run) {
  if (executable.language->is_prebuilt() &&
      file_stamp(executable.command.words.front()) != executable.stamp) {
    return executable.name + " was changed while refute was running; start refute again";
  }
  std::optional<std::string> cause = missing_part(result);
  if (!cause && try_idle_run && fails_without_the_program(executable, result)) {
    cause = message_of(result);
    if (cause->empty() || result.ending == Ending::out_of_memory) {
      cause = abnormal_end(executable, result).value().detail + ", before any of its code ran";
      *cause += executable.is_native() ? "; are its global arrays too large?" : "";
    }
  }
  if (!cause) {
    return std::nullopt;
  }
  return fmt::format("{} does not start: {}\n{}", executable.name,
                     in_users_terms(executable, cause->substr(0, max_quoted_bytes)),
                     what_is_missing(*cause));
}

std::optional<std::string> low_shell_limit(const Executable& executable,
                                           const ProcessResult* failed) {
  for (const ShellLimit& limit : shell_limits(executable.enforced)) {
    rlimit given{};
    getrlimit(limit.resource, &given);
    const rlim_t most = given.rlim_max / limit.per_unit;
    // The JVM maps its threads' stacks itself.
    const bool applies =
        limit.resource != RLIMIT_STACK || executable.language->hosting != Hosting::java;
    if (most < limit.due && applies &&
        (failed == nullptr || could_have_ended(limit.resource, *failed))) {
      return fmt::format(
          "this shell cannot give {0} more than {1} {2} of {3} (ulimit {4}), but the limit is {5} "
          "{2}; use a shell without that ulimit, or lower the limit with {6} {1}",
          executable.name, most, limit.unit, limit.what, limit.ulimit_flag, limit.due,
          limit.refute_flag);
    }
  }
  return std::nullopt;
}

std::vector<Warning> differences_on_windows(const Executable& executable) {
  std::vector<Warning> warnings;
  for (const Difference& difference : known_differences) {
    const bool applies = executable.language->hosting == difference.languages;
    if (auto line =
            applies ? first_line_with(difference.sign, executable.source.text) : std::nullopt) {
      warnings.push_back(on_windows(difference.words, std::move(line)));
    }
  }
  if (auto warning = executable.is_native() ? oversized_globals(executable) : std::nullopt) {
    warnings.push_back(std::move(*warning));
  }
  return warnings;
}

}  // namespace refute
