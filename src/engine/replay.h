#pragma once

#include <string>

#include "engine/pipeline.h"
#include "engine/saved.h"

namespace refute {

// Runs one case in fresh processes.
void run_one_case(Pipeline& pipeline, const TestCase& test, std::optional<std::string> seed = {});

// The same, and if it passes it is inspected, since it may have failed only that way.
void run_and_inspect(Pipeline& pipeline, TestCase test,
                     const std::optional<std::string>& seed = {});

// Reports the saved failure again if its shrunk input still fails. Otherwise its original input
// goes through the pipeline, since a fix may cure the small case only.
void replay_saved(Pipeline& pipeline, SavedFailure saved, const std::string& replay_command);

}  // namespace refute
