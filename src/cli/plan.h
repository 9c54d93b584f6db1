#pragma once

// From the flags to what the pipeline takes.

#include <cstdint>
#include <string>
#include <vector>

#include "cli/arguments.h"
#include "engine/pipeline.h"

namespace refute::cli {

// The one that was given, or a new one. Shards must agree, so theirs is 0 by default.
std::uint64_t campaign_seed(const Arguments& arguments);

// The plan for each of a command's `problem_count` problems. The time is split evenly among them.
SearchPlan search_plan(const Arguments& arguments, std::size_t problem_count);

PipelineOptions pipeline_options(const Arguments& arguments);

// The named problem, or all the built-in ones.
std::vector<Setup> problems_to_run(const Arguments& arguments);

// What was typed, with these flags and their values in place of any of the same names.
Words with_flags(const Words& typed, const Words& flags);

// What was typed, with the flags that say where to start and when to stop taken from `rest`.
std::string resume_command(const Arguments& arguments, const Setup& setup, const SearchPlan& rest);

}  // namespace refute::cli
