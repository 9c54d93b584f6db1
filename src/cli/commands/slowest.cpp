#include "engine/slowest/slowest.h"

#include "base/errors.h"
#include "cli/commands/commands.h"
#include "cli/plan.h"
#include "cli/reporting.h"
#include "cli/setups.h"

namespace refute::cli {

ExitCode slowest(const Arguments& arguments) {
  const Setup setup = setup_from(arguments);
  if (!setup.problem.names_problem() || setup.program.path.empty()) {
    throw UsageError(
        "slowest needs a program and its inputs, as in: refute slowest my.cpp --format 'n; a[n]; 1 "
        "<= n, a <= 2e5'");
  }
  if (setup.program.sanitize) {
    throw UsageError("slowest times the judge's build; --sanitize is for stress");
  }
  return with_reporter(arguments, [&](Reporter& reporter) {
    const Problem problem = load_problem(setup);
    if (problem.oracle.interactor) {
      throw UsageError("slowest does not work on an interactive problem");
    }
    Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
    find_slowest(pipeline, search_plan(arguments, 1), arguments.out, reporter);
    reporter.conclude(pipeline.finish());
  });
}

}  // namespace refute::cli
