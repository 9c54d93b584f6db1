#pragma once

#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#include "input/inputs.h"
#include "runtime/coverage_map.h"

namespace refute {

// Learns from the values that a program compares. If it compared one of the input's quantities with
// some other value, then the same input with that value in its place is worth a run.
class ComparedValues {
 public:
  explicit ComparedValues(const Inputs& inputs) : inputs_(inputs) {}

  void learn(const SharedText& input, const CoverageMap& map);

  // One of those inputs. Nothing if none is waiting, or if it turns out to be illegal.
  std::optional<std::string> take_substitution(Random& random);
  // The values themselves, for random edits.
  const std::vector<std::int64_t>& hints() const { return hints_; }

 private:
  struct Substitution {
    SharedText input;
    std::size_t which;
    std::int64_t value;
  };

  void add(const SharedText& input, std::size_t which, std::int64_t value, std::uint64_t context);

  const Inputs& inputs_;
  std::vector<std::int64_t> hints_;
  std::vector<Substitution> waiting_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace refute
