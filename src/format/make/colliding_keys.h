#pragma once

// Integer keys that make a hash table take quadratic time. Each function gives `count` keys, or
// none if the range has no room for its attack.

#include <cstdint>
#include <vector>

#include "format/arithmetic.h"

namespace refute::format {

std::vector<std::int64_t> keys_colliding_in_libstdcxx(Range range, int count, bool are_distinct);

// It is their prefix sums that collide.
std::vector<std::int64_t> terms_colliding_in_libstdcxx(Range range, int count);

// Half of these are repeats.
std::vector<std::int64_t> keys_colliding_in_python(Range range, int count);

}  // namespace refute::format
