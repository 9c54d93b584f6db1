#pragma once

// Reads the sentences of a statement for rules about the values of its layout.

#include <vector>

#include "statement/findings.h"

namespace refute::statement {

struct Sections {
  std::vector<Phrased> story;
  std::vector<Phrased> input;
  std::vector<Phrased> constraints;
  std::vector<Phrased> promises;      // The sentences elsewhere that guarantee something.
  std::vector<Phrased> last_subtask;  // It may have the only limits.
  bool has_diagram = false;
  bool may_have_lost_exponents = false;
};

void read_constraints(const Sections& sections, Names& names, Findings& found);

}  // namespace refute::statement
