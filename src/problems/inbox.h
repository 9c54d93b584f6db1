#pragma once

#include "problems/layouts/companion.h"

namespace refute {

struct FiledProblem {
  fs::path folder;
  bool is_new = true;
  bool has_draft = false;
};

// Writes a problem from the browser to a new directory in `inbox`, with a draft of its format. One
// that is there already is left as it is. Throws std::system_error if it cannot be written.
FiledProblem file_problem(const CompanionProblem& problem, const fs::path& inbox);

}  // namespace refute
