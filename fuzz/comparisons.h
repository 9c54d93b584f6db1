#pragma once

#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#include "core/parts.h"
#include "core/random.h"
#include "runtime/coverage_map.h"

namespace refute::fuzz {

// Learns from the values that a program compares. If it compared one of the input's numbers with
// some other value, then the same input with that value in its place is worth a run.
class Comparisons {
 public:
  explicit Comparisons(const Schema& schema) : schema_(schema) {}

  void learn(const Parts& input, const CoverageMap& map);

  std::optional<Parts> take_lead(Random& random);
  // Values that the program compares its numbers with, for random edits.
  const std::vector<int>& hints() const { return hints_; }

 private:
  struct Lead {
    Parts input;
    int which;
    int value;
  };

  void follow(const Parts& input, const std::vector<int>& numbers, std::uint64_t context, int seen,
              int other);

  const Schema& schema_;
  std::vector<int> hints_;
  std::vector<Lead> leads_;
  std::unordered_set<std::uint64_t> followed_;
};

}  // namespace refute::fuzz
