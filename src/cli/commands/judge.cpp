#include <fmt/format.h>

#include "base/errors.h"
#include "cli/commands/commands.h"
#include "cli/plan.h"
#include "cli/reporting.h"
#include "cli/setups.h"
#include "engine/judged_source.h"
#include "engine/submissions.h"

namespace refute::cli {

ExitCode judge(const Arguments& arguments) {
  return with_reporter(arguments, [&](Reporter& reporter) {
    const Setup setup = setup_from(arguments, Wanted::samples);
    if (!setup.problem.names_problem()) {
      throw UsageError("judge needs a PROGRAM with samples beside it, or a PROBLEM");
    }
    if (!setup.problem.directory.empty() && setup.program.path.empty()) {
      const Problem package = load_package(setup.problem, setup.program);
      reporter.conclude(judge_submissions(package, setup.program, reporter));
      return;
    }
    const Problem problem = load_problem(setup);
    JudgedSource cases(problem.inputs.generator->test_set(), reporter);

    Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
    if (cases.version()) {
      reporter.say(fmt::format("{}, test set {}\n", problem.title, *cases.version()));
    }
    pipeline.run(cases, JudgedSource::plan);

    Summary summary = pipeline.finish();
    cases.add_verdicts_to(summary);
    reporter.conclude(std::move(summary));
  });
}

}  // namespace refute::cli
