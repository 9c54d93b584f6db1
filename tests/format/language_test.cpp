#include <gmock/gmock.h>

#include "base/errors.h"
#include "base/text.h"
#include "format/parse.h"
#include "format/read.h"
#include "tests/format/examples.h"

namespace refute::format {
namespace {

// Empty if the input is legal.
std::string complaint_about(std::string_view source, std::string_view input = "") {
  try {
    const Format format = parse_format(source);
    read_instance(format, input);
    return "";
  } catch (const UsageError& error) {
    return error.what();
  }
}

struct Rulebook {
  std::string_view source;
  std::vector<std::string> legal;  // With / for a line's end.
  std::vector<std::string> illegal;
};

TEST(Language, ReadsTheTenExamples) {
  const std::vector<Example> examples = documented_examples();
  EXPECT_EQ(examples.size(), 10U);
  for (const auto& [source, input] : examples) {
    const Format format = parse_format(source);
    EXPECT_EQ(read_instance(format, input).print(), input);
    EXPECT_EQ(parse_format(format.one_line).one_line, format.one_line);
    EXPECT_EQ(complaint_about(format.one_line, input), "");
    const std::string from_windows =
        "\xef\xbb\xbf" + replaced(replaced(source, "\n", "\r\n"), "  ", "\t");
    EXPECT_EQ(complaint_about(from_windows, input), "");
  }
}

TEST(Language, NotesRulesThatReadTwoWays) {
  EXPECT_TRUE(
      parse_format(R"(t; repeat t: s; 1 <= t <= 2; s ~ [01]; count(s, "1") >= 1)").ambiguity);
  EXPECT_TRUE(parse_format("a b c d; 1 <= a < b, c < d <= 9").ambiguity);
  EXPECT_FALSE(parse_format("n u v; 1 <= u, v <= n <= 9").ambiguity);
  for (const auto& [source, input] : documented_examples()) {
    EXPECT_FALSE(parse_format(source).ambiguity) << source;
  }
}

TEST(Language, SaysWhatARuleMeansWhenItIsBroken) {
  EXPECT_THAT(complaint_about(R"(repeat 2: s; s ~ [01]; count(s, "0") == 1)", "0\n0\n"),
              testing::HasSubstr("the count = 2"));
  EXPECT_THAT(complaint_about("n; x[n]; 1 <= n <= 3; 1 <= x <= 2; distinct(x)", "3\n1 2 1\n"),
              testing::HasSubstr("the bounds allow fewer values"));
}

TEST(Language, TellsLegalInputsFromIllegalOnes) {
  const std::vector<Rulebook> rulebooks{
      {"n; -5 <= n <= 1.5e1",
       {"-5", "15 //"},
       {"16", "-6", "01", "-0", "+1", "1.0", "", "1 1", "1/1"}},
      {"n; 1 <= n <= 1e17 + 1",
       {"100000000000000001"},
       {"100000000000000002", "99999999999999999999"}},
      {"a b; -9 <= a, b <= 9; a / b == -2; a % b == 1", {"-3 2"}, {"-4 2", "1 0"}},
      {R"(n; $1 \le n \le 2 \times 10^{5}$)", {"200000"}, {"200001"}},
      {"n m; 1 ≤ n ≤ 1,000, −1 ≤ m ≤ 2·n", {"1000 2000", "1 -1"}, {"1001 1", "2 5"}},
      {"n u v; 1 <= n <= 9; 1 ≤ u, v ≤ n, u ≠ v", {"3 1 3"}, {"3 2 2", "3 4 1"}},
      {"a[2]; -2^63 <= a <= 2^63-1; sorted(a)",
       {"-9223372036854775808 9223372036854775807"},
       {"0 -9223372036854775808", "-9223372036854775809 0"}},
      {"n; a[n]; 1 <= n <= 3; 0 <= a_x < n; permutation(a)", {"2/1 0"}, {"2/1 2", "2/0 0"}},
      {"n k\n - 10 <= k <= n(n+1)/2\n1 <= n <= 100 000",
       {"100000 -10", "3 6"},
       {"3 7", "100001 0"}},
      {"1 100 x; 0 <= x <= 1", {"1 100 0"}, {"1100 0"}},
      {R"(n; repeat n { "A" x | "R" r }; 1 <= n <= 9; 1 <= x, r <= 2; distinct(r))",
       {"3/A 1/A 1/R 1"},
       {"2/R 1/R 1"}},
      {R"(n; repeat n { "A" | "R" r }; 1 <= n <= 9; permutation(r))", {"2/A/R 1"}, {"2/A/R 2"}},
      {R"(t; repeat t: s; 1 <= t <= 2; s ~ [01]; count(each s, "1") >= 1)", {"2/1/1"}, {"2/1/0"}},
      {R"(t; repeat t: s; 1 <= t <= 2; s ~ [01]; count(all s, "1") == 1)", {"2/1/0"}, {"2/1/1"}},
      {"c; c in {1,200,300}", {"200"}, {"1200300", "2"}},
      {R"(k b[k]; ""; 7 "x y"; 0 <= k, b <= 2)",
       {"0//7 x y", "2 1 1//7 x y"},
       {"1//7 x y", "0/7 x y", "0//8 x y"}},
      {"n; a[n]; 0 <= n <= 2; 0 <= a <= 9; min(a) == 3; sum(a) <= 7",
       {"0", "0/", "2/3 4"},
       {"1/4", "2/3 5"}},
      {"repeat 2: a[2]; 0 <= a <= 9; sum(a) <= 3; sum(all a) == 5",
       {"1 2/0 2"},
       {"4 0/1 0", "1 1/1 1"}},
      {"a[2]; repeat sum(a): x; 0 <= a, x <= 2", {"1 1/0/2"}, {"1 1/0"}},
      {"repeat 2: 1 x | 2 x y; 0 <= x <= 5; x < y <= 9; sum(x) <= 6",
       {"1 5/2 1 2"},
       {"2 1 1/1 0", "1 5/2 2 3", "3 1/1 1"}},
      {"repeat 1: x; repeat 1: x; 1 <= x <= 2", {"1/2"}, {"3/1", "1/3"}},
      {"repeat until \"0 0\": a b; 1 <= a, b <= 9", {"1 2/3 4/0 0"}, {"1 2", "0 0", "1 2/0 0/1 1"}},
      {"repeat 2..3 until eof: a; 1 <= a <= 9", {"1/2", "1/2/3/"}, {"1", "1/2/3/4"}},
      {"s; s ~ (ab|#.)?[^a-y]{2}\\;", {"zz;", "#.1z;", "abzz;"}, {"za;", "xxzz;", "zz"}},
      {"s; s ~ [a-z ]{0,3}", {"", "a b", " a"}, {"abcd", "A"}},
      {"s; s ~ (a|aa)*b; |s| <= 99", {std::string(80, 'a') + "b"}, {std::string(80, 'a')}},
      {"a b; a, b ~ [xy]; a != b", {"x y"}, {"x x"}},
      {"x; -1 <= x < 0.5; decimals(x) <= 2", {"-1", "0.49", "-0.5"}, {"0.5", "0.123", ".1", "0."}},
      {"x; 0 <= x <= 1; decimals(x) == 2", {"0.50"}, {"0.5", "1"}},
      {"x y; 10^{-2} <= x <= 1; 1e-2 <= y <= 1; decimals(x, y) <= 3",
       {"0.01 0.01"},
       {"0.009 1", "1 0.009"}},
      {"repeat 1: k a[k]; 1 <= a[i][j] <= k_i <= 2; a_{i,j} != 2", {"2 1 1"}, {"1 2", "2 1 2"}},
      {"a[3]; 0 <= a <= 9; sorted(a)", {"1 1 2"}, {"1 2 1"}},
      {"a[3]; 0 <= a <= 9; increasing(a)", {"0 1 2"}, {"1 1 2"}},
      {"a[3]; permutation(a)", {"3 1 2"}, {"0 1 2", "1 1 2"}},
      {"repeat 2: x y; 0 <= x, y <= 9; distinct(x, y)", {"1 2/2 1"}, {"1 2/1 2"}},
      {"repeat 3: u v; 0 <= u, v < 4; tree(u, v)", {"0 1/1 2/3 1"}, {"0 1/1 2/2 0", "0 1/1 0/2 3"}},
      {"repeat 2: u v; 1 <= u, v <= 3; simple(u, v)", {"1 2/1 3"}, {"1 2/2 1", "1 1/2 3"}},
      {"repeat 2: u v; 1 <= u < v <= 3; connected(u, v)", {"1 2/1 3"}, {"1 2/1 2"}},
      {"repeat 3: u v; 1 <= u, v <= 1e9; dag(u, v)", {"1 2/2 999/1 999"}, {"1 2/2 999/999 1"}},
      {"p; p <= 2^62; prime(p)", {"2", "2305843009213693951"}, {"1", "3215031751"}},
  };
  for (const auto& [source, legal, illegal] : rulebooks) {
    for (const std::string& input : legal) {
      EXPECT_EQ(complaint_about(source, replaced(input, "/", "\n")), "") << source;
    }
    for (const std::string& input : illegal) {
      EXPECT_NE(complaint_about(source, replaced(input, "/", "\n")), "")
          << source << " on " << input;
    }
  }
}

TEST(Language, NamesTheLineAndTheRuleThatAnInputBreaks) {
  const std::string source = "n; repeat n: l r; 1 <= n <= 5; 1 <= l <= r <= 9";
  EXPECT_EQ(complaint_about(source, "2\n1 2\n4 3\n"),
            "line 3: l = 4, r = 3 breaks `1 <= l <= r <= 9`");
  EXPECT_EQ(complaint_about(source, "2\n1 2\n"),
            "line 3: expected l, but found the end of the input");
  EXPECT_THAT(complaint_about(source, "999999999999\n"), testing::HasSubstr("too short"));
}

TEST(Language, PointsAtAMistakeAndOffersAFix) {
  EXPECT_EQ(complaint_about("n\nk ≤ 5, 1 ≤ m ≤ 9\nk\n"),
            "--format:2:12: unknown name 'm'; choose from n, k\n"
            "  k ≤ 5, 1 ≤ m ≤ 9\n"
            "             ^");
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"n; a[n]; 1 <= n <= 5", "`1 <= a <= 100`"},
      {"n; n >= 1", "no upper bound"},
      {"n, m", "by spaces"},
      {"n; a[n][n]", "repeat n: a[m]"},
      {"a[n]; n; 1 <= n, a <= 5", "come earlier"},
      {"n; repeat n\n  x", "indented"},
      {"n; repeat n x", "':' or '{'"},
      {"n; n", "is taken"},
      {"a b; a, b ~ x\fy", "control character"},
      {"x y | a b", "its own literal"},
      {"a[2]; b[2]; a <= b", "apply nowhere"},
      {"1 a | 2 b; a <= b", "apply nowhere"},
      {"1 n | 2 s; 1 <= n <= 9; s ~ [ab]{n}", "another alternative"},
      {"a[2]; distnct(a)", "distinct"},
      {"repeat 2: u v; tree(u, v)", "1 <= u, v <= n"},
      {"s; s ~ [a-z]+", "len(s) <= 100"},
      {"s; s ~ [a-z]{3}; s <= 5", "len(s)"},
      {"s; s ~ [a-z", "no ']'"},
      {"n; 1 <= n <= 1e30", "as text"},
      {"t; repeat t: n; a[n]", "repeat t { n; a[n] }"},
      {"a[2]; distinct a", "distinct(a)"},
      {"nv m; m <= nv(nv-1)/2", "nv*("},
      {"n; a1 a2 ... an", "a[n]"},
      {"n; for i in 1..n: x", "repeat i = 1..n"},
      {"s t; s ~ [ab]{2}, t ~ [ab]{2}", "with ';'"},
      {"a[2]; 1 <= a[i", "']'"},
      {"a; 1 <= a <= 1e18; a*a*a >= 1", "overflow"},
      {"n; 1 <= n <= 5; n > 7", "no input exists"},
      {"n; 1 <= n <= " + std::string(5000, '(') + "1", "operands"},
      {replaced(std::string(9, '.'), ".", "repeat 1: ") + "x", "at most 8"},
      {std::string(30'000, 'n'), "at most 20000 bytes"},
  };
  for (const auto& [source, advice] : mistakes) {
    EXPECT_THAT(complaint_about(source), testing::HasSubstr(advice)) << excerpt(source, 60);
  }
}

TEST(Language, RefusesWhatWouldNotMeanWhatItDoesInAStatement) {
  const std::vector<std::pair<std::string, std::string>> misreadings{
      {"a[3]; 1 <= a <= 9; a_i != a_j", "distinct(a)"},
      {"repeat 2: s; s_1 ~ [ab]", "for every s alike"},
      {"x; 0.0 <= x <= 1", "decimals(x)"},
      {"x; -1.5 <= x <= 1", "decimals(x)"},
      {"x; |x| <= 9.99", "decimals(x)"},
      {"x; 2^-1 <= x <= 1; decimals(x) <= 1", "negative exponent"},
      {"n m; 1<=n<=100,100<=m<=1e9", "one number or two"},
      {"s; s ~ \"[a-z]{3}\"", "without quotes"},
      {"s; s ~ ^[a-z]{3}", "without quotes"},
      {"s; s ~ [a-z]{3}$", "without quotes"},
      {"s; s ~ \\w{3}", "[a-zA-Z]"},
      {"s; s ~ [a-z]; 1 <= |s| <= 100", "put +"},
      {"s; 1 <= |s| <= 100", "no pattern"},
  };
  for (const auto& [source, advice] : misreadings) {
    EXPECT_THAT(complaint_about(source), testing::HasSubstr(advice)) << source;
  }
}

}  // namespace
}  // namespace refute::format
