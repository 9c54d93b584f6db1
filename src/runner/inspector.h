#pragma once

#include <functional>

#include "base/run.h"
#include "runner/side_build.h"

namespace refute {

// Runs a C or C++ program under sanitizers, to see what it gets away with in the judge's build.
// Only clang can tell that a value was narrowed, so that takes a second build.
class Inspector {
 public:
  // `is_current` says whether a new build would still be the same program.
  Inspector(const BuildRequest& request, std::function<bool()> is_current);

  // The sanitized build, which explains failures.
  SideBuild& main_build() { return sanitized_; }

  // These three are about both builds.
  void start_building();
  bool is_built_within(double seconds);
  void give_up_building();

  // What the sanitized build does on the input of a run that has ended. Nothing if there is no such
  // build. A run that takes too long is cut short, and gives what it has shown until then.
  std::optional<std::vector<Fault>> faults_in(const Run& run);
  // The same from clang's build. Where the run has an output, another one makes the findings void:
  // the compilers evaluate some expressions in different orders.
  std::vector<Fault> narrowings_in(const Run& run);

 private:
  std::optional<ProcessResult> run_in(SideBuild& build, const Run& run) const;

  std::function<bool()> is_current_;
  SideBuild sanitized_;
  SideBuild narrowing_;
};

}  // namespace refute
