#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <unordered_set>

#include "core/seed.h"
#include "harness/search/examiner.h"
#include "harness/system/stopwatch.h"

namespace refute {

struct Observation {
  Parts parts;
  Trial trial;

  bool failed() const { return trial.verdict != Verdict::accepted; }
};

// Runs the subject on further inputs of a built-in problem, within a budget, and remembers how it
// did. The diagnosis and the search for a pattern share what it has seen.
class Probe {
 public:
  Probe(const Model& model, const Examiner& examiner, const Finding& finding);

  const Model& model() const { return model_; }
  const std::deque<Observation>& observations() const { return observations_; }
  Random& random() { return random_; }

  // Null if the input was seen before or the budget is spent.
  const Observation* observe(const std::string& input);
  bool is_spent() const;

  // A count that suits a fast subject, lowered to suit this one.
  int affordable(int count) const;
  // From the problem's schedule, less the large inputs that a slow subject has no time for.
  std::string fresh_input();
  // A legal, slightly changed copy of a failing input.
  std::string input_near_failure();
  const Parts& any_failure();

 private:
  void remember(Trial trial);

  const Model& model_;
  const Examiner& examiner_;
  Stopwatch clock_;
  Random random_{0};
  SeedOrder order_;
  std::uint64_t next_index_ = 0;
  int large_inputs_left_;
  bool hung_ = false;
  std::deque<Observation> observations_;
  std::vector<const Observation*> failures_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace refute
