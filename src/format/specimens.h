#pragma once

#include <array>
#include <string_view>

namespace refute::format {

// Formats that use every part of the language between them, for fuzzing the parser.
inline constexpr auto specimens = std::to_array<std::string_view>({
    "t\nrepeat t:\n  n k\n  a[n]\n1 <= t <= 1e4  # tests\n1 ≤ k ≤ n ≤ 2×10^{5}, |a_i| ≤ "
    "1,000\nsum(n) <= 2e5",
    "n m; repeat m { u v }; 1 <= n, m <= 9; 1 <= u < v <= n; simple(u, v); connected(u, v); dag(u, "
    "v)",
    "n; repeat i = 2..n: p; 1 <= n <= 9; 1 <= p < i; tree(p, i)",
    "n k; p[i = 2..n] a[j = 0..k]; 1 <= n, k <= 9; 1 <= p < i; 0 <= a <= j; sorted(a)",
    "r c; repeat r: s; 1 <= r, c <= 5; s ~ [.#S]{c}; count(s, \"S\") == 1; distinct(s)",
    R"(repeat until "0": 1 x | "b" k p[k]; x in {1, 5}; 0 <= k <= 4; permutation(p))",
    "repeat 1..5 until eof: w y; w ~ (ab|[^c-z]?)+; len(w) <= 6; -1 <= y <= 1.5; decimals(y) <= 2",
    "n; repeat n: a[2*n]; 1 <= n <= 4; 2 <= a <= 99; prime(a) or a % 4 == 0; sorted(a); max(all a) "
    ">= min(n, 3)^2",
    "n; repeat i = 1..n { a[i]; k b[0..n until eol] }; 1 <= n, k, a, b <= 4",
    R"(s t p; s, t ~ [ab]{1,2}; 2 <= p <= 9; prime(p); s == "a" or s < t; "b" != t)",
});

}  // namespace refute::format
