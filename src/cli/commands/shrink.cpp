#include "base/errors.h"
#include "cli/commands/commands.h"
#include "cli/input_file.h"
#include "cli/plan.h"
#include "cli/reporting.h"
#include "cli/setups.h"
#include "engine/replay.h"

namespace refute::cli {

ExitCode shrink(const Arguments& arguments) {
  const Setup setup = setup_from(arguments);
  if (!setup.problem.names_problem()) {
    throw UsageError("shrink needs a PROBLEM, --format, --ref, --checker or --interactor");
  }
  const Problem problem = load_problem(setup);
  const SharedText input =
      read_input(problem, arguments.file, &InputValidator::read_and_validate).input;
  return with_reporter(arguments, [&](Reporter& reporter) {
    if (const auto flaw = problem.inputs.validator->flaw_in(input, RunMode::fresh)) {
      throw UsageError("the input is not one that a judge could give: " + *flaw);
    }
    Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
    run_and_inspect(pipeline, {.input = input, .is_from_user = true});
    reporter.conclude(pipeline.finish());
  });
}

}  // namespace refute::cli
