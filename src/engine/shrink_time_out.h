#pragma once

#include "engine/shrink.h"

namespace refute {

// Shrinks a time-out in about one and a half times the limit. Candidates get a small part of the
// limit, so they only suggest a result; a run with the whole limit then confirms it.
void shrink_time_out(const Tester& tester, Failure& failure, const ShrinkPlan& plan);

// For a time-out that was timed only once, on which a busy machine may be to blame. False if it
// keeps the limit this time. A near miss gets its time in the detail.
bool times_out_again(const Tester& tester, Failure& failure);

}  // namespace refute
