#include "runner/runner.h"

namespace refute {

bool FreshChecks::is_due(std::size_t input_bytes, double fast_seconds, double limit_seconds) {
  const double all_seconds = (fast_seconds_ += fast_seconds) + fresh_seconds_;
  if (input_bytes >= next_checked_bytes_) {
    next_checked_bytes_ = 8 * input_bytes + 1;
    return true;
  }
  return (checks_ < first_checks && fresh_seconds_ < first_seconds) ||
         fresh_seconds_ < share_of_time * all_seconds || fast_seconds > limit_seconds / 2;
}

void FreshChecks::record(double fresh_seconds) {
  ++checks_;
  fresh_seconds_ += fresh_seconds;
}

void FreshChecks::start_again() {
  checks_ = 0;
  fresh_seconds_ = 0;
  fast_seconds_ = 0;
  next_checked_bytes_ = 0;
}

Runner::Runner(Executable executable, int shared_descriptor)
    : executable_(std::move(executable)),
      shared_descriptor_(shared_descriptor),
      hosts_(executable_.hosts.size()) {}

ProcessResult Runner::run(const Request& request, RunMode mode) {
  ProcessResult only;
  run_batch({&request, 1}, mode, [&](ProcessResult& result) {
    only = std::move(result);
    return true;
  });
  return only;
}

void Runner::run_batch(std::span<const Request> requests, RunMode mode,
                       const std::function<bool(ProcessResult&)>& goes_on) {
  std::vector<ProcessResult> results;
  results.reserve(requests.size());
  while (!requests.empty()) {
    const std::size_t host_index = mode == RunMode::fast ? current_host_.load() : hosts_.size();
    results.clear();
    if (host_index == hosts_.size() || !run_in_host(host_index, requests, results)) {
      results.push_back(run_fresh(requests[results.size()]));
    }
    for (ProcessResult& result : results) {
      // What is left from a runner that has been dropped is run again.
      if (!result.fresh && host_index != current_host_) {
        break;
      }
      spot_check(host_index, requests.front(), result);
      requests = requests.subspan(1);
      if (!goes_on(result)) {
        return;
      }
    }
  }
}

bool Runner::run_in_host(std::size_t host_index, std::span<const Request> requests,
                         std::vector<ProcessResult>& results) {
  const std::optional<Unfit> unfit = hosts_[host_index].with_item(
      [&] {
        return make_host(executable_.hosts[host_index], executable_.enforced, shared_descriptor_);
      },
      [&](Host& host) { return host.run(requests, results); });
  const std::uint64_t runs = fast_runs_ += results.size() + (unfit ? 1 : 0);
  // A declined case costs a fresh process and a new host, so many of them cost more than forking.
  if (unfit && (!unfit->only_this_case || ++declined_runs_ > 16 + runs / 8)) {
    give_up_host(host_index);
  }
  return !unfit;
}

void Runner::spot_check(std::size_t host_index, const Request& request, ProcessResult& result) {
  if (result.fresh || !result.succeeded() || !is_checked_ ||
      !checks_.is_due(request.input.size(), result.seconds, executable_.enforced.limits.seconds)) {
    return;
  }
  const Stopwatch clock;
  const ProcessResult fast = std::exchange(result, run_fresh(request));
  checks_.record(clock.seconds());
  if (result.ending != Ending::out_of_time &&
      (!result.succeeded() || result.output != fast.output)) {
    give_up_host(host_index);
  }
}

std::string_view Runner::runner_name() const {
  const std::size_t host_index = current_host_;
  return host_index < hosts_.size() ? std::string_view(executable_.hosts[host_index].runner)
                                    : "process";
}

int Runner::cases_per_second() const {
  const std::size_t host_index = current_host_;
  return host_index < hosts_.size() ? executable_.hosts[host_index].cases_per_second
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

void Runner::give_up_host(std::size_t host_index) {
  if (host_index < hosts_.size() &&
      current_host_.compare_exchange_strong(host_index, host_index + 1)) {
    hosts_[host_index].clear();
    checks_.start_again();
  }
}

}  // namespace refute
