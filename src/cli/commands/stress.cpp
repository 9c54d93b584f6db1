#include "base/interrupt.h"
#include "cli/advice.h"
#include "cli/commands/commands.h"
#include "cli/plan.h"
#include "cli/reporting.h"
#include "engine/turns.h"
#include "report/console.h"

namespace refute::cli {
namespace {

Summary stress_one(const Setup& setup, const SearchPlan& plan, const Arguments& arguments,
                   Reporter& reporter) {
  const Problem problem = load_problem(setup);
  const auto cases = problem.inputs->generate(*plan.campaign_seed, arguments.profile);
  if (!problem.oracle.can_judge() && !setup.program.path.empty()) {
    advise_on_reference(arguments, setup);
  }
  PipelineOptions options = pipeline_options(arguments);
  options.program.has_spare_core = plan.jobs > 1;

  Pipeline pipeline(problem, setup.program, options, reporter);
  // Only the first shard tries the saved inputs, and not when it resumes.
  if (!arguments.skip_saved && plan.shard.number == 1 && plan.first_index == 0) {
    pipeline.run_saved_inputs();
  }
  const SearchPlan rest = arguments.skip_large || !arguments.profile.empty()
                              ? pipeline.run(*cases, plan)
                              : run_with_large_inputs(pipeline, *cases, plan, reporter);

  Summary summary = pipeline.finish();
  summary.shard = arguments.shard;
  summary.resume_command = summary.interrupted ? resume_command(arguments, setup, rest) : "";
  return summary;
}

}  // namespace

ExitCode stress(const Arguments& arguments) {
  const std::vector<Setup> setups = problems_to_run(arguments);
  const SearchPlan plan = search_plan(arguments, setups.size());
  return with_reporter(arguments, [&](Reporter& reporter) {
    for (const Setup& setup : setups) {
      if (interrupted()) {
        tell(resume_command(arguments, setup, plan));
      } else {
        reporter.conclude(stress_one(setup, plan, arguments, reporter));
      }
    }
  });
}

}  // namespace refute::cli
