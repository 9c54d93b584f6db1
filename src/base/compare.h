#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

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
  bool ignore_case = false;                  // Of ASCII letters.
  std::optional<double> relative_tolerance;  // If given, `tolerance` is only the absolute one.

  // For a problem with several right answers and no checker. If this is not empty, it is the line
  // which says that there is no answer, and outputs need only agree on how often they have it.
  std::string impossible;

  bool accepts(std::string_view expected, std::string_view actual) const;

  bool ignores_spacing() const { return mode == Mode::tokens || mode == Mode::floats; }
  bool ignores_line_breaks() const { return ignores_spacing() || mode == Mode::spaces; }

  // To follow "compared": "token by token, ignoring case".
  std::string words() const;

  // For an output that is not accepted: says so if it differs only in letter case, spacing, the
  // last digits of a decimal or a character that looks alike, and names any flags that accept it.
  std::optional<std::string> near_miss(std::string_view expected, std::string_view actual) const;
};

// Throws UsageError for an unknown name.
Comparison::Mode comparison_mode(std::string_view name);

// True if only decimals differ, and by so little that most judges would accept them.
bool is_off_by_rounding(std::string_view expected, std::string_view actual);

// The first two tokens that differ. Each is empty past the end of its text.
std::pair<std::string_view, std::string_view> first_difference(std::string_view expected,
                                                               std::string_view actual);

// A token's value, if it is a finite number as testlib and Kattis both read one: "+1.5", "2e3".
std::optional<long double> decimal_value(std::string_view token);

}  // namespace refute
