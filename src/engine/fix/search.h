#pragma once

// Looks for an edit that makes a failing program pass.

#include "engine/pipeline.h"

namespace refute::fix {

struct FixPlan {
  double seconds = 20;  // No new edit is tried after that.
  std::uint64_t seed = 0;
  int jobs = 1;
};

// The pipeline has found the failure. Ctrl-C only ends the search. Throws MissingTool.
Repair find_repair(Pipeline& pipeline, const Failure& failure, const FixPlan& plan);

// Adds the steps to a repair, if the input is tiny. That takes one more build.
void add_steps(Pipeline& pipeline, const Failure& failure, Repair& repair);

}  // namespace refute::fix
