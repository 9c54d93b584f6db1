#pragma once

// When two failures are taken for one bug.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/trace.h"
#include "engine/failure.h"

namespace refute {

// Shrunk failures with the same key are one bug. The verdict is as JSON spells it.
std::string bug_key(std::string_view verdict, std::string_view detail, std::string_view diagnosis,
                    std::string_view input);

// The failures that have been reported so far.
struct KnownBugs {
  const std::vector<Failure>& failures;
  std::span<const Mistake<std::string_view>> mistakes;  // That they may be diagnosed as.

  // It is one of them for certain, even before it is shrunk.
  bool include(const Run& run) const;

  // Also true for a wrong answer that errs in the direction of a known one, if either input holds
  // all the values of the other, give or take 5%.
  bool resemble(const Run& run) const;

  // A wrong answer that errs in the direction of a known one, on an input with as many tokens.
  bool have_size_of(const Run& run) const;
};

}  // namespace refute
