// The cost of generating, validating and shrinking, and how it grows with the number of tokens.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "base/text.h"
#include "format/edit/editor.h"
#include "format/format_generator.h"
#include "format/make/recipe.h"
#include "format/parse.h"
#include "format/read.h"

namespace refute::bench {
namespace {

// How long a format takes to give an input of 200,000 values or edges, checked and printed.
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

// Each has about `tokens` of them at its largest.
using Shape = std::string (*)(std::int64_t tokens);

std::string array_of(std::int64_t tokens) {
  return fmt::format("n; a[n]; 1 <= n <= {}; 1 <= a <= 1e9", tokens);
}

std::string tree_of(std::int64_t tokens) {
  return fmt::format("n; repeat n-1: u v w; 1 <= u, v <= n <= {}; 1 <= w <= 1e9; tree(u, v)",
                     tokens / 3);
}

class Scaled {
 public:
  Scaled(benchmark::State& state, Shape shape)
      : state_(state),
        generator_(std::make_shared<format::Format>(format::parse_format(shape(state.range(0))))) {}
  Scaled(const Scaled&) = delete;
  Scaled& operator=(const Scaled&) = delete;
  ~Scaled() { state_.SetItemsProcessed(state_.iterations() * state_.range(0)); }

  const format::Format& format() const { return generator_.format(); }
  std::string input() {
    return generator_.input_of(format::parse_recipe("random-9999999.v1.1").value());
  }

 private:
  benchmark::State& state_;
  format::FormatGenerator generator_;
};

void generating(benchmark::State& state, Shape shape) {
  Scaled scaled(state, shape);
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(scaled.input());
  }
}

void validating(benchmark::State& state, Shape shape) {
  Scaled scaled(state, shape);
  const std::string input = scaled.input();
  while (state.KeepRunning()) {
    if (!format::try_reading(scaled.format(), input)) {
      state.SkipWithError("the input is illegal");
    }
  }
}

// The failure is one value from the middle, so all the rest can go.
void shrinking(benchmark::State& state, Shape shape) {
  Scaled scaled(state, shape);
  const std::string input = scaled.input();
  const std::vector<std::string_view> tokens = split_tokens(input);
  const std::string_view culprit = tokens[tokens.size() / 6 * 3];
  while (state.KeepRunning()) {
    Shrinker shrinker(
        {.input = input,
         .is_simpler = is_simpler_text,
         .still_fails = [&](const SharedText& candidate) { return contains(candidate, culprit); },
         .should_stop = [] { return false; }});
    format::offer_simpler(scaled.format(), shrinker);
    state.counters["candidates"] = static_cast<double>(shrinker.tries());
    if (count_tokens(shrinker.best()) > 4) {
      state.SkipWithError("it did not shrink to the end");
    }
  }
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->RangeMultiplier(10)->Range(10'000, 1'000'000);
}

BENCHMARK_CAPTURE(generating, array, array_of)->Apply(sizes);
BENCHMARK_CAPTURE(generating, tree, tree_of)->Apply(sizes);
BENCHMARK_CAPTURE(validating, array, array_of)->Apply(sizes);
BENCHMARK_CAPTURE(validating, tree, tree_of)->Apply(sizes);
BENCHMARK_CAPTURE(shrinking, array, array_of)->Apply(sizes);
BENCHMARK_CAPTURE(shrinking, tree, tree_of)->Apply(sizes);

}  // namespace
}  // namespace refute::bench
