#pragma once

#include <vector>

#include "cli/arguments.h"
#include "engine/summary.h"
#include "problems/problem.h"

namespace refute::cli {

// What a campaign that found nothing did not check, each with a command that would.
std::vector<Gap> gaps_of(const Summary& summary, const Problem& problem, const Setup& setup,
                         const Arguments& arguments);

}  // namespace refute::cli
