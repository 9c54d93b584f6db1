#include "runner/inspector.h"

#include <algorithm>

#include "base/notice.h"
#include "runner/sanitizer_reports.h"

namespace refute {
namespace {

BuildRequest with_clang(BuildRequest request) {
  const bool is_c = choose_language(request.path, request.options)->name == "c";
  request.options.compiler = is_c ? "clang" : "clang++";
  return request;
}

double inspection_seconds(const Run& run) {
  constexpr double slowdown = 12;
  constexpr double max_seconds = 8;
  // An overrun can cause a hang, but that is not worth waiting out another time limit for.
  return run.verdict == Verdict::time_limit ? 0.15
                                            : std::min(1 + slowdown * run.seconds, max_seconds);
}

}  // namespace

Inspector::Inspector(const BuildRequest& request, std::function<bool()> is_current)
    : is_current_(std::move(is_current)),
      sanitized_(request, BuildKind::inspected),
      narrowing_(with_clang(request), BuildKind::narrowing) {}

void Inspector::start_building() {
  sanitized_.start();
  narrowing_.start();
  if (!find_executable("clang")) {
    notice_once(
        "without clang, a value that is narrowed to int goes unseen; on Debian: apt-get install "
        "clang llvm");
  }
}

bool Inspector::is_built_within(double seconds) {
  const Stopwatch clock;
  return sanitized_.ends_within(seconds) && narrowing_.ends_within(seconds - clock.seconds());
}

void Inspector::give_up_building() {
  sanitized_.give_up();
  narrowing_.give_up();
}

std::optional<std::vector<Fault>> Inspector::faults_in(const Run& run) {
  const std::optional<ProcessResult> result = run_in(sanitized_, run);
  return result ? std::optional(sanitizer_faults(*sanitized_.get(), result->errors)) : std::nullopt;
}

std::vector<Fault> Inspector::narrowings_in(const Run& run) {
  const std::optional<ProcessResult> result = run_in(narrowing_, run);
  if (!result || (!run.actual.empty() && !(run.actual == result->output))) {
    return {};
  }
  std::vector<Fault> faults = sanitizer_faults(*narrowing_.get(), result->errors);
  std::erase_if(faults, [](const Fault& fault) { return fault.kind != Fault::Kind::narrowing; });
  return faults;
}

std::optional<ProcessResult> Inspector::run_in(SideBuild& build, const Run& run) const {
  const Executable* const executable = build.get();
  if (executable == nullptr || !is_current_()) {
    return std::nullopt;
  }
  ProcessLimits enforced = executable->enforced;
  enforced.limits.seconds = inspection_seconds(run);
  Keeper keeper;
  return run_process(keeper, executable->command, run.input, enforced);
}

}  // namespace refute
