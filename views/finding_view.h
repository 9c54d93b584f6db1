#pragma once

#include <string>

#include "core/finding.h"
#include "core/trace.h"
#include "views/style.h"

namespace refute {

// A counterexample for a terminal or a log, in a screen or two however large it is. The trace is
// the reference's on the shrunk input, or null.
std::string render_finding(const Finding& finding, const Trace* trace, const Style& style);

// Only the input, the outputs and what a failed run wrote to standard error.
std::string render_trial(const Trial& trial, const Style& style);

}  // namespace refute
