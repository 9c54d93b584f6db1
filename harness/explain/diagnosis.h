#pragma once

#include <optional>

#include "core/finding.h"
#include "harness/explain/probe.h"

namespace refute {

// The one planted mistake whose output is the subject's on every input tried, if the evidence is
// enough. A wrong name costs the user more than none.
std::optional<Diagnosis> diagnose(Probe& probe, const Finding& finding);

}  // namespace refute
