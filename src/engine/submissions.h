#pragma once

#include "engine/observer.h"

namespace refute {

// Runs each of the package's submissions on its test set, in fresh processes and one at a time,
// until its verdict is known. `flags` are the user's, for all of them.
Summary judge_submissions(const Problem& problem, const ProgramSetup& flags, Observer& observer);

}  // namespace refute
