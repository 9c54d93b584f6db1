#include "base/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/errors.h"
#include "base/text.h"

namespace refute {
namespace {

using Mode = Comparison::Mode;

struct NamedMode {
  std::string_view name;
  Mode mode;
  std::string_view words;
};

constexpr std::array<NamedMode, 5> modes{{
    {"judge", Mode::judge, "line by line"},
    {"spaces", Mode::spaces, "line by line, with a space as good as a newline"},
    {"exact", Mode::exact, "byte by byte"},
    {"tokens", Mode::tokens, "token by token"},
    {"float", Mode::floats, "token by token"},
}};

const NamedMode& named(Mode mode) {
  return *std::ranges::find(modes, mode, &NamedMode::mode);
}

bool same_lines(std::string_view expected, std::string_view actual) {
  expected = trim_end(expected);
  actual = trim_end(actual);
  while (!expected.empty() && !actual.empty()) {
    if (trim_end(take_line(expected)) != trim_end(take_line(actual))) {
      return false;
    }
  }
  return expected.empty() && actual.empty();
}

std::string on_one_line(std::string_view text) {
  std::string line = without_trailing_spaces(text);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

// The first two tokens that differ and do not match. Each is empty past the end of its text.
template <class Match>
std::pair<std::string_view, std::string_view> first_mismatch(std::string_view expected,
                                                             std::string_view actual, Match match) {
  while (true) {
    const std::string_view wanted = take_token(expected);
    const std::string_view given = take_token(actual);
    if (wanted.empty() || given.empty() || (wanted != given && !match(wanted, given))) {
      return {wanted, given};
    }
  }
}

template <class Match>
bool tokens_match(std::string_view expected, std::string_view actual, Match match) {
  const auto [wanted, given] = first_mismatch(expected, actual, match);
  return wanted.empty() && given.empty();
}

bool close_enough(std::string_view expected, std::string_view actual, const Comparison& rules) {
  const auto wanted = decimal_value(expected);
  const auto given = decimal_value(actual);
  if (!wanted || !given) {
    return false;
  }
  const long double allowed = std::max<long double>(
      rules.tolerance, rules.relative_tolerance.value_or(rules.tolerance) * std::abs(*wanted));
  // So that an error of exactly the tolerance is not lost to rounding.
  return std::abs(*wanted - *given) <= allowed * (1 + 1e-9L);
}

std::string tolerance_words(const Comparison& rules) {
  if (rules.mode != Mode::floats) {
    return "";
  }
  return rules.relative_tolerance
             ? fmt::format(", numbers within {:g} absolutely or {:g} relatively", rules.tolerance,
                           *rules.relative_tolerance)
             : fmt::format(", numbers within {:g}", rules.tolerance);
}

// A tolerance would also accept a large integer that is off by one, which is no near miss.
bool only_decimals_differ(std::string_view expected, std::string_view actual) {
  return tokens_match(expected, actual, [](std::string_view wanted, std::string_view given) {
    constexpr std::string_view of_integers = "+-0123456789";
    return wanted.find_first_not_of(of_integers) != std::string_view::npos ||
           given.find_first_not_of(of_integers) != std::string_view::npos;
  });
}

std::optional<std::string> look_alike_hint(const Comparison& rules, std::string_view expected,
                                           std::string_view actual) {
  for (const auto& [letter, digit] : {std::pair{'O', '0'}, {'o', '0'}, {'l', '1'}, {'I', '1'}}) {
    for (const auto& [printed, wanted] : {std::pair{digit, letter}, {letter, digit}}) {
      std::string repaired(actual);
      std::ranges::replace(repaired, printed, wanted);
      if (rules.accepts(expected, repaired)) {
        const auto kind = [digit = digit](char sign) { return sign == digit ? "digit" : "letter"; };
        return fmt::format("It prints the {} {} where the answer has the {} {}.", kind(printed),
                           printed, kind(wanted), wanted);
      }
    }
  }
  return std::nullopt;
}

struct Relaxation {
  Comparison comparison;
  std::string difference;
  std::string flags;
};

// The smallest steps first.
std::vector<Relaxation> relaxations_of(const Comparison& strict) {
  std::vector<Relaxation> steps{{strict}};
  if (strict.mode == Mode::exact) {
    steps.push_back({{Mode::judge}, "spacing", "--compare judge"});
  }
  if (strict.mode == Mode::floats) {
    return steps;  // The user or the statement has said how exact a decimal has to be.
  }
  steps.push_back({{Mode::tokens}, "spacing", "--compare tokens"});
  for (const int digits : {9, 6, 4, 3, 2}) {
    steps.push_back({{Mode::floats, std::pow(10.0, -digits), strict.ignore_case},
                     "the last digits of a decimal",
                     fmt::format("--tolerance 1e-{}", digits)});
  }
  return steps;
}

}  // namespace

bool Comparison::accepts(std::string_view expected, std::string_view actual) const {
  if (expected == actual) {
    return true;
  }
  if (ignore_case) {
    return Comparison{mode, tolerance, false, relative_tolerance, lower_case(impossible)}.accepts(
        lower_case(expected), lower_case(actual));
  }
  if (!impossible.empty()) {
    const auto impossible_lines = [&](std::string_view output) {
      return std::ranges::count(split_lines(output), impossible, trim);
    };
    return impossible_lines(expected) == impossible_lines(actual);
  }
  switch (mode) {
    case Mode::judge:
      return same_lines(expected, actual);
    case Mode::spaces:
      return on_one_line(expected) == on_one_line(actual);
    case Mode::exact:
      return false;
    case Mode::tokens:
    case Mode::floats:
      return tokens_match(expected, actual, [&](auto wanted, auto given) {
        return mode == Mode::floats && close_enough(wanted, given, *this);
      });
  }
  return false;
}

std::string Comparison::words() const {
  if (!impossible.empty()) {
    return fmt::format("only by the lines that say {}", impossible);
  }
  return fmt::format("{}{}{}", named(mode).words, tolerance_words(*this),
                     ignore_case ? ", ignoring case" : "");
}

bool is_off_by_rounding(std::string_view expected, std::string_view actual) {
  const auto is_rounded = [](std::string_view wanted, std::string_view given) {
    // A reference that prints through cout has only six digits.
    return close_enough(wanted, given, {Mode::floats, wanted.size() < given.size() ? 5e-6 : 1e-6});
  };
  return !Comparison{Mode::tokens}.accepts(expected, actual) &&
         only_decimals_differ(expected, actual) && tokens_match(expected, actual, is_rounded);
}

std::optional<std::string> Comparison::near_miss(std::string_view expected,
                                                 std::string_view actual) const {
  const auto also = [](std::string& text, std::string_view separator, std::string_view more) {
    text.append(text.empty() ? "" : separator).append(more);
  };
  if (!impossible.empty()) {
    return "Several answers can be right, but these outputs disagree on whether there is one.";
  }
  if (const auto [wanted, given] = first_difference(expected, actual);
      !wanted.empty() && !contains(expected, ".") && given == std::string(wanted) + ".0") {
    return fmt::format(
        "It prints {} where the answer is the integer {}. If the judge takes decimals, give "
        "--tolerance 1e-9.",
        excerpt(given, 40), excerpt(wanted, 40));
  }
  for (Relaxation step : relaxations_of(*this)) {
    if (!step.comparison.accepts(expected, actual)) {
      step.comparison.ignore_case = true;
      also(step.difference, " and ", "letter case");
      also(step.flags, " ", "--ignore-case");
    }
    if (step.comparison.accepts(expected, actual) &&
        (!step.flags.starts_with("--tolerance") || only_decimals_differ(expected, actual))) {
      return fmt::format("The outputs differ only in {}. If the judge allows that, give {}.",
                         step.difference, step.flags);
    }
  }
  return look_alike_hint(*this, expected, actual);
}

Comparison::Mode comparison_mode(std::string_view name) {
  return find_named(modes, "comparison", name == "token" ? "tokens" : name).mode;
}

std::pair<std::string_view, std::string_view> first_difference(std::string_view expected,
                                                               std::string_view actual) {
  return first_mismatch(expected, actual, [](auto /*wanted*/, auto /*given*/) { return false; });
}

std::optional<long double> decimal_value(std::string_view token) {
  if (token.starts_with('+') && !token.starts_with("+-")) {
    token.remove_prefix(1);
  }
  const auto value = parse_number<long double>(token);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

}  // namespace refute
