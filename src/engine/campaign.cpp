// The order of a campaign's cases, and how its time is shared.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/errors.h"
#include "base/notice.h"
#include "engine/pipeline.h"
#include "engine/saved.h"
#include "runner/inspector.h"

namespace refute {
namespace {

// The inputs of a saved failure that are worth trying again, with their seeds. Counts the illegal
// ones.
std::vector<OneCase> saved_cases(const fs::path& folder, const Problem& problem,
                                 std::unordered_set<std::uint64_t>& seen, std::uint64_t& rejected) {
  const Inputs& inputs = problem.inputs;
  SavedFailure saved;
  try {
    saved = load_failure(folder);
  } catch (const UsageError& error) {
    notice(fmt::format("skipping a saved failure: {}", error.what()));
    return {};
  }
  if (saved.unchecked_original) {
    return {};
  }
  // A generator can change through a file that it imports, which the problem's id does not cover.
  if (!inputs.can_validate() && saved.seed && !inputs.generator->is_current(*saved.seed)) {
    ++rejected;
    notice(fmt::format("skipping {}: the generator no longer prints that input", folder.string()));
    return {};
  }
  std::vector<OneCase> cases;
  const auto add = [&](const TestCase& test, const std::optional<std::string>& seed) {
    if (!seen.insert(hash_text(test.input)).second) {
      return;
    }
    if (const auto flaw = inputs.validator->flaw_in(test.input, RunMode::fresh)) {
      ++rejected;
      notice(fmt::format("skipping an input in {}: {}", folder.string(), *flaw));
    } else {
      cases.emplace_back(for_todays_oracle(test, problem.oracle), seed);
    }
  };
  add(saved.original, saved.seed);  // First, since a seed stands for it.
  if (saved.validated) {
    add(saved.shrunk, std::nullopt);
  }
  return cases;
}

// Enough for every theme of a format, and as many sizes between.
constexpr std::uint64_t opening_large_inputs = 48;

SearchPlan large_plan(const SearchPlan& plan) {
  constexpr std::uint64_t cases_for_each = 25;
  SearchPlan large{.jobs = plan.jobs,
                   .shard = plan.shard,
                   .mode = RunMode::fresh,
                   .inspects = true,
                   .self_checks = SelfChecks::all};
  if (plan.end_index != large.end_index) {
    large.end_index = std::min(opening_large_inputs, plan.end_index / cases_for_each);
  }
  return large;
}

}  // namespace

SearchPlan Pipeline::run_campaign(CaseSource& source, SearchPlan plan) {
  plan.self_checks = SelfChecks::without_builds;
  Search small(source, tester_, plan);
  search_and_report(small, {.end_index = source.fixed_count()});
  // Only the first shard tries the saved inputs, and not when it resumes.
  if (options_.tries_saved && plan.shard.number == 1 && plan.first_index == 0 && goes_on()) {
    run_saved_inputs();
  }
  const std::vector<Problem> loosened =
      problem_.loosened && options_.tries_large ? problem_.loosened() : std::vector<Problem>{};
  search_small_and_large(small, (loosened.empty() ? 1 : 0.7) * plan.seconds);
  add_observations(small);
  add_cases(small);
  summary_.campaign.listed_every_input = small.has_listed_every_input();

  if (const std::optional<Failure> overrun = std::exchange(held_overrun_, {});
      overrun && summary_.failures.empty()) {
    shrink_and_report(tester_, *overrun);
  }
  require_answers(source, small);
  for (auto problem = loosened.begin(); problem != loosened.end() && goes_on(); ++problem) {
    SearchPlan share = plan;
    share.self_checks = SelfChecks::none;
    share.seconds = small.rest_of_plan().seconds / static_cast<double>(loosened.end() - problem);
    search_outside_draft(*problem, share);
  }
  return small.rest_of_plan();
}

// References that give no answer, or never the same one, would pass every program.
void Pipeline::require_answers(CaseSource& source, const Search& small) {
  if (!problem_.oracle.reference || !goes_on()) {
    return;
  }
  const bool has_compared_none = small.cases() > source.fixed_count() &&
                                 small.uncompared_cases() >= small.cases() - source.fixed_count();
  const auto disagreement =
      std::ranges::find(summary_.warnings, Warning::Kind::references_disagree, &Warning::kind);
  if (disagreement != summary_.warnings.end()) {
    problem_.check_reference();  // A sample may show which is wrong.
    if (has_compared_none) {
      throw JuryError("the references agree on no input: " + disagreement->text, "");
    }
  } else if (has_compared_none) {
    problem_.oracle.answer(source.case_at(0).value().input, RunMode::fresh);
  }
}

void Pipeline::run_saved_inputs() {
  constexpr std::size_t max_folders = 100;
  const std::vector<fs::path> folders = saved_folders(options_.out, problem_.id);
  std::unordered_set<std::uint64_t> seen;
  for (std::size_t at = 0; at < std::min(folders.size(), max_folders) && goes_on(); ++at) {
    for (OneCase& saved : saved_cases(folders[at], problem_, seen, summary_.campaign.rejected)) {
      run(saved, {});
    }
  }
  if (summary_.failures.empty() || options_.keep_going) {
    // Nothing else has been counted yet.
    summary_.campaign.saved_cases = std::exchange(summary_.cases, 0);
    summary_.uncompared_cases = 0;
  } else {
    notice(fmt::format("that input was saved in {} by an earlier run; --no-saved skips those",
                       options_.out.string()));
  }
}

void Pipeline::search_small_and_large(Search& small, double until_seconds) {
  const SearchPlan& plan = small.plan();
  Inspector* const inspector = program_->inspector();
  const std::uint64_t seed = plan.campaign_seed.value_or(0);
  std::unique_ptr<CaseSource> large_cases;
  if (options_.tries_large && problem_.inputs.scaler) {
    large_cases = problem_.inputs.scaler->cases_of_every_size(seed);
  } else if (options_.tries_large && inspector != nullptr) {
    // A generator's cases are run anyway, so only sanitizers could see more in them.
    large_cases = problem_.inputs.generator->cases_at_limits(seed, any_size);
  }
  if (!large_cases) {
    search_and_report(small, {until_seconds - small.elapsed_seconds()});
    return;
  }
  // Most failures come in the first second or the first hundred cases, and nothing holds those up.
  search_and_report(small,
                    {std::isinf(until_seconds) ? until_seconds : std::min(1.0, until_seconds / 5)});
  search_and_report(small, {until_seconds / 2 - small.elapsed_seconds(), plan.first_index + 100});
  if (inspector != nullptr) {
    inspector->wait_at_most(std::clamp(3 * plan.seconds, 20.0, 120.0));
  }
  holds_overruns_ = problem_.oracle.can_judge() && !options_.keep_going;
  Search large(*large_cases, tester_, large_plan(plan));
  if (inspector != nullptr && !problem_.inputs.guesses_legality() && large.plan().end_index > 0) {
    search_in_other_builds(plan, until_seconds - small.elapsed_seconds());
  }
  alternate(small, large, until_seconds);
  summary_.campaign.large = {
      large.cases(), large.cases() - large.uncompared_cases(),
      std::min(large.cases(), inspector != nullptr ? inspector->inspections() : 0),
      large.seconds()};
  add_observations(large);
}

// The first small cases once more. They count as no new ones.
void Pipeline::search_in_other_builds(SearchPlan plan, double seconds_left) {
  constexpr std::uint64_t max_cases = 10'000;
  plan.self_checks = SelfChecks::all;
  plan.end_index = std::min(plan.end_index, plan.first_index + max_cases);
  plan.seconds = seconds_left / (problem_.oracle.can_judge() ? 12 : 4);
  const auto cases = problem_.inputs.generator->campaign(plan.campaign_seed.value_or(0), "");
  Search search(*cases, tester_, plan);
  search_and_report(search, {});
  add_observations(search);
}

// Whichever search is behind its share of the time goes next. So neither a slow program nor a slow
// reference starves the small cases or the large ones.
void Pipeline::alternate(Search& small, Search& large, double until_seconds) {
  constexpr double turn_seconds = 0.4;
  // Otherwise small inputs can only show crashes.
  const bool sees_wrong_answers =
      problem_.oracle.can_judge() || tester_.triage.self_checker().has_checks_of_outputs();
  for (double large_lead_seconds = 0; goes_on() && small.elapsed_seconds() < until_seconds;) {
    const bool is_opening = large.rest_of_plan().first_index < opening_large_inputs;
    const bool wants_large = !large.has_ended() && (is_opening || !small.has_ended());
    if (small.has_ended() && !wants_large) {
      break;
    }
    const double usual_share = is_opening ? 2 : 0.4;
    const double large_share = sees_wrong_answers ? usual_share : 8;
    const bool is_large = wants_large && (large_lead_seconds <= 0 || small.has_ended());
    const double start = small.elapsed_seconds();
    search_and_report(is_large ? large : small,
                      {std::min(turn_seconds, until_seconds - start),
                       is_large && is_opening ? opening_large_inputs : Turn{}.end_index});
    large_lead_seconds += (small.elapsed_seconds() - start) * (is_large ? 1 / large_share : -1);
  }
}

// These inputs may be illegal, so only a wrong answer counts here, and only if
// the reference has answered every case.
void Pipeline::search_outside_draft(const Problem& loosened, const SearchPlan& plan) {
  const Tester tester(loosened, *program_);
  const auto cases = loosened.inputs.generator->campaign(plan.campaign_seed.value_or(0), "");
  Search search(*cases, tester, plan);
  const std::optional<Failure> found = search_with_progress(search);
  summary_.seconds += search.seconds();
  if (found && found->original.verdict == Verdict::wrong_answer && search.uncompared_cases() == 0) {
    shrink_and_report(tester, *found);
  }
}

}  // namespace refute
