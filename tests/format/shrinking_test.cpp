#include <gtest/gtest.h>

#include <numeric>

#include "base/text.h"
#include "format/edit/editor.h"
#include "format/make/recipe.h"
#include "format/parse.h"
#include "format/read.h"

namespace refute::format {
namespace {

std::vector<std::int64_t> integers_after(std::string_view input, int skipped) {
  std::vector<std::int64_t> values;
  for (const std::string_view word : split_tokens(input)) {
    if (skipped-- <= 0) {
      values.push_back(parse_number<std::int64_t>(word).value());
    }
  }
  return values;
}

bool has_degree_three(const std::vector<std::int64_t>& ends) {
  return std::ranges::any_of(
      ends, [&](std::int64_t vertex) { return std::ranges::count(ends, vertex) >= 3; });
}

// From ten failing inputs, without the help of new ones unless `random_tries` allows them.
void expect_tokens(std::string_view source, std::size_t fewest,
                   const std::function<bool(std::string_view)>& fails, int random_tries = 0) {
  const Format format = parse_format(source);
  int failures = 0;
  for (std::uint64_t number = 0; failures < 10; ++number) {
    ASSERT_LT(number, 2000U) << source;
    const std::string input = make_input(format, {.number = number, .size = 30, .digits = 9}).text;
    if (fails(input)) {
      const auto checked = [&](const SharedText& text) {
        return fails(read_instance(format, text).print());
      };
      Shrinker shrinker({input, is_simpler_text, checked, {}, random_tries});
      offer_simpler(format, shrinker);
      EXPECT_EQ(count_tokens(shrinker.best()), fewest) << source << "\n" << shrinker.best();
      ++failures;
    }
  }
}

TEST(Shrinking, DropsTestsAndElements) {
  expect_tokens(
      "t; repeat t { n k; a[n] }; 1 <= t <= 99; 1 <= k <= n <= 99; 1 <= a <= 9", 4,
      [](std::string_view input) { return contains(input, "\n7\n") || contains(input, " 7 "); },
      2000);
  expect_tokens("n; a[n]; b[n]; 1 <= n <= 99; 0 <= a, b <= 9", 3, [](std::string_view input) {
    const std::vector<std::int64_t> values = integers_after(input, 1);
    return !std::equal(values.begin(), values.begin() + std::ssize(values) / 2,
                       values.begin() + std::ssize(values) / 2, std::less_equal());
  });
}

TEST(Shrinking, ContractsEdges) {
  expect_tokens("n; repeat n-1: u v; 1 <= n <= 99; 1 <= u, v <= n; tree(u, v)", 7,
                [](std::string_view input) { return has_degree_three(integers_after(input, 1)); });
  expect_tokens(
      "n m; repeat m: u v; 1 <= n, m <= 99; 1 <= u < v <= n; simple(u, v); connected(u, v)", 8,
      [](std::string_view input) { return has_degree_three(integers_after(input, 2)); });
}

TEST(Shrinking, KeepsAPermutationOne) {
  expect_tokens("n; p[n]; 1 <= n <= 99; permutation(p)", 4, [](std::string_view input) {
    const std::vector<std::int64_t> values = integers_after(input, 1);
    return !std::ranges::is_sorted(values) && !std::ranges::is_sorted(values, std::greater());
  });
}

TEST(Shrinking, CutsRowsAndColumns) {
  const Format format =
      parse_format("r c; repeat r: s; 1 <= r, c <= 9; s ~ [.#S]{c}; count(s, \"S\") == 1");
  Shrinker shrinker({"3 5\n#.#.#\n.#S#.\n##..#\n", is_simpler_text,
                     [](const SharedText& text) { return contains(text, "#S"); }});
  offer_simpler(format, shrinker);
  EXPECT_EQ(shrinker.best(), "1 2\n#S\n");
}

TEST(Shrinking, KeepsHalvingOneSizeWhereTheOtherIsNeeded) {
  const Format format = parse_format("n q; a[n]; b[q]; 1 <= n, q <= 9999; 1 <= a, b <= 9");
  std::string input = "4096 4096\n";
  for (int index = 1; index <= 2 * 4096; ++index) {
    input += index == 6000 ? "7" : "5";
    input += index % 4096 == 0 ? "\n" : " ";
  }
  int tries = 0;
  Shrinker shrinker({.input = input,
                     .is_simpler = is_simpler_text,
                     .still_fails =
                         [&](const SharedText& text) {
                           ++tries;
                           return text.str().starts_with("4096 ") && contains(text, "7");
                         },
                     .should_stop = [&] { return tries >= 35; },
                     .has_least_size = true});
  offer_simpler(format, shrinker);
  EXPECT_EQ(split_lines(shrinker.best())[0], "4096 1");
}

TEST(Shrinking, RaisesValuesWhereThatSavesTokens) {
  expect_tokens(
      "n; a[n]; 1 <= n <= 99; 1 <= a <= 1e9", 4,
      [](std::string_view input) {
        const std::vector<std::int64_t> values = integers_after(input, 1);
        return std::accumulate(values.begin(), values.end(), std::int64_t{0}) > INT32_MAX;
      },
      1000);
}

TEST(Shrinking, LowersAValueToTheThreshold) {
  const Format format = parse_format("x y; |x|, |y| <= 1e18");
  Shrinker shrinker({"-900000000000000000 77\n", is_simpler_text, [](const SharedText& text) {
                       return integers_after(text, 0)[0] < -123'456'789'012;
                     }});
  offer_simpler(format, shrinker);
  EXPECT_EQ(shrinker.best(), "-123456789013 0\n");
}

}  // namespace
}  // namespace refute::format
