#pragma once

// A failure on a large input can be a false one in two ways that a small one cannot. Both are
// settled by the same style of input at growing sizes, as far as the reference follows.

#include "engine/failure.h"
#include "engine/tester.h"

namespace refute {

// For a wrong answer: why the reference's answer should not be believed, if there is a reason. A
// brute force may overrun its own arrays, or shift its bit mask out, and answer at once.
std::optional<std::string> doubt_about_answer(const Tester& tester, const Failure& failure);

// For a number that wraps: whether it does so too on an input whose answer is known and right.
bool wraps_harmlessly(const Tester& tester, const Failure& failure);

}  // namespace refute
