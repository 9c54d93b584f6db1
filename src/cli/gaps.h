#pragma once

#include <vector>

#include "cli/arguments.h"
#include "engine/summary.h"
#include "problems/problem.h"

namespace refute::cli {

// Adds what a campaign that found nothing did not check, each with a command that would.
void add_gaps(Summary& summary, const Problem& problem, const Setup& setup,
              const Arguments& arguments);

}  // namespace refute::cli
