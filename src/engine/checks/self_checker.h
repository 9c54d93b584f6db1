#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "engine/checks/check.h"

namespace refute {

// All the checks that apply to one program on one problem. Those that learn from the samples do so
// when they are first needed. Thread-safe.
class SelfChecker {
 public:
  SelfChecker(const Problem& problem, Program& program);

  // Makes the checks that the run asks for. If its output was compared, only other builds can tell
  // more. `rerun` takes the place of the program, if it is given.
  void examine(Run& run, RunMode mode, const checks::Rerun& rerun = {});

  // The breach did not come again. A check that does that often is given up: the program draws
  // random numbers, or reads the clock.
  void doubt(const Breach& breach);

  // Whether there is any check besides that of the builds, and whether there is one for that id.
  bool has_checks_of_outputs();
  bool can_find(std::string_view breach_id);
  // Of the checks that have run, and have not been given up.
  Words claims() const;

 private:
  struct Entry {
    Breach::Kind kind;
    std::unique_ptr<checks::Check> check;
    std::atomic<bool> has_run = false;
    std::atomic<int> doubts = 0;

    bool is_trusted() const;
    void examine(Run& run, RunMode mode, const checks::Rerun& rerun);
  };

  std::deque<Entry>& output_checks();
  checks::Rerun rerun_in(RunMode mode) const;

  const Problem& problem_;
  Program& program_;
  Entry builds_;
  std::once_flag has_output_checks_;
  std::optional<checks::Outputs> outputs_;
  std::deque<Entry> output_checks_;
};

}  // namespace refute
