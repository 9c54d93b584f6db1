#pragma once

#include "engine/pipeline.h"

namespace refute {

// As Pipeline::run(), but once the source's first cases have passed, the problem's largest inputs
// take turns with them.
SearchPlan run_with_large_inputs(Pipeline& pipeline, CaseSource& source, const SearchPlan& plan,
                                 Observer& observer);

}  // namespace refute
