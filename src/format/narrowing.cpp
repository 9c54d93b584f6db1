// The solver's work on one expression: from its variables' ranges to its own, and back.

#include <span>
#include <utility>

#include "format/solver.h"

namespace refute::format {
namespace {

constexpr Range maybe{0, 1};

Range truth(bool is_certain, bool is_impossible) {
  return {is_certain ? 1 : 0, is_impossible ? 0 : 1};
}

Range absolute(Range range) {
  return {magnitude(range.simplest()), std::max(magnitude(range.low), magnitude(range.high))};
}

Range quotient_range(Range dividend, Range divisor) {
  if (divisor.low <= 0) {
    return {-absolute(dividend).high, absolute(dividend).high};
  }
  const auto quotient = [](Wide end, Wide by) {
    return magnitude(end) == infinity ? end : floor_quotient(end, by);
  };
  return {quotient(dividend.low, dividend.low < 0 ? divisor.low : divisor.high),
          quotient(dividend.high, dividend.high < 0 ? divisor.high : divisor.low)};
}

Range power_range(Range base, Range exponent) {
  const Wide largest = std::max<Wide>(1, power(absolute(base).high, exponent.high));
  return {base.low < 0 ? -largest : std::min(base.low, Wide{1}) * power(base.low, exponent.low),
          largest};
}

// The factors that can give the product, if the other factor is not negative.
Range factor_range(Range product, Range other) {
  if (other.low < 0 || other.high < 1 || (other.low == 0 && product.contains(0))) {
    return {};
  }
  other.low = std::max<Wide>(other.low, 1);
  return {-quotient_range(-product, other).high, quotient_range(product, other).high};
}

Range root_range(Range powers, int degree) {
  return {powers.low > 0 ? floor_root(powers.low - 1, degree) + 1 : 0,
          floor_root(std::max<Wide>(powers.high, 0), degree)};
}

}  // namespace

Range Solver::range_of(const Expr& expr) const {
  if (expr.op == Op::variable) {
    return domains_[expr.variable];
  }
  if (expr.op == Op::number || expr.op == Op::text) {
    return Range::only(expr.number);
  }
  if (expr.op == Op::text_order) {
    return {-1, 1};
  }
  if (expr.op == Op::place || expr.op == Op::every_place) {
    return expr.op == Op::place ? Range{1, infinity} : maybe;
  }
  if (expr.op == Op::element) {
    return element_range(expr).value_or(Range{});
  }
  if (expr.op >= Op::less) {
    return condition_range(expr);
  }
  const Range left = range_of(expr.operands.front());
  if (expr.op == Op::absolute) {
    return absolute(left);
  }
  const Range right = range_of(expr.operands.back());
  if (left.is_point() && right.is_point()) {
    const std::optional<Wide> value = apply(expr.op, left.low, right.low);
    return value ? Range::only(*value) : Range{};
  }
  switch (expr.op) {
    case Op::add:
      return left + right;
    case Op::subtract:
      return left - right;
    case Op::multiply:
      return left * right;
    case Op::divide:
      return quotient_range(left, right);
    case Op::modulo:
      return {std::min<Wide>(right.low + 1, 0), std::max<Wide>(right.high - 1, 0)};
    case Op::gcd:
      return {0, std::max(absolute(left).high, absolute(right).high)};
    case Op::power:
      return power_range(left, right);
    case Op::least:
      return {std::min(left.low, right.low), std::min(left.high, right.high)};
    default:
      return {std::max(left.low, right.low), std::max(left.high, right.high)};
  }
}

Range Solver::condition_range(const Expr& expr) const {
  const Range left = range_of(expr.operands.front());
  if (expr.op == Op::prime) {
    return left.is_point() ? Range::only(is_prime(left.low) ? 1 : 0) : maybe;
  }
  if (expr.op == Op::member || expr.op == Op::equal || expr.op == Op::not_equal) {
    bool is_equal = false;
    bool differs = true;
    for (const Expr& member : std::span(expr.operands).subspan(1)) {
      const Range right = range_of(member);
      is_equal = is_equal || (left.is_point() && left == right);
      differs = differs && (left & right).empty();
    }
    return expr.op == Op::not_equal ? truth(differs, is_equal) : truth(is_equal, differs);
  }
  const Range right = range_of(expr.operands.back());
  switch (expr.op) {
    case Op::less:
      return truth(left.high < right.low, left.low >= right.high);
    case Op::less_equal:
      return truth(left.high <= right.low, left.low > right.high);
    case Op::both:
      return {std::min(left.low, right.low), std::min(left.high, right.high)};
    default:
      return {std::max(left.low, right.low), std::max(left.high, right.high)};
  }
}

bool Solver::narrow(const Expr& expr, Range wanted) {
  const Range current = range_of(expr);
  wanted = wanted & current;
  if (wanted.empty() || wanted == current) {
    return !wanted.empty();
  }
  if (expr.op == Op::variable) {
    // An inner rule says nothing about an outer value, since there may be no inner row.
    if (format_.variables[expr.variable].scope == current_scope_) {
      domains_[expr.variable] = wanted;
      has_changed_ = true;
    }
    return true;
  }
  return expr.op >= Op::less ? narrow_condition(expr, wanted.low == 1)
                             : expr.op == Op::text_order || narrow_arithmetic(expr, wanted);
}

bool Solver::narrow_arithmetic(const Expr& expr, Range wanted) {
  const Expr& left = expr.operands.front();
  const Expr& right = expr.operands.back();
  const Range first = range_of(left);
  const Range second = range_of(right);
  switch (expr.op) {
    case Op::add:
      return narrow(left, wanted - second) && narrow(right, wanted - first);
    case Op::subtract:
      return narrow(left, wanted + second) && narrow(right, first - wanted);
    case Op::multiply:
      if (left.op == Op::variable && left.variable == right.variable && first.low >= 0) {
        return narrow(left, root_range(wanted, 2));
      }
      return narrow(left, factor_range(wanted, second)) &&
             narrow(right, factor_range(wanted, first));
    case Op::divide:
      return second.low <= 0 || narrow(left, wanted * second + Range{0, second.high - 1});
    case Op::power:
      return first.low < 0 || !second.is_point() || !Range{1, 64}.contains(second.low) ||
             narrow(left, root_range(wanted, static_cast<int>(second.low)));
    case Op::absolute:
      return narrow(left, {first.low > -wanted.low ? wanted.low : -wanted.high,
                           first.high < wanted.low ? -wanted.low : wanted.high});
    case Op::least:
      return narrow(left, {wanted.low, second.low > wanted.high ? wanted.high : infinity}) &&
             narrow(right, {wanted.low, first.low > wanted.high ? wanted.high : infinity});
    case Op::greatest:
      return narrow(left, {second.high < wanted.low ? wanted.low : -infinity, wanted.high}) &&
             narrow(right, {first.high < wanted.low ? wanted.low : -infinity, wanted.high});
    default:
      return true;
  }
}

bool Solver::narrow_condition(const Expr& expr, bool holds) {
  const Expr& left = expr.operands.front();
  const Expr& right = expr.operands.back();
  switch (expr.op) {
    case Op::less:
      return holds ? narrow_at_most(left, right, 1) : narrow_at_most(right, left, 0);
    case Op::less_equal:
      return holds ? narrow_at_most(left, right, 0) : narrow_at_most(right, left, 1);
    case Op::equal:
    case Op::not_equal:
      if (holds == (expr.op == Op::equal)) {
        return narrow(left, range_of(right)) && narrow(right, range_of(left));
      }
      return narrow_apart(left, right) && narrow_apart(right, left);
    case Op::both:
    case Op::either: {
      const Range value = Range::only(holds ? 1 : 0);
      // If one side is enough, the other only matters once that side cannot do it.
      const bool needs_both = holds == (expr.op == Op::both);
      if (needs_both) {
        return narrow(left, value) && narrow(right, value);
      }
      return narrow_to_one_of(left, right, value);
    }
    case Op::member: {
      Range members{infinity, -infinity};
      for (const Expr& member : std::span(expr.operands).subspan(1)) {
        members =
            (range_of(member) & range_of(left)).empty() ? members : members | range_of(member);
      }
      return !holds || narrow(left, members);
    }
    default:
      return !holds || expr.op != Op::prime || narrow(left, {.low = 2});
  }
}

// Each range keeps what either side leaves of it.
bool Solver::narrow_to_one_of(const Expr& one, const Expr& other, Range wanted) {
  if (format_.version == 1) {
    return (range_of(other).contains(wanted.low) || narrow(one, wanted)) &&
           (range_of(one).contains(wanted.low) || narrow(other, wanted));
  }
  const bool had_changed = has_changed_;
  const std::vector<Range> before = domains_;
  const bool one_can = narrow(one, wanted);
  const std::vector<Range> by_one = std::exchange(domains_, before);
  const bool other_can = narrow(other, wanted);
  for (std::size_t index = 0; one_can && index < domains_.size(); ++index) {
    domains_[index] = other_can ? domains_[index] | by_one[index] : by_one[index];
  }
  has_changed_ = had_changed || domains_ != before;
  return one_can || other_can;
}

bool Solver::narrow_at_most(const Expr& smaller, const Expr& larger, Wide gap) {
  return narrow(smaller, {.high = (range_of(larger) - Range::only(gap)).high}) &&
         narrow(larger, {.low = (range_of(smaller) + Range::only(gap)).low});
}

// A range can only lose a value that is at one of its ends.
bool Solver::narrow_apart(const Expr& one, const Expr& other) {
  Range range = range_of(one);
  const Range taken = range_of(other);
  if (taken.is_point()) {
    range.low += range.low == taken.low ? 1 : 0;
    range.high -= range.high == taken.low ? 1 : 0;
  }
  return narrow(one, range);
}

}  // namespace refute::format
