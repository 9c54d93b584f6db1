#include "runner/machine_faults.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <array>
#include <cmath>
#include <csignal>

#include "base/text.h"
#include "runner/abnormal_end.h"
#include "toolchain/missing.h"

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

template <class Filter>
std::optional<std::string> first_shortfall(const Executable& executable, Filter matters) {
  // The JVM maps its threads' stacks itself.
  const bool is_java =
      executable.language != nullptr && executable.language->hosting == Hosting::java;
  for (const ShellLimit& limit : shell_limits(executable.enforced)) {
    rlimit given{};
    getrlimit(limit.resource, &given);
    const rlim_t most = given.rlim_max / limit.per_unit;
    if (most < limit.due && matters(limit.resource) &&
        !(is_java && limit.resource == RLIMIT_STACK)) {
      return fmt::format(
          "this shell cannot give {0} more than {1} {2} of {3} (ulimit {4}), where {5} {2} are "
          "due; "
          "use a shell without that limit, or judge by it with {6} {1}",
          executable.name, most, limit.unit, limit.what, limit.ulimit_flag, limit.due,
          limit.refute_flag);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> why_it_did_not_start(const Executable& executable,
                                                const ProcessResult& result, bool try_idle_run) {
  if (executable.language == nullptr &&
      file_stamp(executable.command.words.front()) != executable.stamp) {
    return executable.name + " was changed during the run, so run again";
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

std::optional<std::string> shell_limit_in_the_way(const Executable& executable) {
  return first_shortfall(executable, [](int /*resource*/) { return true; });
}

std::optional<std::string> shell_limit_behind(const Executable& executable,
                                              const ProcessResult& result) {
  const int signal = result.ending == Ending::signalled ? result.code : 0;
  return first_shortfall(executable, [&](int resource) {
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
  });
}

}  // namespace refute
