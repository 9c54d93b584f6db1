#pragma once

// Small cases with their answers, on which edits are tried.

#include <deque>
#include <memory>
#include <unordered_set>

#include "base/random.h"
#include "engine/failure.h"
#include "engine/tester.h"

namespace refute::fix {

class Corpus {
 public:
  Corpus(const Tester& tester, const Failure& failure, std::uint64_t seed);

  // Each is a run of the user's program. They only ever get more.
  const std::deque<Run>& runs() const { return runs_; }

  // By generated inputs, and by mutants of the failing ones, among which a wrong fix shows soonest.
  void grow(double seconds);
  // An input that has broken an edit.
  void add(Run run);

 private:
  std::optional<Run> try_case(TestCase test);

  const Tester& tester_;
  std::unique_ptr<CaseSource> generated_;
  std::uint64_t next_index_ = 0;
  Random random_;
  double case_seconds_;
  bool counts_time_outs_;
  std::deque<Run> runs_;
  std::vector<SharedText> failing_inputs_;
  std::unordered_set<std::uint64_t> seen_;
};

// With the run's answer, so that no reference is asked again.
TestCase case_of(const Run& run);

}  // namespace refute::fix
