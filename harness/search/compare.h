#pragma once

#include <cstdint>
#include <string_view>

namespace refute {

struct Comparison {
  enum class Mode : std::uint8_t {
    judge,   // Whitespace may differ at the end of a line and at the end of the output.
    spaces,  // As judge, and a space may stand for a newline. This is testcase.ac's rule.
    exact,
    tokens,
    floats,  // By token, and numbers may differ by the tolerance, absolutely or relatively.
  };

  Mode mode = Mode::judge;
  double tolerance = 1e-6;

  bool accepts(std::string_view expected, std::string_view actual) const;
};

// Throws UsageError for an unknown name.
Comparison::Mode comparison_mode(std::string_view name);

}  // namespace refute
