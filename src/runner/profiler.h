#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/run.h"
#include "runner/runner.h"
#include "runner/side_build.h"

namespace refute {

// How often each block of a program ran. An index stands for the same block in every run.
using BlockCounts = std::vector<std::uint64_t>;

// Finds out where a program spends its time. C and C++ are built again for that.
class Profiler {
 public:
  Profiler(const BuildRequest& request, const Executable& executable);

  // True for C and C++. It waits for their build.
  bool counts_blocks() { return counting_runner() != nullptr; }
  // Those of a run that is cut short are the counts so far.
  BlockCounts count_blocks(std::string_view input);

  // Within the run's first second. For C, C++ and Python.
  std::optional<SourceLine> hottest_line(std::string_view input);

 private:
  Runner* counting_runner();
  std::vector<int> sampled_native_lines(std::string_view input);

  const Executable& executable_;
  SideBuild build_;
  std::unique_ptr<Runner> runner_;
};

}  // namespace refute
