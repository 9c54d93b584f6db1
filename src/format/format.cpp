#include "format/format.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"

namespace refute::format {

std::optional<Wide> apply(Op op, Wide left, Wide right) {
  switch (op) {
    case Op::add:
      return plus(left, right);
    case Op::subtract:
      return plus(left, -right);
    case Op::multiply:
      return times(left, right);
    case Op::divide:
      return right == 0 ? std::nullopt : std::optional(floor_quotient(left, right));
    case Op::modulo:
      return right == 0 ? std::nullopt : std::optional(floor_remainder(left, right));
    case Op::power:
      return power(left, right);
    case Op::absolute:
      return magnitude(left);
    case Op::least:
    case Op::both:
      return std::min(left, right);
    case Op::greatest:
    case Op::either:
      return std::max(left, right);
    case Op::gcd:
      while (right != 0) {
        left = std::exchange(right, left % right);
      }
      return magnitude(left);
    case Op::less:
      return left < right;
    case Op::less_equal:
      return left <= right;
    case Op::equal:
      return left == right;
    case Op::not_equal:
      return left != right;
    case Op::prime:
      return is_prime(left);
    default:
      return std::nullopt;
  }
}

bool Format::encloses(int outer, int inner) const {
  while (inner > outer) {
    inner = scopes[inner].parent;
  }
  return inner == outer;
}

int Format::base_of(const Expr& element) const {
  const Variable& column = variables[element.column];
  int scope = column.scope;
  for (auto levels = std::ssize(element.operands) - (column.is_text() ? 1 : 0);
       levels > 0 && scope != none; --levels) {
    scope = scopes[scope].parent;
  }
  return scope;
}

int Format::add_variable(Variable variable) {
  const int index = static_cast<int>(variables.size());
  scopes[variable.scope].variables.push_back(index);
  variables.push_back(std::move(variable));
  return index;
}

std::string Format::complaint(std::size_t position, std::string_view message) const {
  constexpr std::size_t max_before = 70;
  constexpr std::size_t max_after = 40;
  const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
  const std::string_view earlier = std::string_view(source).substr(0, position);
  std::string_view before = earlier.substr(earlier.rfind('\n') + 1);  // npos + 1 is 0.
  std::string_view rest = std::string_view(source).substr(earlier.size());
  const auto column = std::ranges::count_if(before, starts_character) + 1;
  before.remove_prefix(before.size() - std::min(before.size(), max_before));
  const std::string shown = printable(before);
  return fmt::format("{}:{}:{}: {}\n  {}{}\n  {}^", name, std::ranges::count(earlier, '\n') + 1,
                     column, message, shown, excerpt(take_line(rest), max_after),
                     std::string(std::ranges::count_if(shown, starts_character), ' '));
}

}  // namespace refute::format
