#pragma once

#include "cli/commands.h"
#include "engine/pipeline.h"
#include "report/reporter.h"

namespace refute::cli {

// What `fix` does once the pipeline has a failure: looks for an edit, shows it, saves it with the
// failure and, if asked to, applies it. Throws UsageError.
void fix_first_failure(Pipeline& pipeline, const SearchPlan& plan, const Arguments& arguments,
                       Reporter& reporter);

}  // namespace refute::cli
