#include "base/interrupt.h"
#include "cli/commands/commands.h"
#include "cli/gaps.h"
#include "cli/plan.h"
#include "cli/reporting.h"
#include "report/console.h"

namespace refute::cli {
namespace {

Summary stress_one(const Setup& setup, const SearchPlan& plan, const Arguments& arguments,
                   Reporter& reporter) {
  const Problem problem = load_problem(setup);
  const auto cases = problem.inputs.generator->generate(*plan.campaign_seed, arguments.profile);
  PipelineOptions options = pipeline_options(arguments);
  options.program.has_spare_core = plan.jobs > 1;

  Pipeline pipeline(problem, setup.program, options, reporter);
  const SearchPlan rest = pipeline.run_campaign(*cases, plan);

  Summary summary = pipeline.finish();
  if (summary.failures.empty()) {
    add_gaps(summary, problem, setup, arguments);
  }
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
