#pragma once

#include "engine/pipeline.h"

namespace refute {

// Finds the slowest input, saves it under `out`, and says in the summary why it is slow. One that
// passes a limit or crashes the program becomes a failure.
void find_slowest(Pipeline& pipeline, const SearchPlan& plan, const fs::path& out,
                  Observer& observer);

}  // namespace refute
