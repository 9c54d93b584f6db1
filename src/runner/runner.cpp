#include "runner/runner.h"

#include <fmt/format.h>

#include "base/notice.h"

namespace refute {

Runner::Runner(Executable executable, int shared_descriptor)
    : executable_(std::move(executable)),
      shared_descriptor_(shared_descriptor),
      hosts_(executable_.hosts.size()) {}

ProcessResult Runner::run(const Request& request, RunMode mode) {
  const std::size_t tier = tier_;
  if (mode == RunMode::fresh || tier == executable_.hosts.size()) {
    return run_fresh(request);
  }
  auto result = hosts_[tier].with_item(
      [&] {
        return std::make_unique<Host>(executable_.hosts[tier], executable_.enforced,
                                      shared_descriptor_);
      },
      [&](Host& host) { return host.run(request); });

  const std::uint64_t runs = ++fast_runs_;
  if (const auto* unfit = std::get_if<Unfit>(&result)) {
    // A declined case costs a fresh process and a new host, so many of them cost more than forking.
    if (!unfit->only_this_case || ++declined_runs_ > 16 + runs / 8) {
      leave_tier(tier, unfit->reason);
    }
    return run_fresh(request);
  }
  auto& fast = std::get<ProcessResult>(result);
  if (!fast.succeeded() || !is_checked_ ||
      !checks_.is_due(request.input.size(), fast.seconds, executable_.enforced.limits.seconds)) {
    return std::move(fast);
  }
  const Stopwatch clock;
  ProcessResult fresh = run_fresh(request);
  checks_.record(clock.seconds());
  if (fresh.ending != Ending::out_of_time && (!fresh.succeeded() || fresh.output != fast.output)) {
    leave_tier(tier, "a fresh process gave another result");
  }
  return fresh;
}

void Runner::drop_fast_runner(std::string_view reason) {
  if (has_fast_runner()) {
    leave_tier(tier_, reason);
  }
}

std::string_view Runner::runner_name() const {
  const std::size_t tier = tier_;
  return tier < hosts_.size() ? std::string_view(executable_.hosts[tier].runner) : "process";
}

int Runner::cases_per_second() const {
  const std::size_t tier = tier_;
  return tier < hosts_.size() ? executable_.hosts[tier].cases_per_second
                              : executable_.fresh_cases_per_second;
}

ProcessResult Runner::run_fresh(const Request& request) {
  ProcessLimits enforced = executable_.enforced;
  enforced.limits.seconds = request.seconds.value_or(enforced.limits.seconds);
  ++fresh_runs_;
  return keepers_.with_item(std::make_unique<Keeper>, [&](Keeper& keeper) {
    keeper.reset_folder(request.files);
    ProcessResult result =
        run_process(keeper, with_arguments(executable_.command, request), request.input, enforced);
    if (const fs::path report = keeper.folder() / request.report_name;
        fs::is_regular_file(report)) {
      result.report = read_file(report);
    }
    return result;
  });
}

void Runner::leave_tier(std::size_t tier, std::string_view reason) {
  if (tier < hosts_.size() && tier_.compare_exchange_strong(tier, tier + 1)) {
    hosts_[tier].clear();
    checks_.start_again();
    notice(fmt::format("{}: {}, so it goes on with the slower {} runner", executable_.name, reason,
                       runner_name()));
  }
}

}  // namespace refute
