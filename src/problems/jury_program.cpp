#include "problems/jury_program.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/compare.h"
#include "base/errors.h"
#include "base/text.h"
#include "runner/abnormal_end.h"
#include "runner/machine.h"
#include "toolchain/toolchain.h"

namespace refute {
namespace {

std::string_view role_name(JuryRole role) {
  constexpr std::array names{"reference", "generator",  "validator",
                             "checker",   "interactor", "legalizer"};
  return names.at(static_cast<std::size_t>(role));
}

std::string arguments_phrase(const Words& arguments) {
  if (arguments.empty()) {
    return "";
  }
  return fmt::format(" with {} {}", arguments.size() == 1 ? "seed" : "the arguments",
                     fmt::join(arguments, " "));
}

constexpr int kattis_rejected = 43;
constexpr int testlib_points = 7;
// Wrong, badly formatted, text left over, points, and an early end.
constexpr std::array testlib_rejections{1, 2, 4, testlib_points, 8};

// An assertion is something that its author chose to check. Any other exception may be a bug.
bool failed_assertion(const ProcessResult& result) {
  return !result.succeeded() &&
         (contains(uncaught_exception(result.errors).value_or(""), "AssertionError") ||
          contains(result.errors, ": Assertion `"));
}

}  // namespace

JuryProgram::JuryProgram(JuryRole role, fs::path source, ProblemFiles problem)
    : role_(role),
      path_(std::move(source)),
      files_(std::move(problem)),
      name_(fmt::format("the {} {}", role_name(role), path_.filename().string())) {
  runner_ = std::async(std::launch::deferred, [this] {
    auto built = std::make_unique<Runner>(compile());
    // If its fast runner gives a wrong answer, the program seems to fail, and confirming that shows
    // it.
    if (role_ == JuryRole::reference) {
      built->stop_fresh_checks();
    }
    return built;
  });
}

BuildRequest JuryProgram::build_request() const {
  // A brute force is slow by design, so these limits only stop a runaway.
  const double usual_seconds = std::max(10.0, 3 * files_.limits.seconds);
  BuildOptions options{
      .seconds = files_.setup.jury_seconds > 0 ? files_.setup.jury_seconds : usual_seconds,
      .memory_mb = std::max(2048, 2 * files_.limits.memory_mb),
      .stack_mb = 512,
      // An answer that is over the limit would make every right program fail.
      .output_mb =
          role_ == JuryRole::reference ? files_.limits.output_mb : int{max_file_bytes >> 20},
      .fast_runners = files_.fast_runners};
  const Language& language = choose_language(path_, options);
  if (role_ == JuryRole::reference && language.is_python()) {
    options.language = files_.python_options.language;
    options.interpreter = files_.python_options.interpreter;
  }
  if (language.is_native()) {
    options.flags = files_.setup.include_flags;
    options.flags_folder = path_.parent_path();
  }
  BuildRequest request = files_.build_request(path_, options);
  request.is_under_test = false;
  request.is_helper = role_ != JuryRole::reference;
  request.files = role_ == JuryRole::reference ? files_.named_files : NamedFiles{};
  request.seeds_clock = role_ == JuryRole::generator;
  request.library_folders.push_back(path_.parent_path());
  return request;
}

Executable JuryProgram::compile() const {
  Executable executable;
  try {
    executable = build(build_request());
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("the {}: {}", role_name(role_), error.what()));
  }
  if (role_ == JuryRole::checker || role_ == JuryRole::interactor) {
    const Words arguments = files_.follows_kattis
                                ? Words{"input", "answer", "./"} + files_.checker_arguments
                                : Words{"input", "output", "answer"};
    executable.command.words = executable.command.words + arguments;
    std::erase_if(executable.hosts, [](const HostCommand& host) { return host.takes_batches; });
    for (HostCommand& host : executable.hosts) {
      host.command.words = host.command.words + arguments;
      host.keeps_errors = true;  // testlib may exit with 0, and say there that it is not satisfied.
    }
  }
  return executable;
}

ProcessResult JuryProgram::ask(const Request& request, RunMode mode,
                               const std::function<bool(const ProcessResult&)>& is_usable) {
  ProcessResult result = runner().run(request, mode);
  if (!is_usable(result) && !result.fresh) {
    const ProcessResult fast = std::exchange(result, runner().run(request, RunMode::fresh));
    if (is_usable(result) && (fast.ending != result.ending || fast.code != result.code)) {
      runner().drop_fast_runner();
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
        what_is_missing(result.errors), low_shell_limit(executable, &result).value_or("")}) {
    message += more.empty() ? "" : "\n" + more;
  }
  return message;
}

std::string first_line(std::string_view text) {
  constexpr std::size_t max_bytes = 300;
  return std::string(trim_end(take_line(text).substr(0, max_bytes)));
}

Ruling JuryProgram::ruling_in(const ProcessResult& result) const {
  const bool follows_kattis = files_.follows_kattis;
  if (failed_assertion(result) && !(follows_kattis && result.code == kattis_accepted)) {
    return Ruling::rejected;
  }
  if (result.ending != Ending::exited) {
    return Ruling::failed;
  }
  // testlib's _pc(n) exits with n, so only its message tells it from the other verdicts.
  if (result.errors.starts_with("partially correct") && !follows_kattis) {
    return Ruling::rejected;
  }
  if (result.code == (follows_kattis ? kattis_accepted : 0)) {
    return Ruling::accepted;
  }
  // An uncaught exception exits with 1 or 2, as a rejection does.
  const bool threw = uncaught_exception(result.errors) || result.errors.starts_with("panic: ");
  const bool rejects = follows_kattis
                           ? result.code == kattis_rejected
                           : std::ranges::count(testlib_rejections, result.code) > 0 && !threw;
  return rejects ? Ruling::rejected : Ruling::failed;
}

std::string_view score_in(const ProcessResult& result) {
  std::string_view message = result.errors;
  return result.code == testlib_points && take_token(message) == "points" ? take_token(message)
                                                                          : "";
}

std::optional<long double> points_in(const ProcessResult& result) {
  return decimal_value(score_in(result));
}

std::string JuryProgram::usage() const {
  const bool is_checker = role_ == JuryRole::checker;
  if (files_.follows_kattis) {
    return fmt::format(
        "A reminder: a Kattis {0} is run as `{0} INPUT ANSWER FEEDBACK_DIR/{1}`, and exits with 42 "
        "to accept or 43 to reject",
        role_name(role_), is_checker ? " < OUTPUT" : "");
  }
  return fmt::format("A reminder: {}, and exits with 0 to accept or 1 to reject",
                     is_checker ? "a checker is run as `checker INPUT OUTPUT ANSWER`, with three "
                                  "file names and nothing on standard input"
                                : "an interactor is run as `interactor INPUT OUTPUT ANSWER`");
}

std::string JuryProgram::reason_in(const ProcessResult& result) const {
  if (failed_assertion(result)) {
    return fmt::format("the {}: {}", role_name(role_),
                       abnormal_end(runner().executable(), result).value().detail);
  }
  for (const std::string* said : {&result.report, &result.errors, &result.output}) {
    if (!said->empty()) {
      return first_line(*said);
    }
  }
  return "";
}

}  // namespace refute
