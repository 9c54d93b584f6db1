#include "runner/inspector.h"

#include <algorithm>

#include "base/errors.h"
#include "base/interrupt.h"
#include "runner/abnormal_end.h"
#include "runner/runner.h"

namespace refute {
namespace {

bool is_c(const BuildRequest& request) {
  return choose_language(request.path, request.options).name == "c";
}

BuildRequest with_clang(BuildRequest request) {
  request.options.compiler = is_c(request) ? "clang" : "clang++";
  return request;
}

BuildRequest as_cpp(BuildRequest request) {
  if (is_c(request)) {
    request.options.language = "cpp";
    request.options.compiler.clear();
  }
  return request;
}

double inspection_seconds(const Run& run) {
  constexpr double slowdown = 12;
  constexpr double max_seconds = 4;
  // An overrun can cause a hang, but that is not worth waiting out another time limit for.
  return run.verdict == Verdict::time_limit ? 0.15
                                            : std::min(1 + slowdown * run.seconds, max_seconds);
}

}  // namespace

SideBuild::SideBuild(BuildRequest request, BuildKind kind) : request_(std::move(request)) {
  request_.kind = kind;
}

void SideBuild::start() {
  const std::scoped_lock lock(mutex_);
  if (built_.valid()) {
    return;
  }
  built_ = std::async(std::launch::async, [this]() -> std::optional<Executable> {
    try {
      return build(request_, stop_.get_token());
    } catch (const UsageError&) {
      return std::nullopt;
    } catch (const Interrupted&) {
      return std::nullopt;
    }
  });
}

bool SideBuild::ends_within(double seconds) {
  std::unique_lock lock(mutex_);
  const auto built = built_;
  lock.unlock();
  return built.valid() &&
         built.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::ready;
}

const Executable* SideBuild::get() {
  start();
  const std::optional<Executable>& executable = built_.get();
  throw_if_interrupted();
  return executable ? &*executable : nullptr;
}

Inspector::Inspector(const BuildRequest& request, std::function<bool()> is_current)
    : request_(request),
      is_current_(std::move(is_current)),
      sanitized_(request, BuildKind::inspected),
      narrowing_(with_clang(request), BuildKind::narrowing),
      widened_(as_cpp(request), BuildKind::widened) {}

Inspection Inspector::inspect(const Run& run, bool seeks_narrowing) {
  if (seeks_narrowing) {
    narrowing_.start();
  }
  Inspection inspection;
  if (std::optional<ProcessResult> result = run_in(sanitized_, run)) {
    ++inspections_;
    inspection = {sanitizer_faults(*sanitized_.get(), result->errors),
                  result->succeeded() ? std::optional(std::move(result->output)) : std::nullopt};
    if (result->ending == Ending::out_of_time && !run.failed()) {
      was_cut_short_ = true;
      seeks_narrowing = false;
    }
    if (result->seconds > 1 && inspection.faults.empty()) {
      costly_from_seconds_ = std::min(costly_from_seconds_.load(), run.seconds / 2);
    }
  }
  if (seeks_narrowing && std::ranges::none_of(inspection.faults, &Fault::is_overflow)) {
    std::ranges::move(narrowings_in(run), std::back_inserter(inspection.faults));
  }
  return inspection;
}

bool Inspector::skips_as_costly(const Run& run) {
  const bool is_costly = run.seconds > costly_from_seconds_;
  was_cut_short_ = was_cut_short_ || is_costly;
  return is_costly;
}

// The findings only count if clang's build prints the same: the compilers evaluate some
// expressions in different orders.
std::vector<Fault> Inspector::narrowings_in(const Run& run) {
  const std::optional<ProcessResult> result = run_in(narrowing_, run);
  if (!result || (!run.actual.empty() && !(run.actual == result->output))) {
    return {};
  }
  std::vector<Fault> faults = sanitizer_faults(*narrowing_.get(), result->errors);
  std::erase_if(faults, [](const Fault& fault) { return fault.kind != Fault::Kind::narrowing; });
  return faults;
}

std::optional<std::string> Inspector::widened_output(const Run& run) {
  std::optional<ProcessResult> result = can_widen() ? run_in(widened_, run) : std::nullopt;
  return result && result->succeeded() ? std::optional(std::move(result->output)) : std::nullopt;
}

std::vector<std::string> Inspector::skipped_checks() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> checks;
  const auto is_missing = [&](const SideBuild& build) {
    return is_usable_.contains(&build) && !is_usable_.at(&build);
  };
  const auto cause = [](const SideBuild& build, std::string_view with) {
    return std::string(build.was_given_up() ? "--time is too short for the build with "
                                            : "the program does not build with ")
        .append(with);
  };
  if (is_missing(sanitized_)) {
    checks.push_back("overflow and array bounds, since " + cause(sanitized_, "sanitizers"));
  }
  for (const auto& [build, is_usable] : is_usable_) {
    if (!is_usable && build->kind() == BuildKind::patterned) {
      checks.push_back("unset memory, since " +
                       cause(*build, "-O0 -ftrivial-auto-var-init=pattern"));
    }
  }
  if (was_cut_short_) {
    checks.emplace_back(
        "overflow and array bounds on the slowest inputs, where sanitizers take too long");
  }
  if (is_missing(narrowing_)) {
    checks.push_back("values that are narrowed to int, since " +
                     (find_executable("clang")
                          ? cause(narrowing_, "clang")
                          : "that needs clang; on Debian: apt-get install clang llvm"));
  }
  return checks;
}

std::optional<ProcessResult> Inspector::run_in(SideBuild& build, const Run& run) {
  const Executable* const executable = await(build);
  if (executable == nullptr) {
    return std::nullopt;
  }
  return Runner(*executable)
      .run({.input = run.input, .seconds = inspection_seconds(run)}, RunMode::fresh);
}

const Executable* Inspector::await(SideBuild& build) {
  build.start();
  const std::scoped_lock waiting(waiting_mutex_);
  const Stopwatch clock;
  if (!build.ends_within(max_waited_seconds_ - waited_seconds_)) {
    build.give_up();
  }
  const Executable* const executable = build.get();
  waited_seconds_ += clock.seconds();
  const std::scoped_lock lock(mutex_);
  if (!is_usable_.contains(&build)) {
    is_usable_[&build] = executable != nullptr && is_current_();
  }
  return is_usable_[&build] ? executable : nullptr;
}

}  // namespace refute
