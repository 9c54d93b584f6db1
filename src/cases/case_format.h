#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "cases/scanner.h"
#include "input/board/parts.h"

namespace refute {

struct ProblemInfo {
  std::string_view number;
  std::string_view name;
  std::string_view title;
  Limits limits;
};

// The input side of a problem.
//
// parse() takes what a user may bring, and warns where the statement promises more. is_legal() is
// strict: it holds only for cases that every correct program must accept. from_parts() repairs what
// an edit broke, where it can; its result still has to pass is_legal().
template <class P>
concept CaseFormat = requires(Scanner& scanner, const typename P::Case& input, Parts parts) {
  { P::info } -> std::convertible_to<ProblemInfo>;
  { P::schema() } -> std::same_as<Schema>;
  { P::parse(scanner) } -> std::same_as<typename P::Case>;
  { P::print(input) } -> std::same_as<std::string>;
  { P::is_legal(input) } -> std::same_as<bool>;
  { P::to_parts(input) } -> std::same_as<Parts>;
  { P::from_parts(parts) } -> std::same_as<typename P::Case>;
};

// For text that is already plain, such as print()'s.
template <CaseFormat P>
typename P::Case parse_case(std::string_view text) {
  Scanner scanner(text);
  return P::parse(scanner);
}

}  // namespace refute
