#pragma once

#include "format/make/themes.h"
#include "format/solver.h"

namespace refute::format {

// Chooses one size of a row that may have several, which rules or the room may set against each
// other, as `n*m <= 1e6` does. The solver has the row's earlier values.
struct SizeChoice {
  const Format& format;
  const Roles& roles;
  const Solver& solver;
  int variable;
  Wide most;  // For any size.
  Wide room;  // For the whole row.

  Wide within(Range range, Sizes style) const;
};

}  // namespace refute::format
