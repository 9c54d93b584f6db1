#pragma once

#include <functional>
#include <optional>

#include "engine/failure.h"
#include "engine/same_bug.h"
#include "engine/tester.h"

namespace refute {

struct ShrinkPlan {
  double seconds = 5;
  // Without a validator, shrinking starts from the generator's smallest example that fails, which
  // may show another bug than the original. With this, it only does if the original does not
  // shrink.
  bool tries_original_first = false;
  // Failures not to shrink into. Without it, any with the same verdict counts. Only fresh processes
  // tell where a program crashes, so it makes shrinking a crash slower.
  std::function<bool(const Run&)> is_other_bug;
};

// The failure with its shrunk run, which is confirmed in fresh processes. Notes say what kept the
// input from getting smaller, and how sure it is to be legal. If a last run has cleared the
// program, the shrunk run is accepted, and has a warning. The reference is not examined on it.
Failure shrink(const Tester& tester, Failure failure, const ShrinkPlan& plan);

// In place of shrinking, with a note that says why.
Failure left_unshrunk(const Problem& problem, Failure failure, std::string_view why);

// As shrink(), but nothing if it turns out to be one of the known bugs.
std::optional<Failure> shrink_unless_known(const Tester& tester, const Failure& found,
                                           ShrinkPlan plan, const KnownBugs& known);

}  // namespace refute
