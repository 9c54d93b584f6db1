#pragma once

// Finds out which lines of a program run, and how often.

#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/runner.h"

namespace refute {

// How often each block of a program ran. An index stands for the same block in every run.
using BlockCounts = std::vector<std::uint64_t>;

// Finds out where a program spends its time. C and C++ are built again for that.
class Profiler {
 public:
  Profiler(BuildRequest request, const Executable& executable);

  // True for C and C++. It waits for their build.
  bool counts_blocks() { return runner_.get() != nullptr; }
  // Those of a run that is cut short are the counts so far.
  BlockCounts count_blocks(std::string_view input);

  // Within the run's first second. For C, C++ and Python.
  std::optional<SourceLine> hottest_line(std::string_view input);

 private:
  std::vector<int> sampled_native_lines(std::string_view input);

  const Executable& executable_;
  std::shared_future<std::unique_ptr<Runner>> runner_;  // Built on first use. Null if it cannot be.
};

// The lines of a C or C++ file that none of the inputs runs, as gcov counts them. Nothing, after a
// notice that says why, if that cannot be told.
std::optional<std::vector<SourceLine>> unreached_lines(BuildRequest request,
                                                       const std::vector<SharedText>& inputs);

// The report of runtime/python/python_probe.py in that mode, from a run of at most that long. Empty
// for a program in another language.
std::string probe_python(const Executable& executable, const std::string& mode,
                         std::string_view input, double seconds);

}  // namespace refute
