#include "harness/run/program.h"

#include <fmt/format.h>

#include "harness/system/notice.h"

namespace refute {
namespace {

constexpr double spot_check_share = 0.04;  // Of the time spent in quick runs.

}  // namespace

Program::Program(Executable executable, int shared_descriptor)
    : executable_(std::move(executable)),
      shared_descriptor_(shared_descriptor),
      hosts_(executable_.hosts.size()) {}

Outcome Program::run(const Request& request, Care care) {
  const std::size_t tier = tier_;
  if (care == Care::fresh || tier == executable_.hosts.size()) {
    return run_fresh(request);
  }
  auto result = hosts_[tier].with_item(
      [&] {
        return std::make_unique<Host>(executable_.hosts[tier], executable_.allowance,
                                      shared_descriptor_);
      },
      [&](Host& host) { return host.run(request); });

  const std::uint64_t runs = ++quick_runs_;
  if (const auto* unfit = std::get_if<Unfit>(&result)) {
    // A declined case costs a fresh process and a new host, so many of them cost more than forking.
    if (!unfit->only_this_case || ++declined_runs_ > 16 + runs / 8) {
      leave_tier(tier, unfit->reason);
    }
    return run_fresh(request);
  }
  auto& quick = std::get<Outcome>(result);
  if (!quick.succeeded() || !is_spot_check_due(request, quick)) {
    return std::move(quick);
  }
  const Stopwatch clock;
  Outcome fresh = run_fresh(request);
  spot_check_credit_seconds_ -= clock.seconds();
  if (fresh.ending != Ending::out_of_time && (!fresh.succeeded() || fresh.output != quick.output)) {
    leave_tier(tier, "a fresh process gave another result");
  }
  return fresh;
}

void Program::distrust_runner(std::string_view reason) {
  if (has_fast_runner()) {
    leave_tier(tier_, reason);
  }
}

std::string_view Program::runner_name() const {
  const std::size_t tier = tier_;
  return tier < hosts_.size() ? std::string_view(executable_.hosts[tier].runner) : "process";
}

int Program::cases_per_second() const {
  const std::size_t tier = tier_;
  return tier < hosts_.size() ? executable_.hosts[tier].cases_per_second
                              : executable_.fresh_cases_per_second;
}

Outcome Program::run_fresh(const Request& request) {
  Command command = executable_.command;
  if (!request.seed.empty()) {
    command.words.push_back(request.seed);
  }
  return keepers_.with_item(std::make_unique<Keeper>, [&](Keeper& keeper) {
    keeper.furnish(request.files);
    return run_process(keeper, command, request.input, executable_.allowance);
  });
}

// Checked are the first pass, each pass on a much larger input than any before, each that a cold
// start could push over the time limit, and beyond those as many as the share of time allows.
bool Program::is_spot_check_due(const Request& request, const Outcome& quick) {
  if (!spot_checks_) {
    return false;
  }
  if (request.input.size() >= next_checked_size_) {
    next_checked_size_ = 8 * request.input.size() + 1;
    return true;
  }
  return (spot_check_credit_seconds_ += spot_check_share * quick.seconds) > 0 ||
         quick.seconds > executable_.allowance.limits.seconds / 2;
}

void Program::leave_tier(std::size_t tier, std::string_view reason) {
  if (tier < hosts_.size() && tier_.compare_exchange_strong(tier, tier + 1)) {
    hosts_[tier].clear();
    next_checked_size_ = 0;
    notice(fmt::format("{}: {}, so it goes on with the slower {} runner", executable_.name, reason,
                       runner_name()));
  }
}

}  // namespace refute
