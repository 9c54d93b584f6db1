#pragma once

#include <span>
#include <vector>

#include "engine/triage.h"

namespace refute {

// Gives a verdict on the program for one case at a time.
class Tester {
 public:
  Tester(const Problem& of, Program& tested) : problem(of), program(tested), triage(of, tested) {}

  const Problem& problem;
  Program& program;
  const Triage triage;

  // Gets the answer, runs the program, and gives the verdict. A Search takes the same three steps,
  // each for a whole batch.
  Run run(TestCase test, RunMode mode) const;

  // The first step: a run with its input and its answer, which the program has not seen yet.
  Run prepare_run(TestCase test, RunMode mode) const;
  // The same for a batch. An input may be moved from its test into the new run. If it throws, the
  // runs so far are there.
  void prepare_runs(std::span<TestCase> tests, RunMode mode, std::vector<Run>& runs) const;

  // Repeats a failed run in fresh processes, and checks the input and the answer too. The verdict
  // is `accepted` if a fast runner or a busy machine was to blame; such a runner is dropped. Throws
  // JuryError if the input or the answer is at fault. No other case may run meanwhile.
  // If the suspect was fresh and `ran_alone`, a time-out or a sanitizer's finding needs no repeat.
  Run confirm(const TestCase& test, const Run& suspect, bool ran_alone = false) const;

  // For the builds that inspect either program. Like all compiling, that is no part of a search.
  double waited_seconds() const;
  double limit_seconds() const { return program.facts().limits.value_or(Limits{}).seconds; }

 private:
  Run run_without_answer(TestCase& test) const;
  Run confirm_breach(TestCase test, const Breach& suspected) const;
  // Finds what is to blame for a suspect whose every fresh run has passed.
  Run blame_unreproduced(const TestCase& test, const Run& suspect, const Run& passed) const;
};

}  // namespace refute
