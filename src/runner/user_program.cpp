#include "runner/user_program.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "runner/abnormal_end.h"
#include "runner/hints.h"
#include "runner/machine_faults.h"
#include "runner/python_probe.h"
#include "runner/sanitizer_reports.h"
#include "runner/unreached.h"
#include "toolchain/windows.h"

namespace refute {

UserProgram::UserProgram(BuildRequest request, const ProgramOptions& options)
    : request_(std::move(request)),
      options_(options),
      language_(choose_language(request_.path, request_.options)) {
  if (!is_native() && request_.kind != BuildKind::judge) {
    throw UsageError(
        request_.kind == BuildKind::sanitized
            ? "--sanitize works on C and C++ source files only"
            : "fuzz works on C and C++ source files only; for other programs, use stress");
  }
  // Other builds start later, and the user may have edited the file by then.
  if (language_ != nullptr) {
    request_.bytes = read_file(request_.path, max_source_bytes);
  }
  if (is_native() && request_.kind != BuildKind::sanitized) {
    inspector_ = std::make_unique<Inspector>(request_, [this] { return is_current(); });
  }
}

void UserProgram::compile() {
  if (options_.has_spare_core && inspector_) {
    inspector_->sanitized_build().start();
  }
  auto other_build = std::async(std::launch::async, [&] {
    return request_.kind == BuildKind::judge ? Executable{} : build(request_);
  });
  Executable executable = build(request_for(BuildKind::judge));
  Executable other = other_build.get();
  if (request_.kind == BuildKind::sanitized) {
    judges_runner_ = std::make_unique<Runner>(std::exchange(executable, std::move(other)));
  } else if (request_.kind == BuildKind::instrumented) {
    executable.hosts = other.hosts;
    executable.entries.push_back(other.entries.front());
  }
  runner_ = std::make_unique<Runner>(std::move(executable), options_.coverage_descriptor);
  profiler_ = std::make_unique<Profiler>(request_, judges_executable());
  if (request_.judge->runs_windows) {
    judges_differences_ = differences_on_windows(judges_executable());
  }
  if (const auto shortfall = shell_limit_in_the_way(judges_executable())) {
    notice(*shortfall);
  }
}

void UserProgram::run(Run& run, RunMode mode) {
  run_with(*runner_, run, mode);
  // Sanitizers cost time, memory and stack, so limits are for the judge's build to settle.
  const Limits& limits = runner_->executable().limits;
  const bool past_limit =
      run.seconds > limits.seconds || run.memory_kb > std::int64_t{limits.memory_mb} << 10;
  const bool hit_limit = run.verdict == Verdict::time_limit ||
                         run.verdict == Verdict::memory_limit ||
                         run.detail.starts_with("stack-overflow");
  if (judges_runner_ && (hit_limit || (past_limit && run.verdict == Verdict::accepted))) {
    run_with(*judges_runner_, run, RunMode::fresh);
  }
}

void UserProgram::run_batch(std::span<Run> batch, RunMode mode,
                            const std::function<bool(Run&)>& goes_on) {
  if (judges_runner_) {
    Program::run_batch(batch, mode, goes_on);
    return;
  }
  std::vector<Request> requests;
  requests.reserve(batch.size());
  for (const Run& run : batch) {
    requests.push_back({.input = run.input, .seconds = run.allowed_seconds});
  }
  auto next = batch.begin();
  runner_->run_batch(requests, mode, [&](ProcessResult& result) {
    record(std::move(result), *next);
    return goes_on(*next++);
  });
}

void UserProgram::run_with(Runner& runner, Run& run, RunMode mode) {
  const Request request{.input = run.input,
                        .seconds = judges_runner_ ? std::nullopt : run.allowed_seconds};
  record(runner.executable(), runner.run(request, mode), run);
}

void UserProgram::record(const Executable& executable, ProcessResult result, Run& run) {
  if (result.fresh && !result.succeeded()) {
    rule_out_machine_faults(executable, result, run.input);
  }
  if (result.lacks_output_file && !result.output.empty()) {
    ignores_output_file_ = true;
  }
  const AbnormalEnd end = abnormal_end(executable, result).value_or(AbnormalEnd{Verdict::accepted});
  run.verdict = end.verdict;
  run.detail = end.detail;
  run.line = end.line;
  run.actual = std::move(result.output);
  run.errors = in_users_terms(
      executable, executable.is_native() ? before_sanitizer_reports(result.errors) : result.errors);
  run.seconds = result.seconds;
  run.memory_kb = result.memory_kb;
  run.fresh = result.fresh;
  if (options_.locates_crashes && run.fresh && run.verdict == Verdict::runtime_error && !run.line) {
    run.line = fault_behind(run).value_or(Fault{}).line;
    run.detail += at_line(run.line);
  }
}

void UserProgram::rule_out_machine_faults(const Executable& executable, const ProcessResult& result,
                                          const SharedText& input) {
  if (const auto shortfall = shell_limit_behind(executable, result)) {
    throw JuryError(fmt::format("{} ended with {}, which is no verdict: {}", executable.name,
                                abnormal_end(executable, result).value().detail, *shortfall),
                    input);
  }
  if (const auto cause = why_it_did_not_start(executable, result, !has_started_)) {
    throw UsageError(*cause);
  }
  has_started_ = true;
}

Explanation UserProgram::explain(const Run& failure) {
  const Executable& executable = runner_->executable();
  Explanation found{plain_hints(executable, failure), failure.line};
  if (!found.line && uncaught_exception(failure.errors)) {
    found.line = faulty_line(executable, executable.name, failure.errors);
  }
  if (found.line && failure.verdict != Verdict::time_limit) {
    const std::string values =
        probe_python(executable, "values", failure.input, 1 + 2 * failure.seconds);
    if (!values.empty()) {
      found.notes.push_back(fmt::format("In that line, {}.", fmt::join(split_lines(values), ", ")));
    }
  }
  if (!inspector_ || failure.fault || (!found.notes.empty() && failure.verdict != Verdict::flaky)) {
    return found;
  }
  // A time-out has taken long enough, so it waits for no build.
  if (failure.verdict == Verdict::time_limit && !inspector_->sanitized_build().ends_within(0)) {
    return found;
  }
  if (const std::optional<Fault> fault = fault_behind(failure)) {
    found.notes.push_back("With sanitizers on, this input shows: " + fault->words());
    found.line = found.line ? found.line : fault->line;
  } else if (inspector_->sanitized_build().get() == nullptr) {
    found.notes.emplace_back(
        "The program does not build with sanitizers here, so its memory accesses were not "
        "checked.");
  }
  return found;
}

std::optional<std::vector<SourceLine>> UserProgram::unreached_lines(
    const std::vector<SharedText>& inputs) const {
  return is_current() ? refute::unreached_lines(request_, inputs) : std::nullopt;
}

ProgramFacts UserProgram::facts() const {
  const Executable& executable = judges_executable();
  std::vector<Warning> warnings = judges_differences_;
  // Some judges take either, so it is no failure.
  if (ignores_output_file_) {
    warnings.push_back(
        {Warning::Kind::differs_on_judge,
         fmt::format("it prints to standard output, but the problem names the file {}",
                     request_.files.output)});
  }
  return {.limits = executable.limits,
          .stack_mb = executable.enforced.stack_mb,
          .memory_is_heap = language_ != nullptr && language_->limits_own_heap,
          .runner = std::string(runner_->runner_name()),
          .fresh_runs = runner_->fresh_runs(),
          .warnings = std::move(warnings)};
}

std::string UserProgram::contents() const {
  return request_.bytes ? *request_.bytes : read_file(request_.path);
}

BuildRequest UserProgram::request_for(BuildKind kind) const {
  BuildRequest request = request_;
  request.kind = kind;
  return request;
}

std::optional<Fault> UserProgram::fault_behind(const Run& failure) {
  const bool seeks_narrowing = failure.verdict == Verdict::wrong_answer && failure.is_inspected;
  const std::vector<Fault> faults =
      inspector_ ? inspector_->inspect(failure, seeks_narrowing).faults : std::vector<Fault>{};
  if (faults.empty()) {
    return std::nullopt;
  }
  // An overflow may be on purpose, so a crash is better explained by where it ended.
  const auto overrun = std::ranges::find(faults, Fault::Kind::overrun, &Fault::kind);
  if (overrun != faults.end()) {
    return *overrun;
  }
  return failure.verdict == Verdict::runtime_error ? faults.back() : faults.front();
}

}  // namespace refute
