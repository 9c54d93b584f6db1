#include "engine/turns.h"

#include <algorithm>
#include <cmath>

#include "base/notice.h"
#include "engine/large_source.h"
#include "process/cores.h"
#include "runner/inspector.h"

namespace refute {
namespace {

// Enough for every theme of a format.
constexpr std::uint64_t opening_large_inputs = 32;
constexpr std::uint64_t cases_for_each_large_input = 25;

struct TurnSeconds {
  double first_small;
  double first_large;
  double small;
  double large;
};

// Without a reference, small inputs can only show crashes.
TurnSeconds turn_seconds(const Problem& problem, double all_seconds) {
  if (std::isinf(all_seconds)) {
    return {all_seconds, all_seconds, all_seconds, all_seconds};
  }
  return problem.oracle.can_judge()
             ? TurnSeconds{std::min(3.0, 0.3 * all_seconds), 0.65 * all_seconds, 3, 0.5}
             : TurnSeconds{0.1 * all_seconds, all_seconds, 0.3, 3};
}

SearchPlan large_plan(const SearchPlan& plan) {
  SearchPlan large{.seconds = plan.seconds, .shard = plan.shard, .mode = RunMode::fresh};
  if (plan.end_index != large.end_index) {
    large.end_index = std::min(opening_large_inputs, plan.end_index / cases_for_each_large_input);
  }
  return large;
}

// Large inputs are timed, so no compiler may run beside them. Gives the time that it waited.
double await_builds(Inspector& inspector, double max_seconds, Observer& observer) {
  constexpr double longest_build_seconds = 120;
  const Stopwatch clock;
  observer.on_step("compiling with sanitizers");
  inspector.start_building();
  if (!inspector.is_built_within(std::min(max_seconds, longest_build_seconds))) {
    inspector.give_up_building();
    notice("the builds with sanitizers take longer than --time, so large inputs may go without");
  }
  return clock.seconds();
}

}  // namespace

SearchPlan run_with_large_inputs(Pipeline& pipeline, CaseSource& source, const SearchPlan& plan,
                                 Observer& observer) {
  constexpr double undisturbed_seconds = 1;
  const Tester& tester = pipeline.tester();
  Inputs& inputs = *tester.problem.inputs;
  Inspector* const inspector = tester.program.inspector();
  std::unique_ptr<CaseSource> largest = inputs.largest(plan.campaign_seed.value_or(0), any_size);
  // A generator's cases are run anyway, so only sanitizers could see more in them.
  if (!largest || large_plan(plan).end_index == 0 ||
      (!inputs.knows_limits() && inspector == nullptr)) {
    return pipeline.run(source, plan);
  }
  LargeSource large_source(tester.problem, std::move(largest));
  Search small(source, tester, plan);
  Search large(large_source, tester, large_plan(plan));
  const TurnSeconds seconds = turn_seconds(tester.problem, plan.seconds);
  const auto large_turn = [&](const Turn& turn) {
    pipeline.take_turn(large, turn, [&] { large_source.stop_comparing(); });
  };

  // Most failures come in the first second, and no compiler should hold those up.
  pipeline.take_turn(small, {std::min(undisturbed_seconds, seconds.first_small)});
  if (inspector != nullptr && core_count() > 1 && pipeline.goes_on()) {
    inspector->start_building();
  }
  pipeline.take_turn(small, {seconds.first_small - undisturbed_seconds});
  bool inspects = false;
  if (inspector != nullptr && pipeline.goes_on() && !large.is_over()) {
    const double waited = await_builds(*inspector, 2 * plan.seconds, observer);
    small.allow_more(waited);
    large.allow_more(waited);
    inspects = pipeline.goes_on() && inspector->main_build().get() != nullptr;
  }
  large_turn({seconds.first_large, opening_large_inputs});
  while (pipeline.goes_on() && !small.is_over()) {
    pipeline.take_turn(small, {seconds.small});
    large_turn({seconds.large});
  }
  pipeline.count(small);
  Summary& summary = pipeline.summary();
  summary.large = {large.cases(), large.cases() - large.uncompared_cases(),
                   inspects ? large.cases() : 0, large.seconds()};
  summary.seconds += large.seconds();
  return small.rest_of_plan();
}

}  // namespace refute
