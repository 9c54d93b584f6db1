// How long a format takes to give an input of 200,000 values or edges, checked and printed.

#include <benchmark/benchmark.h>

#include "format/make/recipe.h"
#include "format/parse.h"

namespace refute::bench {
namespace {

void format_max(benchmark::State& state, std::string_view source) {
  const format::Format format = format::parse_format(source);
  std::uint64_t number = 0;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(
        format::make_input(format, {.kind = format::Recipe::Kind::max, .number = ++number}));
  }
}

BENCHMARK_CAPTURE(format_max, array, "n; a[n]; 1 <= n <= 2e5; |a| <= 1e9");
BENCHMARK_CAPTURE(format_max, tests,
                  "t; repeat t { n; a[n] }; 1 <= t <= 1e4; 1 <= n, a <= 2e5; sum(n) <= 2e5");
BENCHMARK_CAPTURE(format_max, permutation, "n; p[n]; 1 <= n <= 2e5; permutation(p)");
BENCHMARK_CAPTURE(format_max, tree, "n; repeat n-1: u v; 1 <= u, v <= n <= 2e5; tree(u, v)");
BENCHMARK_CAPTURE(format_max, graph,
                  "n m; repeat m: u v; 1 <= n <= 1e5; m <= 2e5; 1 <= u, v <= n; "
                  "simple(u, v); connected(u, v)");
BENCHMARK_CAPTURE(format_max, ranges, "n q; repeat q: l r; 1 <= n, q <= 2e5; 1 <= l <= r <= n");
BENCHMARK_CAPTURE(format_max, maze, "repeat 400: s; s ~ [.#S]{500}; count(s, \"S\") == 1");

}  // namespace
}  // namespace refute::bench
