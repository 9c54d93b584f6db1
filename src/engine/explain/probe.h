#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <unordered_set>

#include "base/stopwatch.h"
#include "engine/failure.h"
#include "engine/tester.h"

namespace refute {

struct Observation {
  std::vector<Quantity> quantities;
  Run run;

  bool failed() const { return run.failed(); }
};

// Runs the program on further inputs, within a budget, and remembers how it did. The diagnosis and
// the search for a pattern share these observations. The first is that of the shrunk input.
class Probe {
 public:
  Probe(const Tester& tester, const Failure& failure);

  const Problem& problem() const { return tester_.problem; }
  const std::deque<Observation>& observations() const { return observations_; }
  Random& random() { return random_; }

  // Null if the input was seen before or the budget is spent.
  const Observation* observe(const std::string& input);
  bool is_spent() const;

  // A number of runs that suits a fast program, lowered to suit this one.
  int affordable(int count) const;
  // A generated input. Only a few are large, since a slow program has no time for them.
  std::string new_input();
  // A legal, slightly changed copy of a failing input.
  std::string input_near_failure();
  const Observation& any_failure();

 private:
  void remember(Run run);

  const Tester& tester_;
  Stopwatch clock_;
  Random random_{0};
  std::unique_ptr<CaseSource> generated_;
  std::uint64_t next_index_ = 0;
  int large_inputs_left_;
  bool hung_ = false;
  std::deque<Observation> observations_;
  std::vector<const Observation*> failures_;
  std::unordered_set<std::uint64_t> seen_;
};

// The one planted mistake whose output is the program's on every input tried, if the evidence is
// enough. A wrong name costs the user more than none.
std::optional<Diagnosis> diagnose(Probe& probe, const Failure& failure);

// A simple condition on the input's numbers that every failure meets, such as "only when N = 1".
// Empty unless one survives an attempt to break it, and could not be chance.
std::string find_pattern(Probe& probe);

}  // namespace refute
