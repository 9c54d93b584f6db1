#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "format/edit/edits.h"
#include "format/make/listing.h"
#include "format/make/recipe.h"
#include "format/pace.h"
#include "format/parse.h"
#include "format/read.h"
#include "tests/format/examples.h"

namespace refute::format {
namespace {

std::vector<std::string> styled_inputs(const Format& format, int count, int size = 0,
                                       int version = 2) {
  std::vector<std::string> inputs;
  for (int number = 0; number < count; ++number) {
    const Recipe recipe{.number = static_cast<std::uint64_t>(number),
                        .size = size > 0 ? size : 1 + number % 12,
                        .digits = 1 + number % 19,
                        .version = version};
    inputs.push_back(make_input(format, recipe).text);
  }
  return inputs;
}

std::vector<std::int64_t> numbers_in(std::string_view input) {
  std::vector<std::int64_t> numbers;
  for (const std::string_view word : split_tokens(input)) {
    numbers.push_back(parse_number<std::int64_t>(word).value());
  }
  return numbers;
}

TEST(Making, GivesLegalInputsAndMutantsOfEveryExample) {
  for (const Example& example : documented_examples()) {
    const Format format = parse_format(example.format);
    Random random(1);
    int mutants = 0;
    for (const std::string& input : styled_inputs(format, 100)) {
      const Instance instance = read_instance(format, input);
      ASSERT_EQ(instance.print(), input);
      if (const std::optional<Legal> mutant = mutant_of(instance, random)) {
        mutants += read_instance(format, mutant->text).print() != input ? 1 : 0;
      }
    }
    EXPECT_GT(mutants, 20) << example.format;
  }
}

TEST(Making, MeetsRulesThatChanceSeldomDoes) {
  for (const char* const source : {
           "t k; 1000 <= t <= 1e9; 2 <= k < t; t % k == 0",
           "k t; 1e6 <= k <= 1e7; 1 <= t <= 1e15; t % k == 0",
           "n; t[n]; 5 <= n <= 1000; 0 <= t <= 2*n; sum(t) == n*n",
           R"(repeat 26: s v; s in {"S", "H", "D", "C"}; 1 <= v <= 13; distinct(s, v))",
           "repeat 30: row; row ~ [.#S]{30}; count(row, \"S\") == 1",
           "n m; repeat m: u v; 9 <= n <= 50; 1 <= u, v <= n; simple(u, v); m == n*(n-1)/2",
           R"(repeat 200 { r c; repeat r: s }; 1 <= r, c <= 8; s ~ [.SE]{c}
count(s, "S") == 1; count(s, "E") == 1)",
           "p; 1e17 <= p <= 1e18; prime(p)",
           "a[50]; 1 <= a <= 1e9; max(a) == 777; count(a == 5) == 3",
       }) {
    const std::vector<std::string> inputs = styled_inputs(parse_format(source), 60);
    EXPECT_GT(std::set(inputs.begin(), inputs.end()).size(), 15U) << source;
  }
}

// Every kind of rule, on every kind of name.
TEST(Making, RefusesARuleOrKeepsIt) {
  constexpr std::string_view base =
      "n s d; a[n]; repeat n: w; 1 <= n, a <= 4; s, w ~ [ab]{1,2}; 0 <= d <= 2; decimals(d) <= 1";
  constexpr std::array names{"n", "s", "d", "a", "w", "\"a\"", "2"};
  int kept = 0;
  for (const std::string_view rule :
       {"X == Y", "X < Y", "X != Y or n == 1", "X in {Y}", "prime(X)", "distinct(X, Y)",
        "sorted(X)", "permutation(X)", "tree(X, Y)", "len(X) <= Y", "|X| <= Y", "sum(X) >= Y",
        "max(X, Y) >= 1", "count(X, Y) >= 1", "count(X == Y) >= 1", "X % Y == 0"}) {
    for (const char* const one : names) {
      for (const char* const other : names) {
        try {
          const Format format = parse_format(
              fmt::format("{}; {}", base, replaced(replaced(rule, "X", one), "Y", other)));
          for (const std::string& input : tiniest_inputs(format)) {
            ASSERT_EQ(read_instance(format, input).print(), input) << format.source;
            ++kept;
          }
        } catch (const UsageError& error) {
          EXPECT_THAT(error.what(), testing::StartsWith("--format:1:"));
        }
      }
    }
  }
  EXPECT_GT(kept, 10'000);
  EXPECT_THAT(tiniest_inputs(parse_format(R"(s; s ~ [ab]; s == "a")")),
              testing::ElementsAre("a\n"));
}

TEST(Making, NamesTheRuleThatIsInTheWay) {
  const Format format = parse_format("a b\n2 <= a, b <= 1e9\na*a + b*b == 4000000003");
  EXPECT_THAT(
      [&] { make_input(format, {}); },
      testing::ThrowsMessage<UsageError>(testing::HasSubstr("--format:3:1: no input was found")));
}

TEST(Making, ListsEveryTinyInputFromTheSimplestOn) {
  EXPECT_THAT(tiniest_inputs(parse_format("x; -1 <= x <= 3")),
              testing::ElementsAre("0\n", "1\n", "-1\n", "2\n", "3\n"));
  // Three trees, with their two edges in either order and each in either direction.
  EXPECT_EQ(tiniest_inputs(parse_format("repeat 2: u v; 1 <= u, v <= 3; tree(u, v)")).size(), 24U);
  EXPECT_EQ(tiniest_inputs(parse_format("n; s; 0 <= n <= 3; s ~ [ab]{n}")).size(), 15U);
}

TEST(Making, VariesTheStyleOfArrays) {
  std::set<std::string> styles;
  for (const std::string& input : styled_inputs(parse_format("a[30]; 1 <= a <= 1e9"), 300)) {
    const std::vector<std::int64_t> values = numbers_in(input);
    const std::set distinct(values.begin(), values.end());
    if (distinct.size() > 20) {
      styles.insert(std::ranges::is_sorted(values)                   ? "sorted"
                    : std::ranges::is_sorted(values, std::greater()) ? "reversed"
                                                                     : "mixed");
    }
    if (distinct.size() == 1 && (values[0] == 1 || values[0] == 1'000'000'000)) {
      styles.insert(values[0] == 1 ? "lowest" : "highest");
    }
    if (distinct.size() == 3 && std::equal(values.begin() + 3, values.end(), values.begin())) {
      styles.insert("periodic");
    }
  }
  EXPECT_THAT(styles, testing::UnorderedElementsAre("sorted", "reversed", "mixed", "lowest",
                                                    "highest", "periodic"));
}

TEST(Making, GivesShortDecimalsToo) {
  const std::vector<std::string> inputs =
      styled_inputs(parse_format("x; 0 < x < 1e4; decimals(x) <= 9"), 400);
  EXPECT_GT(std::ranges::count_if(inputs,
                                  [](const std::string& input) {
                                    return contains(input, ".") &&
                                           input.size() - input.find('.') <= 5;
                                  }),
            10);
}

TEST(Making, GivesPathsAndStars) {
  std::set<std::ptrdiff_t> highest_degrees;
  for (const std::string& input :
       styled_inputs(parse_format("repeat 19: u v; 1 <= u, v <= 20; tree(u, v)"), 60)) {
    const std::vector<std::int64_t> ends = numbers_in(input);
    std::ptrdiff_t highest = 0;
    for (const std::int64_t vertex : ends) {
      highest = std::max(highest, std::ranges::count(ends, vertex));
    }
    highest_degrees.insert(highest);
  }
  EXPECT_THAT(highest_degrees, testing::IsSupersetOf({2, 3, 19}));
}

TEST(Making, ReachesTheLimits) {
  const Format format = parse_format(
      "n m; repeat m: u v; 1 <= n <= 5000; 0 <= m <= 9000; 1 <= u < v <= n; "
      "simple(u, v); connected(u, v)");
  for (std::uint64_t number = 0; number < 5; ++number) {
    EXPECT_THAT(make_input(format, {Recipe::Kind::max, number}).text,
                testing::StartsWith("5000 9000\n"));
  }
}

// A change here would change what stored seeds give. A better generator needs a new version.
TEST(Making, OfVersion1StaysTheSame) {
  std::string hashes;
  for (const char* const source : {
           "t; repeat t { n k; a[n] }; 1 <= t <= 50; 1 <= k <= n <= 300; |a| <= 1e18; sum(n) <= "
           "500",
           "n m; repeat m: u v w; 1 <= n, m <= 300; 1 <= u, v <= n; w in {1, 5}; simple(u, v); "
           "connected(u, v)",
           "n m; repeat m: u v; 2 <= n, m <= 99; 0 <= u, v < n; dag(u, v)",
           "n; repeat i = 2..n: p; 1 <= n <= 300; 1 <= p < i; tree(p, i)",
           "r c; repeat r: s; 1 <= r, c <= 20; s ~ [.#S]{c}; count(s, \"S\") == 1",
           "n; p[n]; repeat 1..9 until eof: 1 x | 2 l r; 1 <= l < r <= n <= 99; permutation(p); "
           "prime(x); x < 1e9",
           "repeat until \"0 0\": x y; 0 <= x, y <= 9; decimals(x) <= 2; distinct(x, y)",
           "repeat 5: w; w ~ (ab|c){1,3}[0-9]?; increasing(w)",
       }) {
    const Format format = parse_format(source);
    std::uint64_t hash = hash_text(make_input(format, parse_recipe("max.v1.1").value()).text);
    for (const auto& inputs : {tiniest_inputs(format), styled_inputs(format, 200, 0, 1),
                               styled_inputs(format, 10, 100, 1)}) {
      for (const std::string& input : inputs) {
        hash = hash_text(input, hash);
      }
    }
    hashes += std::to_string(hash % 1'000'000) + " ";
  }
  EXPECT_EQ(hashes, "949780 54557 128449 951527 505351 402001 64133 305146 ");
}

TEST(Making, EchoesAnEarlierArrayOrText) {
  bool echoes_text = false;
  bool echoes_values = false;
  for (const std::string& input :
       styled_inputs(parse_format("s; t; a[20]; b[20]; s, t ~ [a-z]{20}; 1 <= a, b <= 1e9"), 200)) {
    const std::vector<std::string_view> lines = split_lines(input);
    const std::vector<std::string_view> values = split_tokens(lines[2]);
    echoes_text |= std::set(lines[0].begin(), lines[0].end()).size() > 8 &&
                   std::ranges::is_permutation(lines[0], lines[1]);
    echoes_values |= (std::set(values.begin(), values.end()).size() > 15 &&
                      std::ranges::is_permutation(values, split_tokens(lines[3])));
  }
  EXPECT_TRUE(echoes_text);
  EXPECT_TRUE(echoes_values);
}

TEST(Making, KeepsANumberThatBoundsIndicesSmall) {
  const Format format =
      parse_format("n m; repeat m: u v; 1 <= n <= 2e5; 0 <= m <= 2e5; 1 <= u, v <= n");
  for (const std::string& input : styled_inputs(format, 200, 8)) {
    ASSERT_LE(numbers_in(input)[0], 8);
  }
}

TEST(Listing, HasEveryLegalInputOnce) {
  for (const auto& [source, count] : std::initializer_list<std::pair<const char*, std::size_t>>{
           {"a b; 1 <= a, b <= 100", 10'000},
           {"n; p[n]; 1 <= n <= 5; permutation(p)", 1 + 2 + 6 + 24 + 120},
           {"a[4]; 1 <= a <= 6; sorted(a)", 126},
           {"a[18]; 0 <= a <= 1; sorted(a)", 19},
           {"n; 1 <= n <= 1000; prime(n)", 168},
           {"a[3]; 0 <= a <= 9; sum(a) == 9", 55},
           {"a[3]; 1 <= a <= 4; max(a) == 3", 27 - 8},
           {"repeat 3: u v; 1 <= u, v <= 4; tree(u, v)", 16 * 6 * 8},
           {R"(repeat 2: s; s ~ [.#]{2}; count(s, "#") >= 2)", 11},
           {"repeat 1..2 until eof: 1 x | 2; 0 <= x <= 2", 4 + 16},
           {"s; s ~ (ab|c){1,2}x?", 12},
       }) {
    const Format format = parse_format(source);
    EXPECT_TRUE(listable_count(format)) << source;
    Listing listing(format);
    std::set<std::string> inputs;
    while (const std::optional<std::string> input = listing.at(inputs.size())) {
      ASSERT_TRUE(inputs.insert(*input).second) << source;
    }
    EXPECT_EQ(inputs.size(), count) << source;
    EXPECT_TRUE(listing.is_complete());
  }
  EXPECT_FALSE(listable_count(parse_format("n; a[n]; 1 <= n, a <= 20")));
}

TEST(Pacing, KeepsToWhatIsQuickOnceTheSpareTimeIsSpent) {
  Pace pace;
  const Level wanted{15, 8};
  pace.record({}, {.seconds = 1e-5});
  EXPECT_EQ(pace.book(wanted), wanted);
  pace.record({10, 0}, {.reference_seconds = 100});
  EXPECT_EQ(pace.book(wanted), (Level{9, 8}));
  pace.record({0, 5}, {.seconds = 100});
  EXPECT_EQ(pace.book(wanted), (Level{9, 4}));
}

}  // namespace
}  // namespace refute::format
