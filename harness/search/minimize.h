#pragma once

#include "core/finding.h"
#include "harness/search/campaign.h"

namespace refute {

// Fills in a finding's original and shrunk trials and its seed. Both trials are confirmed in fresh
// processes. Out of time, or on Ctrl-C, it gives what it has confirmed so far.
//
// Any crash counts as the same failure, unless `same_site` asks for the same message and line. Only
// fresh processes tell those, so it is slower.
Finding minimize(const Examiner& examiner, Hit hit, double budget_seconds, bool same_site = false);

}  // namespace refute
