#include "format/claims/claims.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "format/arithmetic.h"

namespace refute::format::claim {
namespace {

constexpr std::size_t most_operands_in_triples = 6;

// Fractions and huge values count as 0, which every number divides.
std::int64_t whole(Value value) {
  const auto truncated = std::abs(value) < 9e18L ? std::llrint(value) : 0;
  return truncated == value ? truncated : 0;
}

bool divides(Value divisor, Value value) {
  return whole(divisor) == 0 || whole(value) % whole(divisor) == 0;
}

std::vector<Value> sorted(Values values) {
  std::vector<Value> copy(values.begin(), values.end());
  std::sort(copy.begin(), copy.end());
  return copy;
}

// With element i numbered i + first and pointing to its value. Self-loops are roots, not cycles.
std::size_t count_cycles(Values values, int first) {
  std::vector<std::size_t> walk_of(values.size(), SIZE_MAX);
  std::size_t cycles = 0;
  for (std::size_t start = 0; start < values.size(); ++start) {
    std::size_t previous = start;
    std::size_t at = start;
    while (at < values.size() && walk_of[at] == SIZE_MAX) {
      walk_of[at] = start;
      previous = at;
      at = whole(values[at]) - first;
    }
    cycles += at < values.size() && walk_of[at] == start && at != previous ? 1 : 0;
  }
  return cycles;
}

void claim_pointers(Claims& claims, Key key, Values values, int first) {
  const auto value = [&](std::size_t i) { return values[i]; };
  const auto number = [&](std::size_t i) { return static_cast<Value>(i) + first; };
  claims.compare(key / "position", values.size(), value, number);
  auto cycles = lazily([&] { return count_cycles(values, first); });
  claims.claim(key / "forest", [&] { return cycles() == 0; });
  claims.claim(key / "one cycle", [&] { return cycles() <= 1; });
  claims.claim_all(key / "pairing", values.size(), [&](std::size_t i) {
    const std::size_t partner = whole(values[i]) - first;
    return partner < values.size() && values[partner] == number(i);
  });
}

void claim_pair(Claims& claims, Key key, std::size_t rows, const Operand& x, const Operand& y) {
  claims.order(key / "next", rows, x, [&](std::size_t i) { return y(i) + 1; });
  claims.order(key / "two on", rows, x, [&](std::size_t i) { return y(i) + 2; });
  claims.order(key / "double", rows, x, [&](std::size_t i) { return 2 * y(i); });
  claims.order(key / "pairs", rows, x, [&](std::size_t i) { return y(i) * (y(i) - 1) / 2; });
  claims.order(key / "square", rows, x, [&](std::size_t i) { return y(i) * y(i); });
  claims.claim_all(key / "power", rows, [&](std::size_t i) {
    return x(i) <= std::ldexp(1.0L, std::clamp<std::int64_t>(whole(y(i)), 0, 100));
  });
  claims.claim_all(key / "zero too", rows, [&](std::size_t i) { return x(i) != 0 || y(i) == 0; });
  claims.claim_all(key / "magnitude", rows, [&](std::size_t i) { return -x(i) <= y(i); });
  claims.claim_all(key / "divides", rows, [&](std::size_t i) { return divides(x(i), y(i)); });
}

void claim_triple(Claims& claims, std::size_t rows, const Operand& x, const Operand& a,
                  const Operand& b) {
  // No problem asks for n <= a[i] + q, but samples with large a[i] would seem to.
  const bool bounded = !x.is_scalar || (a.is_scalar && b.is_scalar);
  const auto compare_with = [&](Key key, auto formula) {
    claims.claim_all(key / 0, rows, [&](std::size_t i) { return x(i) >= formula(i); });
    claims.claim_all(key / 1, rows, [&](std::size_t i) { return !bounded || x(i) <= formula(i); });
  };
  const Key key = x.key / a.key / b.key;
  compare_with(key / "product", [&](std::size_t i) { return a(i) * b(i); });
  compare_with(key / "half product", [&](std::size_t i) { return (a(i) * b(i) + 1) / 2; });
  for (const int slack : {-1, 0, 1}) {
    compare_with(key / "sum" / slack, [&](std::size_t i) { return a(i) + b(i) + slack; });
  }
}

}  // namespace

void claim_values(Claims& claims, Key key, Values values) {
  if (values.empty()) {
    return;
  }
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  claims.range(key / "value", *low);
  claims.range(key / "value", *high);
  claims.claim_all(key / "nonzero", values.size(), [&](std::size_t i) { return values[i] != 0; });
  for (const int parity : {0, 1}) {
    claims.claim_all(key / "parity" / parity, values.size(),
                     [&](std::size_t i) { return divides(2, values[i] + parity); });
  }
}

void claim_size(Claims& claims, Key key, Value size) {
  const std::int64_t n = whole(size);
  for (const int modulus : {2, 3, 4, 5}) {
    claims.constant(key / "remainder" / modulus, n % modulus);
  }
  claims.claim(key / "2^k", [&] { return std::has_single_bit<std::uint64_t>(n); });
  claims.claim(key / "2^k - 1", [&] { return std::has_single_bit<std::uint64_t>(n + 1); });
  claims.claim(key / "3^k", [&] { return divides(n, 4052555153018976267); });
  claims.claim(key / "square", [&] { return std::sqrt(size) == std::round(std::sqrt(size)); });
  claims.claim(key / "prime", [&] { return is_prime(n); });
}

void claim_sequence(Claims& claims, Key key, Values values) {
  if (values.empty()) {
    return;
  }
  const std::size_t steps = values.size() - 1;
  claims.compare(
      key / "step", steps, [&](std::size_t i) { return values[i]; },
      [&](std::size_t i) { return values[i + 1]; });
  claims.claim_all(key / "palindrome", steps,
                   [&](std::size_t i) { return values[i] == values[steps - i]; });
  auto in_order = lazily([&] { return sorted(values); });
  for (const std::size_t repeats : {1, 2}) {
    claims.claim_all(key / "repeats at most" / repeats, values.size(), [&](std::size_t i) {
      return i < repeats || in_order()[i - repeats] != in_order()[i];
    });
  }
  claims.claim_all(key / "in pairs", values.size(), [&](std::size_t i) {
    return values.size() % 2 == 0 && in_order()[i] == in_order()[i ^ 1];
  });
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  claims.claim(key / "varies", [&, same = *low == *high] { return steps == 0 || !same; });
  claims.claim(key / "closed", [&] { return values.front() == values.back(); });
  for (const Value* extreme : {&*low, &*high}) {
    key = key / "extreme";
    claims.claim(key / "first", [&] { return values.front() == *extreme; });
    claims.claim(key / "last", [&] { return values.back() == *extreme; });
    claims.claim(key / "unique",
                 [&] { return std::count(values.begin(), values.end(), *extreme) == 1; });
  }
}

void claim_array(Claims& claims, Key key, Values values, const Scalars& scalars) {
  if (values.empty()) {
    return;
  }
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  const Value sum = std::accumulate(values.begin(), values.end(), Value{0});
  for (const Value landmark : {values.front(), values.back(), *low, *high, sum}) {
    key = key / "landmark";
    claims.constant(key, landmark);
    claims.order(key, landmark, scalars);
    claims.order(key / "sign", landmark, 0);
    claims.claim(key / "nonzero", [&] { return landmark != 0; });
  }
  for (const Scalar& scalar : scalars) {
    claims.claim(key / "sum differs" / scalar.key, [&] { return sum != scalar.value; });
  }
  claims.claim(key / "even sum", [&] { return divides(2, sum); });
  claims.claim(key / "whole mean", [&] { return divides(values.size(), sum); });
  claims.claim(key / "no gaps", [&] {
    const auto in_order = sorted(values);
    return for_all(values.size() - 1,
                   [&](std::size_t i) { return in_order[i + 1] - in_order[i] <= 1; });
  });
  claims.claim_all(key / "small steps", values.size() - 1,
                   [&](std::size_t i) { return std::abs(values[i + 1] - values[i]) <= 1; });
  claims.claim_all(key / "multiples", values.size() - 1,
                   [&](std::size_t i) { return divides(values[i], values[i + 1]); });
  Value running = 0;
  claims.claim_all(key / "never in debt", values.size(),
                   [&](std::size_t i) { return (running += values[i]) >= 0; });
}

void claim_indices(Claims& claims, Key key, Values values) {
  for (const int first : {0, 1, 2}) {
    claim_pointers(claims, key / "indices" / first, values, first);
  }
}

void claim_relations(Claims& claims, const Operand& column, const std::vector<Operand>& others) {
  const std::size_t rows = column.values.size();
  const std::size_t nearest = others.size() - std::min(others.size(), most_operands_in_triples);
  for (std::size_t a = 0; a < others.size(); ++a) {
    const Operand& other = others[a];
    const Key key = column.key / other.key;
    // That no value equals the number of values is chance, and would block a large input's cuts.
    if (other.is_count && !column.is_scalar) {
      claims.order(key, rows, column, other);
    } else {
      claims.compare(key, rows, column, other);
    }
    claim_pair(claims, key / "left", rows, column, other);
    claim_pair(claims, key / "right", rows, other, column);
    claims.claim_all(key / "coprime", rows, [&](std::size_t i) {
      return std::gcd(whole(column(i)), whole(other(i))) == 1;
    });
    claims.claim_all(key / "same parity", rows,
                     [&](std::size_t i) { return divides(2, column(i) + other(i)); });
    for (const int corner : {0, 1}) {
      claims.claim_all(key / "corner" / corner, rows,
                       [&](std::size_t i) { return column(i) != corner || other(i) != corner; });
    }
    for (std::size_t b = nearest; b < a; ++b) {
      claim_triple(claims, rows, column, other, others[b]);
      claim_triple(claims, rows, other, column, others[b]);
      claim_triple(claims, rows, others[b], column, other);
    }
    // The point or the date that ends with this column, against an earlier one.
    if (a + 2 < others.size()) {
      claims.compare(
          key / "other point", rows,
          [&](std::size_t i) { return std::pair(others.back()(i), column(i)); },
          [&](std::size_t i) { return std::pair(other(i), others[a + 1](i)); });
    }
  }
}

}  // namespace refute::format::claim
