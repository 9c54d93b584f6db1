#pragma once

// Finds the memory that a C or C++ program reads before it has set it.

#include <optional>
#include <string>
#include <vector>

#include "runner/host.h"
#include "runner/inspector.h"

namespace refute {

// New and freed blocks hold a pattern.
Executable with_patterned_heap(Executable executable);

// The line that allocates a block without setting it, if there is just one.
std::optional<SourceLine> only_allocation(const Executable& executable);

struct UnsetVariable {
  std::string name;
  SourceLine line;
};

// Has a further patterned build, in which each run chooses one local variable to start as zero.
class VariableLocator {
 public:
  // It takes the variables from GCC's dump of the zeroed build.
  VariableLocator(Inspector& inspector, const Executable& zeroed);

  // The one variable that has to be zero for the program to print that.
  std::optional<UnsetVariable> culprit(const Request& request,
                                       const std::string& output_with_zeros);

 private:
  Inspector& inspector_;
  std::vector<UnsetVariable> variables_;
  std::optional<SideBuild> build_;
};

}  // namespace refute
