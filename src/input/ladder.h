#pragma once

#include <map>
#include <vector>

#include "input/inputs.h"

namespace refute {

// One input's style at every smaller size.
class Ladder {
 public:
  Ladder(const Inputs& inputs, SeededInput top);

  std::int64_t top_size() const { return top_size_; }
  // The sizes below the top, ascending. Up to 64 they lie close together, so that a program that is
  // exponential is met while it is only slow. The others have the top one's parity.
  const std::vector<std::int64_t>& rungs() const { return rungs_; }
  // Nothing if the rules allow no such input, or only a longer one than the top.
  const std::optional<SeededInput>& at(std::int64_t size);

 private:
  const Inputs& inputs_;
  SeededInput top_;
  std::int64_t top_size_;
  std::vector<std::int64_t> rungs_;
  std::map<std::int64_t, std::optional<SeededInput>> made_;
};

}  // namespace refute
