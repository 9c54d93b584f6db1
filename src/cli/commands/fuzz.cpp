#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "cli/commands/commands.h"
#include "cli/plan.h"
#include "cli/reporting.h"
#include "engine/fuzz/builtin_target.h"
#include "engine/fuzz/guided_source.h"
#include "format/specimens.h"
#include "input/board/board_inputs.h"

namespace refute::cli {
namespace {

FuzzPlan fuzz_plan(const Arguments& arguments, std::string_view corpus, const SearchPlan& extent) {
  return {fs::path(arguments.out) / "corpus" / corpus, *extent.campaign_seed, !arguments.unseeded,
          arguments.seed && arguments.cases};
}

Summary fuzz_program(const Problem& problem, const ProgramSetup& program, const SearchPlan& extent,
                     const Arguments& arguments, Reporter& reporter) {
  if (program.sanitize || !program.options.fast_runners) {
    throw UsageError("fuzz needs its own build and runner; --sanitize and --runner are for stress");
  }
  if (!problem.inputs.can_validate()) {
    throw UsageError(
        "fuzz edits inputs, so it needs --format or --validator; without them, use stress");
  }
  const SharedCoverage coverage;
  PipelineOptions options = pipeline_options(arguments);
  options.program.coverage_descriptor = coverage.descriptor();
  Pipeline pipeline(problem, program, options, reporter);

  const std::string corpus = problem.id + "-" + fs::path(program.path).stem().string();
  GuidedSource cases(problem.inputs, fuzz_plan(arguments, corpus, extent), coverage);
  pipeline.run(cases, extent);

  reporter.on_step("counting the lines that were reached");
  pipeline.summary().unreached_lines =
      cases.unreached_lines(pipeline.tester().program, pipeline.summary().failures);
  return pipeline.finish();
}

// "parsers" holds the built-in problems' readers, and "formats" the format language.
void fuzz_reader(const std::string& target, const FuzzPlan& plan, const SearchPlan& extent,
                 Reporter& reporter) {
  std::vector<SharedText> seeds;
  if (target == "formats") {
    std::ranges::transform(format::specimens, std::back_inserter(seeds),
                           [](auto source) { return std::string(source); });
  } else {
    std::ranges::transform(
        catalog(), std::back_inserter(seeds), [&](const BuiltinProblem& builtin) {
          return board_inputs(builtin).generator->generate_one(plan.seed, "tiny").input;
        });
  }
  reporter.on_step(fmt::format("the {}: fuzzing", target));
  const TargetResult result = run_target(target, seeds, "", plan, extent);
  if (result.crash) {
    throw JuryError("one of refute's own parsers failed:\n" + result.log, *result.crash);
  }
  reporter.say(fmt::format("The {}: no failure in {} in {:.2f} s\n", target,
                           counted(result.cases, "case"), result.seconds));
}

}  // namespace

ExitCode fuzz(const Arguments& arguments) {
  Words readers{"parsers", "formats"};
  const bool names_reader = std::ranges::count(readers, arguments.target) > 0;
  if (names_reader) {
    readers = {arguments.target};
  } else if (!arguments.target.empty() || !arguments.program.mistake.empty()) {
    readers.clear();
  }
  const std::vector<Setup> setups =
      names_reader ? std::vector<Setup>{} : problems_to_run(arguments);
  const SearchPlan extent = search_plan(arguments, setups.size() + readers.size());
  return with_reporter(arguments, [&](Reporter& reporter) {
    for (const Setup& setup : setups) {
      const Problem problem = load_problem(setup);
      reporter.conclude(setup.program.path.empty()
                            ? fuzz_builtin_code(problem, setup.program,
                                                fuzz_plan(arguments, problem.id, extent), extent,
                                                pipeline_options(arguments), reporter)
                            : fuzz_program(problem, setup.program, extent, arguments, reporter));
    }
    for (const std::string& reader : readers) {
      fuzz_reader(reader, fuzz_plan(arguments, reader, extent), extent, reporter);
    }
  });
}

}  // namespace refute::cli
