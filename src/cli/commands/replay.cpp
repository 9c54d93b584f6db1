#include "engine/replay.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/plan.h"
#include "cli/reporting.h"
#include "cli/setups.h"
#include "problems/seeds.h"

namespace refute::cli {
namespace {

Summary replay_folder(const Arguments& arguments, Reporter& reporter) {
  const SavedFailure saved = load_failure(arguments.target);
  const Setup setup = setup_over(saved.setup, arguments);
  const Problem problem = load_saved_problem(setup, saved.problem_id);
  Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
  replay_saved(pipeline, saved, command_line(arguments.typed));
  return pipeline.finish();
}

Summary replay_seed(const Arguments& arguments, Reporter& reporter) {
  const std::string seed = whole_seed(arguments);
  const std::optional<SeedCase> seeded = case_of_seed(seed);
  if (!seeded) {
    throw UsageError(
        fmt::format("'{}' is neither a saved folder nor a seed such as 16919.small.v1.42",
                    excerpt(arguments.target, 200)));
  }
  const Setup setup = setup_over({seeded->problem}, arguments);
  const Problem problem = load_problem(setup);
  Pipeline pipeline(problem, setup.program, pipeline_options(arguments), reporter);
  run_and_inspect(pipeline, {.input = seeded->input, .answer_is_optional = seeded->is_from_format},
                  seed);
  return pipeline.finish();
}

// With no SEED or DIR, the first word is the program, if there is one.
Arguments with_latest_failure(Arguments arguments) {
  std::error_code too_long;
  if (fs::is_regular_file(arguments.target, too_long) && arguments.program.path.empty()) {
    arguments.program.path = std::exchange(arguments.target, "");
  }
  if (arguments.target.empty()) {
    const std::vector<fs::path> folders = saved_folders(arguments.out);
    if (folders.empty()) {
      throw UsageError(fmt::format(
          "no failure is saved in {}; name a seed or a folder, or give --out", arguments.out));
    }
    arguments.target = folders.front();
    arguments.typed.insert(arguments.typed.begin() + 1, arguments.target);
    notice("replaying the latest failure, " + arguments.target);
  }
  return arguments;
}

}  // namespace

ExitCode replay(const Arguments& arguments) {
  const Arguments complete = with_latest_failure(arguments);
  return with_reporter(complete, [&](Reporter& reporter) {
    reporter.conclude(fs::is_directory(complete.target) ? replay_folder(complete, reporter)
                                                        : replay_seed(complete, reporter));
  });
}

}  // namespace refute::cli
