#include "engine/checks/self_checker.h"

#include <algorithm>

namespace refute {

bool SelfChecker::Entry::is_trusted() const {
  constexpr int max_doubts = 3;
  return check && doubts < max_doubts;
}

void SelfChecker::Entry::examine(Run& run, RunMode mode, const checks::Rerun& rerun) {
  if (is_trusted() && !run.failed()) {
    has_run.store(true, std::memory_order_relaxed);
    check->examine(run, mode, rerun);
  }
}

SelfChecker::SelfChecker(const Problem& problem, Program& program)
    : problem_(problem),
      program_(program),
      builds_{Breach::Kind::uninitialised, checks::builds_check(problem, program.inspector())} {}

void SelfChecker::examine(Run& run, RunMode mode, const checks::Rerun& rerun) {
  if (run.self_checks != SelfChecks::none && !run.compared) {
    // A breach takes dozens of further runs to confirm.
    constexpr double slowest_seconds = 0.5;
    checks::Rerun chosen = rerun ? rerun : rerun_in(mode);
    if (run.seconds > slowest_seconds) {
      chosen = [](const SharedText& /*input*/) { return std::nullopt; };
    }
    for (Entry& entry : output_checks()) {
      entry.examine(run, mode, chosen);
    }
  }
  if (run.self_checks == SelfChecks::all) {
    builds_.examine(run, mode, rerun);
  }
}

void SelfChecker::doubt(const Breach& breach) {
  ++(breach.needs_builds() ? builds_
                           : *std::ranges::find(output_checks(), breach.kind, &Entry::kind))
        .doubts;
}

bool SelfChecker::has_checks_of_outputs() {
  return std::ranges::any_of(output_checks(), &Entry::is_trusted);
}

bool SelfChecker::can_find(std::string_view breach_id) {
  const auto entry = std::ranges::find(output_checks(), breach_id,
                                       [](const Entry& one) { return Breach{one.kind}.id(); });
  return entry == output_checks().end() || entry->is_trusted();
}

Words SelfChecker::claims() const {
  Words claims;
  const auto add = [&](const Entry& entry) {
    claims = claims + (entry.is_trusted() && entry.has_run ? entry.check->claims() : Words{});
  };
  std::ranges::for_each(output_checks_, add);
  add(builds_);
  return claims;
}

std::deque<SelfChecker::Entry>& SelfChecker::output_checks() {
  std::call_once(has_output_checks_, [&] {
    const checks::Outputs& outputs = outputs_.emplace(problem_, rerun_in(RunMode::fast));
    const auto add = [&](Breach::Kind kind, std::unique_ptr<checks::Check> check) {
      Entry& entry = output_checks_.emplace_back();
      entry.kind = kind;
      entry.check = std::move(check);
    };
    add(Breach::Kind::leak, checks::leak_check(problem_, outputs));
    add(Breach::Kind::statement, checks::statement_check(problem_, outputs));
    add(Breach::Kind::symmetry, checks::symmetry_check(problem_));
  });
  return output_checks_;
}

checks::Rerun SelfChecker::rerun_in(RunMode mode) const {
  return [this, mode](const SharedText& input) {
    Run run{.input = input};
    program_.run(run, mode);
    // A time-out may count as no failure, and it leaves no output either.
    return run.failed() || !run.compared ? std::nullopt : std::optional(std::move(run.actual));
  };
}

}  // namespace refute
