#pragma once

#include <string>

#include "base/run.h"
#include "report/excerpt.h"

namespace refute {

// The same part of both outputs, around their first difference.
struct OutputDiff {
  Excerpt expected;
  Excerpt actual;
  std::string summary;  // Empty if the marks say it all.
  bool only_whitespace = false;
};

// Whether a difference between the outputs is the fault. After a crash, it is only a consequence.
bool blames_output(const Run& run);

// If the output is to blame, marks what the run's comparison rejects: numbers whole, other tokens
// cell by cell.
OutputDiff compare_outputs(const Run& run, Extent extent);

// Both outputs, side by side if they fit. Without colour, carets or a map show what differs.
Panel comparison_panel(const OutputDiff& comparison, std::size_t room, const Style& style);

}  // namespace refute
