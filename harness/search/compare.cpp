#include "harness/search/compare.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/names.h"
#include "core/text.h"

namespace refute {
namespace {

bool same_lines(std::string_view expected, std::string_view actual) {
  expected = trim_end(expected);
  actual = trim_end(actual);
  return expected == actual ||
         std::ranges::equal(split_lines(expected), split_lines(actual), {}, trim_end, trim_end);
}

std::string on_one_line(std::string_view text) {
  return replaced(without_trailing_spaces(text), "\n", " ");
}

bool close_enough(std::string_view expected, std::string_view actual, double tolerance) {
  if (expected == actual) {
    return true;
  }
  const auto wanted = parse_number<long double>(expected);
  const auto given = parse_number<long double>(actual);
  return wanted && given && std::isfinite(*wanted) &&
         std::abs(*wanted - *given) <= tolerance * std::max(1.0L, std::abs(*wanted));
}

}  // namespace

bool Comparison::accepts(std::string_view expected, std::string_view actual) const {
  if (expected == actual) {
    return true;
  }
  switch (mode) {
    case Mode::judge:
      return same_lines(expected, actual);
    case Mode::spaces:
      return on_one_line(expected) == on_one_line(actual);
    case Mode::exact:
      return false;
    case Mode::tokens:
      return split_tokens(expected) == split_tokens(actual);
    case Mode::floats:
      return std::ranges::equal(
          split_tokens(expected), split_tokens(actual),
          [&](auto one, auto other) { return close_enough(one, other, tolerance); });
  }
  return false;
}

Comparison::Mode comparison_mode(std::string_view name) {
  struct Named {
    std::string_view name;
    Comparison::Mode mode;
  };
  static constexpr std::array<Named, 5> modes{{{"judge", Comparison::Mode::judge},
                                               {"spaces", Comparison::Mode::spaces},
                                               {"exact", Comparison::Mode::exact},
                                               {"tokens", Comparison::Mode::tokens},
                                               {"float", Comparison::Mode::floats}}};
  return find_named(modes, "comparison", name == "token" ? "tokens" : name).mode;
}

}  // namespace refute
