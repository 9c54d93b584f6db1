#include "harness/own/official.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/errors.h"
#include "core/text.h"
#include "harness/run/failure.h"
#include "harness/search/roles.h"

namespace refute {
namespace {

std::string_view role_name(Role role) {
  constexpr std::array names{"reference", "generator", "validator", "checker"};
  return names.at(static_cast<std::size_t>(role));
}

// The files are those that OwnJury::objection() hands over.
void add_checker_arguments(bool kattis, Executable& executable) {
  const Words arguments =
      kattis ? Words{"input", "answer", "./"} : Words{"input", "output", "answer"};
  executable.command.words = executable.command.words + arguments;
  std::erase_if(executable.hosts, [](const HostCommand& host) { return !host.uses_files; });
  for (HostCommand& host : executable.hosts) {
    host.command.words = host.command.words + arguments;
  }
}

Executable build_official(Role role, const fs::path& path, const ProblemFiles& files,
                          bool fast_runners) {
  // A brute force is slow by design, so these limits only stop a runaway.
  const double usual_seconds = std::max(10.0, 3 * files.limits.seconds);
  const BuildOptions options{
      .seconds = files.setup.jury_seconds > 0 ? files.setup.jury_seconds : usual_seconds,
      .memory_mb = std::max(2048, 2 * files.limits.memory_mb),
      .stack_mb = 512,
      .fast_runners = fast_runners};
  try {
    BuildRequest request = files.build_request(path, options);
    request.is_under_test = false;
    request.library_folders.push_back(path.parent_path());
    Executable executable = build(request);
    if (role == Role::checker) {
      add_checker_arguments(files.setup.kattis, executable);
    }
    return executable;
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("the {}: {}", role_name(role), error.what()));
  }
}

}  // namespace

Official::Official(Role role, const fs::path& path, const ProblemFiles& files, bool fast_runners)
    : role_(role),
      name_(fmt::format("the {} {}", role_name(role), path.filename().string())),
      program_(build_official(role, path, files, fast_runners)) {}

Outcome Official::ask(const Request& request, Care care, bool (*is_answer)(int code)) {
  const auto has_answered = [&](const Outcome& outcome) {
    // An uncaught exception exits with 1, which is also how a checker says "wrong answer".
    const bool threw =
        role_ == Role::checker && outcome.code == 1 && uncaught_exception(outcome.errors);
    return outcome.ending == Ending::exited && is_answer(outcome.code) && !threw;
  };
  Outcome outcome = program_.run(request, care);
  if (!has_answered(outcome) && !outcome.fresh) {
    outcome = program_.run(request, Care::fresh);
    if (has_answered(outcome)) {
      program_.distrust_runner("it failed in the fast runner but not in a fresh process");
    }
  }
  if (has_answered(outcome)) {
    return outcome;
  }
  const Executable& executable = program_.executable();
  const Failure failure =
      failure_of(executable, outcome).value_or(Failure{.detail = "exit code 0"});
  std::string message =
      fmt::format("{} failed{}: {}", name_,
                  request.seed.empty() ? "" : " with seed " + request.seed, failure.detail);
  if (failure.verdict == Verdict::time_limit) {
    message += "; use smaller inputs, or raise --jury-time-limit";
  }
  if (!outcome.errors.empty()) {
    message += "\n" + in_users_terms(executable, trim_end(outcome.errors).substr(0, 2000));
  }
  throw JuryFailure(message,
                    request.files.empty() ? std::string(request.input) : request.files[0].text);
}

std::string Official::output(const Request& request, Care care) {
  return ask(request, care, [](int code) { return code == 0; }).output;
}

}  // namespace refute
