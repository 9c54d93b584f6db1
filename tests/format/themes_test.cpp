#include <fmt/format.h>
#include <gmock/gmock.h>

#include <deque>
#include <set>
#include <unordered_set>

#include "base/text.h"
#include "format/format_generator.h"
#include "format/make/graph_shapes.h"
#include "format/make/themes.h"
#include "format/parse.h"
#include "format/read.h"
#include "tests/format/examples.h"

namespace refute::format {
namespace {

FormatGenerator inputs_for(std::string_view source) {
  return FormatGenerator(std::make_shared<Format>(parse_format(source)));
}

std::string description_of(std::string_view source, std::string_view theme_and_size) {
  FormatGenerator inputs = inputs_for(source);
  return described(
      read_instance(inputs.format(),
                    inputs.input_of(parse_recipe(fmt::format("{}.v1.1", theme_and_size)).value())));
}

TEST(MixedTheme, KeepsASoleSizeAtItsLimit) {
  const Format format = parse_format("n; a[n]; 1 <= n <= 1000; 1 <= a <= n");
  for (std::uint64_t number = 0; number < 40; ++number) {
    const Recipe recipe{
        .kind = Recipe::Kind::themed, .number = number, .size = 1000, .theme = &mixed_theme};
    EXPECT_GE(std::stoi(make_themed_input(format, recipe).value().text), 999);
  }
}

TEST(Themes, GiveLegalInputsThatTheirSeedsBringBack) {
  for (const Example& example : documented_examples()) {
    FormatGenerator inputs = inputs_for(example.format);
    const auto largest = inputs.cases_at_limits(1, 40);
    for (std::uint64_t index = 0; index < 40; ++index) {
      const std::optional<TestCase> test = largest->case_at(index);
      if (!test) {
        ASSERT_GE(index, 3U) << example.format;  // A format of one number soon has no new input.
        break;
      }
      const SharedText input = test->input;
      ASSERT_TRUE(try_reading(inputs.format(), input)) << example.format;
      // Groups in a pattern add up to whatever its len() allows.
      ASSERT_TRUE(inputs.size_of(input) <= 41 || contains(example.format, "len(")) << input;
      const std::string seed = largest->seed_at(index, input).value();
      ASSERT_EQ(inputs.input_of(parse_recipe(seed).value()), input.str()) << seed;
    }
  }
}

TEST(Themes, SuitEveryExampleThatNeedsThem) {
  for (const Example& example : documented_examples()) {
    const Format format = parse_format(example.format);
    for (const Theme* theme : themes_for(format, Roles(format))) {
      EXPECT_TRUE(
          make_themed_input(format, {.kind = Recipe::Kind::themed, .size = 60, .theme = theme}))
          << theme->name << '\n'
          << example.format;
    }
  }
}

TEST(Themes, ReachTheLimits) {
  const auto first_line = [](std::string_view source, std::string_view theme) {
    const std::string input =
        inputs_for(source).input_of(parse_recipe(fmt::format("{}-99999.v1.1", theme)).value());
    return input.substr(0, input.find('\n'));
  };
  const std::string_view grid = "r c; repeat r: s; 1 <= r, c <= 900; r*c <= 900; s ~ [.#]{c}";
  EXPECT_EQ(first_line(grid, "highest"), "30 30");
  EXPECT_EQ(first_line(grid, "first-largest"), "900 1");
  EXPECT_EQ(first_line(grid, "first-smallest"), "1 900");
  const std::string_view graph =
      "n m; repeat m: u v; 1 <= n, m <= 990; 1 <= u, v <= n; simple(u, v)";
  EXPECT_EQ(first_line(graph, "highest"), "990 990");
  EXPECT_EQ(first_line(graph, "first-smallest"), "45 990");
  const std::string_view tests =
      "t; repeat t { n; a[n] }; 1 <= t, a <= 99; 1 <= n <= 5000; sum(n) <= 5000";
  EXPECT_EQ(description_of(tests, "highest-5000"), "t = 1; n = 5,000; every a = 99");
  EXPECT_EQ(first_line(tests, "most-tests"), "99");
  EXPECT_EQ(first_line("n; w[n]; 1 <= n <= 9000; w ~ [a-z]{1,10}", "random"), "9000");
  EXPECT_EQ(first_line("n q; repeat q: l r; 1 <= l <= r <= n; 1 <= n, q <= 500", "lowest"),
            "500 500");
  EXPECT_EQ(first_line("n; 2 <= n <= 1e12", "prime"), "99991");
}

TEST(Themes, ReachEveryLimitBetweenThem) {
  for (const char* const source : {
           "n t; repeat t: u v; 1 <= n <= 60; 1 <= t <= n*n; 1 <= u, v <= n; distinct(u, v)",
           "n m; repeat m: u v; 2 <= n <= 60; 1 <= m <= 1770; 1 <= u < v <= n; distinct(u, v)",
           "n m; a[m]; 1 <= m <= n <= 3000; 1 <= a <= n; increasing(a); max(a) == n",
           "n m; repeat m: a b; 2 <= n <= 3000; 1 <= m < n; 1 <= a < b <= n; distinct(b)",
           "h w; repeat h: a[w]; 1 <= h, w <= 70; 1 <= a <= h*w; distinct(all a)",
           "n; repeat n: s; 1 <= n <= 3000; s ~ [a-z]+; len(s) <= 3000; sum(len(s)) <= 3000",
           "t; repeat t { n; a[n] }; 1 <= t, n, a <= 3000; sum(n) <= 3000",
           "n; repeat n { c a[c] }; 1 <= n, c, a <= 50",
           "s; m; a[m]; s ~ [a-z]{2,3000}; 1 <= m <= 3000; 1 <= a < len(s)",
           "n; a[n]; 1 <= n <= 3000; 2 <= a <= 1e9; prime(a); distinct(a)",
       }) {
    FormatGenerator inputs = inputs_for(source);
    const auto cases = inputs.campaign(1, "max");
    for (std::uint64_t index = 0; index < 16; ++index) {
      cases->on_result(index, {.input = cases->case_at(index).value().input});
    }
    for (const LimitReached& reached : inputs.limits_reached()) {
      EXPECT_GE(reached.run, reached.is_size ? reached.limit - 1 : 1)
          << reached.name << " of " << source;
    }
  }
}

TEST(LargeCases, HaveSizesOfEveryMagnitudeAndParity) {
  FormatGenerator inputs = inputs_for("n; a[n]; 1 <= n <= 20000; 1 <= a <= 9");
  const auto cases = inputs.cases_of_every_size(1);
  std::set<std::int64_t> sizes;
  std::set<std::pair<std::size_t, bool>> kinds;
  for (std::uint64_t index = 0; index < 120; ++index) {
    const std::int64_t size = inputs.size_of(cases->case_at(index).value().input);
    sizes.insert(size);
    kinds.emplace(std::to_string(size).size(), size % 2 == 1);
  }
  EXPECT_EQ(kinds.size(), 10U);
  EXPECT_THAT(sizes, testing::IsSupersetOf({19'999, 20'000}));
}

TEST(Themes, AreDescribedInWords) {
  const std::string_view tree =
      "n; repeat n-1: u v w; 2 <= n, w <= 1e5; 1 <= u, v <= n; tree(u, v)";
  EXPECT_EQ(description_of(tree, "highest-1537"), "n = 1,537; a path; every w = 100,000");
  EXPECT_EQ(description_of(tree, "descending-11"), "n = 11; a star; w falls from 95,001 to 5,001");
  EXPECT_EQ(description_of("s; s ~ [a-z]{1,5000}", "last-kind-9"), "s has 9 characters");
  EXPECT_EQ(description_of("s; s ~ [a-z]{1,5000}", "ascending-2000"),
            "s has 2,000 characters, all 'a' or 'b'");
}

TEST(Scaling, RepeatsWhatGrowsAndCutsWhatShrinks) {
  FormatGenerator inputs = inputs_for("n; a[n]; s; 1 <= n, a <= 9; s ~ [a-z]{n}");
  EXPECT_EQ(inputs.resized({"2\n7 3\nxy\n"}, 5).value().input, "5\n7 3 7 3 7\nxyxyx\n");
  EXPECT_EQ(inputs.resized({"3\n7 3 1\nxyz\n"}, 2).value().input, "2\n7 3\nxy\n");
  EXPECT_EQ(inputs.size_of(inputs.resized({"1\n7\nx\n"}, any_size).value().input), 9);
}

TEST(Attacks, FillOneBucketOfThisLibrarysTable) {
  for (const bool are_distinct : {false, true}) {
    Random random(1);
    const std::vector<std::int64_t> keys =
        themed_column(Values::colliding, {1, 1'000'000'000}, 3000, are_distinct, random);
    ASSERT_EQ(keys.size(), 3000U);
    std::unordered_set<std::int64_t> table;
    std::size_t fullest = 0;
    for (const std::int64_t key : keys) {
      table.insert(key);
      fullest = table.size() % 100 == 0 ? std::max(fullest, table.bucket_size(table.bucket(key)))
                                        : fullest;
    }
    EXPECT_GE(fullest, 2000U);
    EXPECT_TRUE(table.size() == keys.size() || !are_distinct);
  }
}

// How many edges SPFA looks at, from the first vertex.
std::size_t steps_of_spfa(const WeightedGraph& graph, int vertices) {
  std::vector<std::vector<std::size_t>> leaving(vertices);
  for (std::size_t index = 0; index < graph.edges.size(); ++index) {
    leaving[graph.edges[index].from].push_back(index);
  }
  std::vector<std::int64_t> distance(vertices, INT64_MAX);
  std::vector<bool> is_queued(vertices);
  distance[0] = 0;
  std::size_t steps = 0;
  for (std::deque<std::int64_t> queue{0}; !queue.empty(); queue.pop_front()) {
    const std::int64_t from = queue.front();
    is_queued[from] = false;
    for (const std::size_t index : leaving[from]) {
      ++steps;
      const std::int64_t to = graph.edges[index].to;
      if (distance[from] + graph.weights[index] < distance[to]) {
        distance[to] = distance[from] + graph.weights[index];
        queue.insert(queue.end(), is_queued[to] ? 0 : 1, to);
        is_queued[to] = true;
      }
    }
  }
  return steps;
}

TEST(Attacks, MakeSpfaQuadratic) {
  for (const GraphShape shape : {GraphShape::fan, GraphShape::grid, GraphShape::funnel}) {
    const auto steps = [&](int vertices) {
      Random random(1);
      return steps_of_spfa(themed_graph(shape, {.vertices = vertices, .edges = 3 * vertices},
                                        {1, 1'000'000}, random),
                           vertices);
    };
    EXPECT_GT(steps(2000), 10 * steps(500)) << static_cast<int>(shape);
  }
}

}  // namespace
}  // namespace refute::format
