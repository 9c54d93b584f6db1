#include "format/arithmetic.h"

#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace refute::format {
namespace {

// One round of Miller and Rabin's test, for an odd number below 2^63.
bool is_probable_prime(Wide number, Wide witness) {
  const int twos = std::countr_zero(static_cast<std::uint64_t>(number - 1));
  Wide residue = 1;
  for (Wide exponent = (number - 1) >> twos; exponent > 0; exponent /= 2) {
    residue = exponent % 2 == 1 ? residue * witness % number : residue;
    witness = witness * witness % number;
  }
  if (residue == 1) {
    return true;
  }
  for (int squarings = 0; squarings < twos; ++squarings) {
    if (residue == number - 1) {
      return true;
    }
    residue = residue * residue % number;
  }
  return false;
}

}  // namespace

Wide times(Wide left, Wide right) {
  constexpr Wide safe = Wide{1} << 62;
  const bool is_small = magnitude(left) < safe && magnitude(right) < safe;
  if (is_small || left == 0 || magnitude(right) <= infinity / magnitude(left)) {
    return left * right;
  }
  return (left < 0) == (right < 0) ? infinity : -infinity;
}

Wide power(Wide base, Wide exponent) {
  // Any higher power is infinite, or repeats that of 0, 1 or -1.
  constexpr Wide highest = 128;
  Wide result = exponent < 0 ? 0 : 1;
  for (Wide left = std::min(exponent, highest + exponent % 2); left > 0; --left) {
    result = times(result, base);
  }
  return result;
}

Wide floor_quotient(Wide dividend, Wide divisor) {
  const Wide quotient = dividend / divisor;
  return quotient * divisor != dividend && (dividend < 0) != (divisor < 0) ? quotient - 1
                                                                           : quotient;
}

Wide ceiling_quotient(Wide dividend, Wide divisor) {
  return -floor_quotient(-dividend, divisor);
}

Wide floor_remainder(Wide dividend, Wide divisor) {
  const Wide remainder = dividend % divisor;
  return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

Wide floor_root(Wide value, int degree) {
  if (degree == 1 || value == infinity) {
    return value;
  }
  // The estimate is seldom more than 1 off, and never more than a few thousand.
  auto root =
      static_cast<Wide>(std::pow(static_cast<double>(std::max<Wide>(value, 0)), 1.0 / degree));
  while (root > 0 && power(root, degree) > value) {
    --root;
  }
  while (power(root + 1, degree) <= value) {
    ++root;
  }
  return root;
}

bool is_prime(Wide value) {
  // As witnesses, the first twelve primes decide every number of 64 bits.
  constexpr std::array primes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (value < 2 || value > std::numeric_limits<std::int64_t>::max()) {
    return false;
  }
  for (const int prime : primes) {
    if (value % prime == 0) {
      return value == prime;
    }
  }
  return std::ranges::all_of(primes, [&](int prime) { return is_probable_prime(value, prime); });
}

Range operator*(Range one, Range other) {
  const auto [low, high] = std::minmax({times(one.low, other.low), times(one.low, other.high),
                                        times(one.high, other.low), times(one.high, other.high)});
  return {low, high};
}

}  // namespace refute::format
