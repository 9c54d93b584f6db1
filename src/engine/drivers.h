#pragma once

// What `judge`, `slowest`, `fuzz` and `replay` do with a pipeline. Each has a source file here.

#include <string>

#include "engine/pipeline.h"
#include "engine/saved.h"

namespace refute {

// Gives the program a verdict on every case of the set. Only the first failure is shrunk.
void judge_program(Pipeline& pipeline, const TestSet& set);

// Runs each of the package's submissions on its test set, in fresh processes and one at a time,
// until its verdict is known. `flags` are the user's, for all of them.
Summary judge_submissions(const Problem& problem, const ProgramSetup& flags, Observer& observer);

// Finds the slowest input, saves it, and says in the summary why it is slow. One that
// passes a limit or crashes the program becomes a failure.
void find_slowest(Pipeline& pipeline, const SearchPlan& plan);

struct FuzzPlan {
  SearchPlan search;
  fs::path corpus;          // Kept between runs.
  bool seeded = true;       // Starts from many generated cases, and not from one tiny one.
  bool repeatable = false;  // The same seed has to give the same run.

  std::uint64_t seed() const { return search.campaign_seed.value_or(0); }
};

// A search that coverage guides: of the user's program, or else of the built-in solution or
// mistake.
Summary fuzz_problem(const Problem& problem, const ProgramSetup& setup, const FuzzPlan& plan,
                     PipelineOptions options, Observer& observer);

// Runs one case, and inspects it if it passes, since it may have failed only that way.
void run_and_inspect(Pipeline& pipeline, TestCase test,
                     const std::optional<std::string>& seed = {});

// Reports the saved failure again if its shrunk input still fails. Otherwise its original input
// goes through the pipeline, since a fix may cure the small case only.
void replay_saved(Pipeline& pipeline, SavedFailure saved, const std::string& replay_command);

}  // namespace refute
