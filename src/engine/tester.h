#pragma once

#include <optional>
#include <span>
#include <vector>

#include "problems/problem.h"
#include "runner/program.h"

namespace refute {

// Gives a verdict on the program for one case at a time.
class Tester {
 public:
  Tester(const Problem& of, Program& tested) : problem(of), program(tested) {}

  const Problem& problem;
  Program& program;

  // Gets the answer, runs the program, and compares the two. A large case that passes is inspected.
  Run run(TestCase test, RunMode mode) const;

  // The first and the last of those steps, for a caller that runs the program on a batch.
  // Each input is moved from its test into a new run. If it throws, the runs so far are there.
  void add_answered_runs(std::span<TestCase> tests, RunMode mode, std::vector<Run>& runs) const;
  void compare(Run& run, RunMode mode) const;

  // Repeats a failed run in fresh processes, and checks the input and the answer too. The verdict
  // is `accepted` if a fast runner or a busy machine was to blame; such a runner is dropped. Throws
  // JuryError if the input or the answer is at fault. No other case may run meanwhile.
  // If none ran beside a fresh suspect either, its time or its inspection needs no repeat.
  Run confirm(const TestCase& test, const Run& suspect, bool ran_alone = false) const;

  // run() in a fresh process, then confirm(). Nothing unless the case fails.
  std::optional<Run> confirmed_failure(const TestCase& test) const;

  // A wrap is harmless once the program has made it and still given the right answer, or once it
  // is excused.
  bool is_harmless(const Fault& fault) const;
  void excuse(const Fault& wrap) const;
  const std::vector<Fault>& harmless_wraps() const { return harmless_wraps_; }

 private:
  Run unanswered_run(TestCase& test) const;
  Run answered_run(TestCase& test, RunMode mode) const;
  void inspect(Run& run) const;
  // Finds what is to blame for a suspect whose every fresh run has passed.
  Run account_for(const TestCase& test, const Run& suspect, const Run& passed) const;

  // Large cases run one at a time, so these need no lock.
  mutable std::vector<Fault> harmless_wraps_;
};

}  // namespace refute
