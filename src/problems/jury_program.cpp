#include "problems/jury_program.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/text.h"
#include "runner/abnormal_end.h"
#include "runner/machine_faults.h"
#include "toolchain/missing.h"

namespace refute {
namespace {

std::string_view role_name(JuryRole role) {
  constexpr std::array names{"reference", "generator", "validator", "checker", "interactor"};
  return names.at(static_cast<std::size_t>(role));
}

// The files are those that Checker hands over.
void add_checker_arguments(const ProblemFiles& files, Executable& executable) {
  const Words arguments = files.follows_kattis
                              ? Words{"input", "answer", "./"} + files.checker_arguments
                              : Words{"input", "output", "answer"};
  executable.command.words = executable.command.words + arguments;
  std::erase_if(executable.hosts, [](const HostCommand& host) { return host.takes_batches; });
  for (HostCommand& host : executable.hosts) {
    host.command.words = host.command.words + arguments;
    host.keeps_errors = true;  // testlib may exit with 0, and say there that it is not satisfied.
  }
}

BuildRequest request_for(JuryRole role, const fs::path& path, const ProblemFiles& files) {
  // A brute force is slow by design, so these limits only stop a runaway.
  const double usual_seconds = std::max(10.0, 3 * files.limits.seconds);
  BuildOptions options{
      .seconds = files.setup.jury_seconds > 0 ? files.setup.jury_seconds : usual_seconds,
      .memory_mb = std::max(2048, 2 * files.limits.memory_mb),
      .stack_mb = 512,
      // An answer that is over the limit would make every right program fail.
      .output_mb = role == JuryRole::reference ? files.limits.output_mb : int{max_file_bytes >> 20},
      .fast_runners = files.fast_runners};
  const Language* const language = choose_language(path, options);
  if (role == JuryRole::reference && language != nullptr && language->hosting == Hosting::python) {
    options.language = files.python_options.language;
    options.interpreter = files.python_options.interpreter;
  }
  if (language != nullptr && language->hosting == Hosting::native) {
    options.flags = files.setup.include_flags;
    options.flags_folder = path.parent_path();
  }
  BuildRequest request = files.build_request(path, options);
  request.is_under_test = false;
  request.is_helper = role != JuryRole::reference;
  request.files = role == JuryRole::reference ? files.named_files : NamedFiles{};
  request.seeds_clock = role == JuryRole::generator;
  request.library_folders.push_back(path.parent_path());
  return request;
}

std::string arguments_phrase(const Words& arguments) {
  if (arguments.empty()) {
    return "";
  }
  return fmt::format(" with {} {}", arguments.size() == 1 ? "seed" : "the arguments",
                     fmt::join(arguments, " "));
}

Executable build_for(JuryRole role, const fs::path& path, const ProblemFiles& files) {
  try {
    Executable executable = build(request_for(role, path, files));
    if (role == JuryRole::checker) {
      add_checker_arguments(files, executable);
    }
    return executable;
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("the {}: {}", role_name(role), error.what()));
  }
}

}  // namespace

JuryProgram::JuryProgram(JuryRole role, const fs::path& path, const ProblemFiles& files)
    : role_(role),
      name_(fmt::format("the {} {}", role_name(role), path.filename().string())),
      request_([role, path, files] { return request_for(role, path, files); }),
      runner_(std::async(std::launch::deferred, [role, path, files] {
        auto runner = std::make_unique<Runner>(build_for(role, path, files));
        // A wrong answer of its fast runner makes the program a suspect, and so is found out.
        if (role == JuryRole::reference) {
          runner->stop_fresh_checks();
        }
        return runner;
      })) {}

ProcessResult JuryProgram::ask(const Request& request, RunMode mode,
                               const std::function<bool(const ProcessResult&)>& is_usable) {
  ProcessResult result = runner().run(request, mode);
  if (!is_usable(result) && !result.fresh) {
    const ProcessResult fast = std::exchange(result, runner().run(request, RunMode::fresh));
    if (is_usable(result) && (fast.ending != result.ending || fast.code != result.code)) {
      runner().drop_fast_runner("it failed in the fast runner but not in a fresh process");
    }
  }
  if (!is_usable(result)) {
    throw JuryError(complaint(request, result), request.files.empty()
                                                    ? std::string(request.input)
                                                    : request.files[0].text.str());
  }
  return result;
}

std::string JuryProgram::output(const Request& request, RunMode mode) {
  return ask(request, mode,
             [&](const ProcessResult& result) {
               return !abnormal_end(runner().executable(), result);
             })
      .output;
}

std::string JuryProgram::complaint(const Request& request, const ProcessResult& result) const {
  const Executable& executable = runner().executable();
  const AbnormalEnd end =
      abnormal_end(executable, result).value_or(AbnormalEnd{.detail = "exit code 0"});
  std::string message =
      fmt::format("{} failed{}: {}", name_, arguments_phrase(request.arguments), end.detail);
  if (end.verdict == Verdict::time_limit) {
    message += "; use smaller inputs, or raise --jury-time-limit";
  } else if (end.verdict == Verdict::output_limit && role_ == JuryRole::reference) {
    message += "; use smaller inputs, or raise --output-limit";
  }
  for (const std::string& more :
       {in_users_terms(executable, trim_end(result.errors).substr(0, 2000)),
        what_is_missing(result.errors), shell_limit_behind(executable, result).value_or("")}) {
    message += more.empty() ? "" : "\n" + more;
  }
  return message;
}

std::string first_line(std::string_view text) {
  constexpr std::size_t max_bytes = 300;
  return std::string(trim_end(take_line(text).substr(0, max_bytes)));
}

}  // namespace refute
