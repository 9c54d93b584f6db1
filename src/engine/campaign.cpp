// The order of a campaign's cases, and how its time is shared.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "base/errors.h"
#include "base/notice.h"
#include "engine/pipeline.h"
#include "engine/saved.h"
#include "input/variations.h"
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
constexpr std::uint64_t opening_large_inputs = InputScaler::cases_below_limits + 48;

SearchPlan large_plan(const SearchPlan& plan, bool has_sanitizers) {
  constexpr std::uint64_t cases_for_each = 25;
  SearchPlan large{.jobs = plan.jobs,
                   .shard = plan.shard,
                   .mode = RunMode::fresh,
                   .inspects = true,
                   .self_checks = SelfChecks::all};
  const bool counts_cases = plan.end_index != large.end_index;
  // Sanitizers would make the cheap inputs dear, and with --cases there is no time to run out of.
  if (has_sanitizers || counts_cases) {
    large.first_index = InputScaler::cases_below_limits;
  }
  if (counts_cases) {
    large.end_index =
        std::min(opening_large_inputs, large.first_index + plan.end_index / cases_for_each);
  }
  return large;
}

// The built-in problems have generators that were written for them.
std::vector<SharedText> inputs_to_vary(const Problem& problem, std::uint64_t seed) {
  constexpr std::size_t generated_count = 8;
  if (problem.setup.format.empty() || !problem.inputs.scaler) {
    return {};
  }
  std::vector<SharedText> inputs = problem.sample_inputs();
  for (std::size_t index = 0; index < generated_count; ++index) {
    inputs.push_back(problem.inputs.generator->generate_one(seed + index, "").input);
  }
  return inputs;
}

// Among the searches that have a share of the time and have not ended.
std::optional<std::size_t> furthest_behind(std::span<Search* const> searches,
                                           std::span<const double> shares,
                                           std::span<const double> weighted_seconds) {
  std::optional<std::size_t> next;
  for (std::size_t at = 0; at < searches.size(); ++at) {
    if (shares[at] > 0 && !searches[at]->has_ended() &&
        (!next || weighted_seconds[at] < weighted_seconds[*next])) {
      next = at;
    }
  }
  return next;
}

// For the cases that are not numbered, so that each shard and each resumed run draws its own.
std::uint64_t side_seed(const SearchPlan& plan) {
  return scramble(plan.campaign_seed.value_or(0)) + plan.first_index + plan.shard.number;
}

}  // namespace

SearchPlan Pipeline::run_campaign(CaseSource& source, SearchPlan plan) {
  plan.self_checks = SelfChecks::without_builds;
  Search small(source, tester_, plan);
  holds_back_ = problem_.oracle.can_judge() && !options_.keep_going;
  search_and_report(small, {.end_index = source.fixed_count()});
  // Only the first shard tries the saved inputs, and not when it resumes.
  if (options_.tries_saved && plan.shard.number == 1 && plan.first_index == 0 && goes_on()) {
    run_saved_inputs();
  }
  const auto problems_of = [&](const std::function<std::vector<Problem>()>& make) {
    return make && options_.tries_large && goes_on() ? make() : std::vector<Problem>{};
  };
  for (const Problem& tightened : problems_of(problem_.tightened)) {
    search_near_samples(tightened, small.rest_of_plan());
  }
  const std::vector<Problem> loosened = problems_of(problem_.loosened);
  search_in_turns(small, (loosened.empty() ? 1 : 0.7) * plan.seconds);
  add_observations(small);
  add_cases(small);
  summary_.campaign.listed_every_input = small.has_listed_every_input();

  if (const std::optional<Failure> held = std::exchange(held_, {});
      held && summary_.failures.empty()) {
    shrink_and_report(tester_, *held);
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

// A wrong answer tells more than undefined behaviour, and depends less on the machine than a
// time-out does. But a program that hangs from its first case on gives no answers to look at, and a
// sample is not displaced by a guess.
bool Pipeline::should_hold_back(const Failure& found, const Search& search) const {
  const Run& run = found.original;
  const bool is_large = search.plan().inspects;
  if (run.verdict == Verdict::time_limit) {
    return is_large || (!found.sample.empty() && search.cases() > 1 && !held_ &&
                        !problem_.inputs.guesses_legality());
  }
  return run.breach ? run.breach->needs_builds() && !run.line &&
                          search.plan().self_checks == SelfChecks::all
                    : is_large && run.fault && run.fault->is_overrun();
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

void Pipeline::search_in_turns(Search& small, double until_seconds) {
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
  Search large(*large_cases, tester_, large_plan(plan, inspector != nullptr));
  if (inspector != nullptr && !problem_.inputs.guesses_legality() && !large.has_ended()) {
    search_in_other_builds(plan, until_seconds - small.elapsed_seconds());
  }
  const bool varies = goes_on() && !small.has_ended();
  const std::unique_ptr<CaseSource> varied_cases =
      variations_of(varies ? inputs_to_vary(problem_, seed) : std::vector<SharedText>{},
                    problem_.inputs.editor, constants_in(program_->contents()), side_seed(plan));
  Search varied(*varied_cases, tester_, {.self_checks = plan.self_checks});
  alternate(small, varied, large, until_seconds);
  summary_.campaign.large = {
      large.cases(), large.cases() - large.uncompared_cases(),
      std::min(large.cases(), inspector != nullptr ? inspector->inspections() : 0),
      large.seconds()};
  add_observations(varied);
  add_observations(large);
}

// Of all guessed inputs, these are the likeliest to be legal.
void Pipeline::search_near_samples(const Problem& tightened, const SearchPlan& plan) {
  constexpr std::uint64_t max_cases = 1000;
  const auto cases =
      variations_of(tightened.sample_inputs(), tightened.inputs.editor, {}, side_seed(plan));
  const Tester tester(tightened, *program_);
  Search search(*cases, tester,
                {.end_index = std::min(max_cases, plan.end_index), .seconds = plan.seconds / 12});
  search_to_end(search);
}

// The first small cases once more. They count as no new ones.
void Pipeline::search_in_other_builds(SearchPlan plan, double seconds_left) {
  constexpr std::uint64_t max_cases = 10'000;
  plan.self_checks = SelfChecks::all;
  plan.end_index = std::min(plan.end_index, plan.first_index + max_cases);
  plan.seconds = seconds_left / (problem_.oracle.can_judge() ? 12 : 4);
  const auto cases = problem_.inputs.generator->campaign(plan.campaign_seed.value_or(0), "");
  Search search(*cases, tester_, plan);
  search_to_end(search);
}

// Whichever search is furthest behind its share of the time goes next. So neither a slow program
// nor a slow reference starves the small cases or the large ones.
void Pipeline::alternate(Search& small, Search& varied, Search& large, double until_seconds) {
  constexpr double turn_seconds = 0.3;
  constexpr std::uint64_t cases_after_time_out = 20'000;
  // Otherwise small inputs can only show crashes.
  const bool sees_wrong_answers =
      problem_.oracle.can_judge() || tester_.triage.self_checker().has_checks_of_outputs();
  const std::array searches{&varied, &large, &small};
  std::array<double, searches.size()> weighted_seconds{};
  while (goes_on() && small.elapsed_seconds() < until_seconds) {
    const bool is_too_slow = held_ && held_->original.verdict == Verdict::time_limit;
    const bool is_opening = large.rest_of_plan().first_index < opening_large_inputs;
    const bool wants_small =
        !small.has_ended() && !(is_too_slow && small.cases() > cases_after_time_out);
    const bool wants_large = !is_too_slow && (is_opening || wants_small);
    const bool wants_varied = !is_too_slow && wants_small;
    const double large_share = !sees_wrong_answers ? 12 : is_opening ? 2 : 0.6;
    const std::array shares{wants_varied ? 0.5 : 0, wants_large ? large_share : 0,
                            wants_small ? 1.0 : 0};
    const std::optional<std::size_t> next = furthest_behind(searches, shares, weighted_seconds);
    if (!next) {
      break;
    }
    const double start = small.elapsed_seconds();
    search_and_report(
        *searches[*next],
        {std::min(turn_seconds, until_seconds - start),
         searches[*next] == &large && is_opening ? opening_large_inputs : Turn{}.end_index});
    weighted_seconds[*next] += (small.elapsed_seconds() - start) / shares[*next];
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
