#pragma once

#include <optional>
#include <string>

#include "problems/problem.h"

namespace refute {

struct ReferenceFault {
  std::string words;       // Starts with "the reference brute.cpp".
  bool is_proven = false;  // Otherwise it is only a suspicion, and the answer stands.
};

// Why the answer that the user's reference gave in that run may be wrong, if there is a reason.
std::optional<ReferenceFault> examine_reference(const Problem& problem, const Run& run);

}  // namespace refute
