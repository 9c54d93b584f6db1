#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/build/executable.h"

namespace refute {

struct SourceLine {
  int number = 0;
  std::string text;
};

// The lines of a C or C++ file that none of the inputs runs, as gcov counts them. Nothing, after a
// notice that says why, if that cannot be told.
std::optional<std::vector<SourceLine>> unreached_lines(BuildRequest request,
                                                       const std::vector<std::string>& inputs);

}  // namespace refute
