// The rules that look past one element: subscripts, earlier rows, tuples and special values.

#include <gmock/gmock.h>

#include <set>

#include "base/text.h"
#include "format/edit/edits.h"
#include "format/make/recipe.h"
#include "format/parse.h"
#include "format/read.h"

namespace refute::format {
namespace {

struct WideRule {
  std::string_view source;
  std::string legal;  // With / for a line's end.
  std::string illegal;
};

const std::vector<WideRule>& wide_rules() {
  static const std::vector<WideRule> rules{
      {"n; a[n]; 1 <= n <= 50; 1 <= a <= n; a[1] == 1; a[n] == n", "3/1 1 3", "3/1 3 2"},
      {"n; a[n]; 1 <= n <= 50; 1 <= a <= 3; a[i] != a[i-1]", "3/1 2 1", "3/1 2 2"},
      {"n; a[n]; 1 <= n <= 50; 0 <= a <= 99; |a_{i+1} - a_i| <= 2", "2/5 3", "2/5 8"},
      {"n; a[n]; 1 <= n <= 50; 1 <= a <= 99; a_i <= a_{i+1}", "3/1 1 2", "3/1 2 1"},
      {"n; a[n]; b[n]; 1 <= n <= 50; 1 <= a, b <= 99; a[i] < b[i]", "2/1 5/2 6", "2/1 5/6 2"},
      {"n; repeat n: m[n]; 1 <= n <= 9; 0 <= m <= 9; m[i][j] == m[j][i]; m[i][i] == 0", "2/0 4/4 0",
       "2/0 4/5 0"},
      {R"(h w; repeat h: s; 2 <= h, w <= 9; s ~ [.#]{w}; s[1][1] == "."; s[h][w] == ".")",
       "2 2/.#/#.", "2 2/../.#"},
      {"n; a[n]; 1 <= n <= 50; 1 <= a <= 99; decreasing(a)", "2/2 1", "2/2 2"},
      {"n; a[n]; 1 <= n <= 50; 1 <= a <= 99; nonincreasing(a)", "2/2 2", "2/1 2"},
      {"q; repeat q: 1 x | 2 k; 1 <= q <= 50; 1 <= x <= 9; 1 <= k <= count(earlier x)",
       "3/1 7/1 7/2 2", "3/1 7/2 2/1 7"},
      {R"(q; repeat q: "+" x | "-" y; 1 <= q <= 50; 1 <= x, y <= 1e9; y in earlier x)", "2/+ 7/- 7",
       "2/- 7/+ 7"},
      {"q; repeat q: 1 x | 2 c; 1 <= q <= 50; 1 <= x <= 99; 1 <= c <= sum(earlier x) - sum(earlier "
       "c)",
       "3/1 5/2 2/2 3", "3/1 5/2 2/2 4"},
      {"q; repeat q: 1 x | 2; 1 <= q <= 50; 1 <= x <= 9; count(kind == 2) >= 1", "1/2", "1/1 1"},
      {"x y z; 1 <= x, y, z <= 9; distinct(x, y, z)", "1 2 3", "1 2 1"},
      {"n; repeat n: x y z; 1 <= n, x, y, z <= 9; distinct(each x, y, z)", "2/1 2 3/1 2 3",
       "1/1 2 2"},
      {"x y; 1 <= x, y <= 9; (x, y) != (1, 1)", "1 2", "1 1"},
      {"n; a[n]; 1 <= n <= 50; 1 <= a <= n or a == -1", "2/-1 2", "2/0 2"},
      {"s; s ~ [a-c]{1,50}; s[i] != s[i-1]", "abab", "abba"},
      {"s; s ~ [a-c]{1,50}; s[i] == s[len(s)+1-i]", "abba", "abab"},
      {R"(n; repeat n: s; 1 <= n <= 9; s ~ [01]{n}; s[i][i] == "0"; s[i][j] == s[j][i])", "2/01/10",
       "2/01/00"},
      {"a b; 1 <= a, b <= 1e9; gcd(a, b) == 1", "4 9", "4 6"},
  };
  return rules;
}

TEST(WideRules, TellLegalInputsFromIllegalOnes) {
  for (const auto& [source, legal, illegal] : wide_rules()) {
    const Format format = parse_format(source);
    EXPECT_TRUE(try_reading(format, replaced(legal, "/", "\n"))) << source;
    EXPECT_FALSE(try_reading(format, replaced(illegal, "/", "\n"))) << source;
  }
}

TEST(WideRules, LeaveInputsVariedAndEditable) {
  for (const WideRule& rule : wide_rules()) {
    const Format format = parse_format(rule.source);
    Random random(1);
    std::set<std::string> inputs;
    std::set<std::string> mutants;
    for (int number = 0; number < 60; ++number) {
      const Recipe recipe{.number = static_cast<std::uint64_t>(number),
                          .size = 3 + number % 20,
                          .digits = 1 + number % 9,
                          .version = 2};
      const std::string input = make_input(format, recipe).text;
      inputs.insert(input);
      if (const std::optional<Legal> mutant = mutant_of(read_instance(format, input), random)) {
        mutants.insert(read_instance(format, mutant->text).print());
      }
    }
    EXPECT_GT(inputs.size(), 20U) << rule.source;
    EXPECT_GT(mutants.size(), 10U) << rule.source;
  }
}

TEST(WideRules, AllowASetForAColumnThatEchoesAnother) {
  const Format format = parse_format(
      "N Q; A[2^N]; repeat Q: X Y; 1 <= N <= 4; 1 <= Q <= 9; 0 <= A <= 1; 0 <= X < 2^N; Y in {0, "
      "1}");
  for (std::uint64_t number = 0; number < 500; ++number) {
    EXPECT_TRUE(
        try_reading(format, make_input(format, {.number = number, .size = 9, .version = 2}).text));
  }
}

}  // namespace
}  // namespace refute::format
