#pragma once

// An edited program is tested as `refute stress` would test it, in the judge's own build.

#include <deque>
#include <optional>
#include <string>

#include "engine/pipeline.h"

namespace refute::fix {

struct Verification {
  std::optional<TestsPassed> tests;  // Nothing if it has failed.
  std::optional<Run> breaking_run;   // If that was on a new input.
};

// The request has the edited source. First on the stored cases in fresh processes, and then by a
// new search of that plan. The tester has the unedited program, which fails the first case. Throws
// JuryError.
Verification verify(const Tester& original, const ProgramSetup& setup, BuildRequest request,
                    const std::deque<Run>& stored, const SearchPlan& plan);

}  // namespace refute::fix
