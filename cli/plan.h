#pragma once

#include <cstdint>
#include <vector>

#include "cli/match.h"
#include "harness/search/campaign.h"

namespace refute::cli {

// The one that was given, or a new one. Shards must agree, so theirs is 0 by default.
std::uint64_t campaign_seed(const Arguments& arguments);

// One problem's part of a command that runs `problem_count` of them: they share the time.
CampaignPlan campaign_plan(const Arguments& arguments, std::size_t problem_count);

// The named problem, or all the built-in ones.
std::vector<Setups> problems_to_run(const Arguments& arguments);

}  // namespace refute::cli
