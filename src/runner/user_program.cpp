#include "runner/user_program.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/errors.h"
#include "base/notice.h"
#include "base/run.h"
#include "base/text.h"
#include "runner/abnormal_end.h"
#include "runner/machine.h"
#include "runner/profiler.h"
#include "toolchain/executable.h"

namespace refute {
namespace {

// Quoted strings on one line that end as the names of text files do.
std::vector<std::string> file_names_in(std::string_view source) {
  std::vector<std::string> names;
  for (const char quote : {'"', '\''}) {
    for (const std::string_view piece : split_at(source, quote)) {
      const bool is_name = piece.ends_with(".txt") || piece.ends_with(".in") ||
                           piece.ends_with(".inp") || piece == "input";
      if (is_name && piece.size() < 200 && piece.find('\n') == std::string_view::npos &&
          std::ranges::count(names, piece) == 0) {
        names.emplace_back(piece);
      }
    }
  }
  return names;
}

// All that a run leaves behind: its ending, its output, and the files that it wrote.
struct Effects {
  bool succeeded = false;
  std::string output;
  std::map<std::string, std::string> files;

  friend bool operator==(const Effects&, const Effects&) = default;
};

// With a copy of the input under the given name, unless that is empty.
Effects effects_of(const Executable& executable, const std::string& input, const fs::path& given) {
  Keeper keeper;
  if (!given.empty()) {
    fs::create_directories((keeper.folder() / given).parent_path());
    write_file(keeper.folder() / given, input);
  }
  ProcessLimits enforced = executable.enforced;
  enforced.limits.seconds = std::min(enforced.limits.seconds, 1.0);
  const ProcessResult result = run_process(keeper, executable.command, input, enforced);
  Effects effects{result.succeeded(), result.succeeded() ? result.output : ""};
  for (const fs::path& file : list_folder(keeper.folder())) {
    if (fs::is_regular_file(file) && file.filename() != given) {
      effects.files[file.filename()] = fingerprint(read_file(file));
    }
  }
  return effects;
}

// A name in the source proves nothing: it may be in a comment, or under #ifndef ONLINE_JUDGE. So
// the program is run with and without the file, to see whether that matters.
std::vector<std::string> file_hints(const Executable& executable, const Run& failure) {
  constexpr std::size_t max_names = 4;
  std::vector<std::string> names = file_names_in(executable.source.text);
  std::erase(names, executable.command.files.input);
  std::erase(names, executable.command.files.output);
  names.resize(std::min(names.size(), max_names));
  const Effects without = names.empty() ? Effects{} : effects_of(executable, failure.input, {});
  std::vector<std::string> hints;
  for (const std::string& name : names) {
    const fs::path path = fs::path(name).lexically_normal();
    const bool can_be_given = path.is_relative() && *path.begin() != "..";
    const bool is_in_crash =
        failure.verdict == Verdict::runtime_error && failure.errors.find(name) != std::string::npos;
    if (without.files.contains(path)) {
      hints.push_back(
          fmt::format("It writes to the file {0}. The judge reads standard output only, unless the "
                      "problem names that file: then give --output-file {0}.",
                      name));
    } else if (is_in_crash ||
               (can_be_given && effects_of(executable, failure.input, path) != without)) {
      hints.push_back(
          fmt::format("It reads the file {0}. The judge has no such file, so read standard "
                      "input instead. If the problem names that file, give "
                      "--input-file {0}.",
                      name));
    }
  }
  return hints;
}

std::optional<std::string> debug_output_hint(const Run& failure) {
  constexpr std::size_t max_bytes = 1 << 20;  // A list of the lines takes many times their size.
  if (failure.actual.size() > max_bytes || failure.expected.size() > max_bytes) {
    return std::nullopt;
  }
  const std::vector<std::string_view> expected = split_lines(trim_end(failure.expected));
  std::vector<std::string_view> actual = split_lines(trim_end(failure.actual));
  std::vector<std::string_view> extra;
  // From the end, since debug lines mostly come before the answer.
  auto wanted = expected.rbegin();
  std::ranges::reverse(actual);
  for (const std::string_view line : actual) {
    if (wanted != expected.rend() && trim_end(line) == trim_end(*wanted)) {
      ++wanted;
    } else if (!trim_end(line).empty()) {
      extra.push_back(line);
    }
  }
  if (expected.empty() || wanted != expected.rend() || extra.empty()) {
    return std::nullopt;
  }
  return fmt::format(
      "The right answer is there, but with {} more, starting with \"{}\". If that is "
      "debug output, remove it: the judge would reject it too.",
      counted(extra.size(), "line"), excerpt(extra.back(), 40));
}

// Causes of a failure that have nothing to do with the algorithm: a local input file, debug
// output, uninitialised memory.
std::vector<std::string> plain_hints(const Executable& executable, const Run& failure) {
  if (failure.verdict == Verdict::flaky) {
    return {
        "The same input gave different results. Look for uninitialised memory, an access out of "
        "bounds, or a dependence on the time or on random numbers."};
  }
  std::vector<std::string> hints = file_hints(executable, failure);
  if (failure.verdict == Verdict::time_limit && executable.language->name == "python") {
    hints.emplace_back("That is in CPython. If you submit with PyPy, give --lang pypy.");
  }
  if (failure.verdict != Verdict::wrong_answer) {
    return hints;
  }
  if (auto hint = debug_output_hint(failure)) {
    hints.push_back(std::move(*hint));
  }
  // A thread that dies leaves the exit code at 0.
  if (const auto exception = uncaught_exception(failure.errors)) {
    hints.push_back(fmt::format("Its standard error shows an exception: {}{}",
                                excerpt(*exception, 160),
                                at_line(faulty_line(executable, executable.name, failure.errors))));
  }
  return hints;
}

}  // namespace

UserProgram::UserProgram(BuildRequest request, const ProgramOptions& options)
    : request_(std::move(request)), options_(options) {
  const Language& language = choose_language(request_.path, request_.options);
  if (!language.is_native() && request_.kind != BuildKind::judge) {
    throw UsageError(
        request_.kind == BuildKind::sanitized
            ? "--sanitize works on C and C++ source files only"
            : "fuzz works on C and C++ source files only; for other programs, use stress");
  }
  // Other builds start later, and the user may have edited the file by then.
  if (!language.is_prebuilt() && !request_.bytes) {
    request_.bytes = read_file(request_.path, max_source_bytes);
  }
  if (language.is_native() && request_.kind != BuildKind::sanitized) {
    inspector_ = std::make_unique<Inspector>(request_, [this] { return is_current(); });
  }
}

void UserProgram::compile() {
  auto other_build = std::async(std::launch::async, [&] {
    return request_.kind == BuildKind::judge ? Executable{} : build(request_);
  });
  BuildRequest judges_request = request_;
  judges_request.kind = BuildKind::judge;
  Executable executable = build(judges_request);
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
  if (const auto shortfall = low_shell_limit(judges_executable())) {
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
    settle_verdict(std::move(result), *next);
    return goes_on(*next++);
  });
}

void UserProgram::run_with(Runner& runner, Run& run, RunMode mode) {
  const Request request{.input = run.input,
                        .seconds = judges_runner_ ? std::nullopt : run.allowed_seconds};
  settle_verdict(runner.executable(), runner.run(request, mode), run);
}

void UserProgram::settle_verdict(const Executable& executable, ProcessResult result, Run& run) {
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
  if (const auto shortfall = low_shell_limit(executable, &result)) {
    throw JuryError(
        fmt::format("{} ended with {}, but gets no verdict, because {}", executable.name,
                    abnormal_end(executable, result).value().detail, *shortfall),
        input);
  }
  if (const auto cause = why_it_did_not_start(executable, result, !has_started_)) {
    throw UsageError(*cause);
  }
  has_started_ = true;
}

Explanation UserProgram::explain(const Run& failure, bool is_diagnosed) {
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
  const bool has_cause = failure.fault || (failure.breach && failure.line);
  if (!inspector_ || has_cause || (!found.notes.empty() && failure.verdict != Verdict::flaky)) {
    return found;
  }
  // A time-out has taken long enough, and a diagnosis says enough, so neither waits for a build.
  if ((failure.verdict == Verdict::time_limit || is_diagnosed) &&
      !inspector_->sanitized_build().ends_within(0)) {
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
          .memory_is_heap = executable.language->limits_own_heap,
          .runner = std::string(runner_->runner_name()),
          .fresh_runs = runner_->fresh_runs(),
          .warnings = std::move(warnings)};
}

std::string UserProgram::contents() const {
  return request_.bytes ? *request_.bytes : read_file(request_.path);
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
