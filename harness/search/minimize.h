#pragma once

#include "core/finding.h"
#include "harness/search/campaign.h"

namespace refute {

// Fills in a finding's original and shrunk trials and its seed. Both trials are confirmed in fresh
// processes. Out of time, or on Ctrl-C, it gives what it has confirmed so far.
Finding minimize(const Examiner& examiner, Hit hit, double budget_seconds);

}  // namespace refute
