#pragma once

// One build of a program with many edits in it, of which each run chooses one. The literature calls
// this mutant schemata. Its argument is in runtime/switchboard/protocol.h.
//
// A switchboard only nominates edits, so it need not be faithful in every detail.

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/fix/slots.h"
#include "engine/repair.h"
#include "runner/runner.h"

namespace refute::fix {

class Switchboard {
 public:
  // Leaves out the edits that do not compile. Throws UsageError if the rest does not either.
  Switchboard(const Outline& outline, const Slots& slots, const BuildRequest& request,
              std::vector<Edit> edits);

  // In the order of the edits.
  const std::vector<Variant>& variants() const { return variants_; }

  // Each run may take that long. Thread-safe.
  std::vector<ProcessResult> run(std::span<const Choice> choices, std::string_view input,
                                 double seconds);
  std::set<int> lines_run(std::string_view input, double seconds);

 private:
  const Outline& outline_;
  const Slots& slots_;
  std::vector<Variant> variants_;
  std::unique_ptr<Runner> runner_;
};

// The program's first steps on that input, with its variables. Not for Java. Empty if that fails.
std::vector<Step> steps_of(const Outline& outline, BuildRequest request, std::string_view input);

}  // namespace refute::fix
