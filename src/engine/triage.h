#pragma once

// Decides what was seen. A failure is something that a judge could see: a wrong answer, a crash, a
// limit, an element read or written out of bounds, an overflow that changes the output, or an
// output that fails a check of checks/. Anything else is a warning. A difference that is the
// reference's fault is no failure either.

#include <future>
#include <optional>

#include "engine/checks/self_checker.h"
#include "problems/problem.h"
#include "runner/program.h"

namespace refute {

// Keeps nothing of a run, so any thread may ask it at any time.
class Triage {
 public:
  Triage(const Problem& problem, Program& program);

  // Gives a run that has ended its verdict and its warnings. For `rerun`, see SelfChecker.
  void give_verdict(Run& run, RunMode mode, const checks::Rerun& rerun = {}) const;
  SelfChecker& self_checker() const { return *self_checker_; }

  // For a wrong answer: a sentence on why the reference is not to be believed on that input.
  // A mere suspicion becomes a warning of the run.
  std::optional<std::string> fault_of_reference(Run& run) const;
  // For a run that overflows: empty if that does not change the output. Nothing if it cannot tell.
  std::optional<std::string> effect_of_overflow(const Run& run) const;

 private:
  // What the program does on inputs where nothing should overflow by mistake.
  struct Control {
    bool is_widened_alike = true;  // Else widening has changed its meaning, and proves nothing.
    std::vector<Fault> harmless_faults;
  };

  void compare(Run& run, RunMode mode) const;
  void inspect(Run& run) const;
  Control run_control() const;

  const Problem& problem_;
  Program& program_;
  std::unique_ptr<SelfChecker> self_checker_;
  std::shared_future<Control> control_;
};

}  // namespace refute
