// From statements, all written for these tests, to formats.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/errors.h"
#include "base/files.h"
#include "base/random.h"
#include "base/text.h"
#include "format/parse.h"
#include "statement/statement.h"

namespace refute::statement {
namespace {

using testing::HasSubstr;
using testing::Not;

// On one line, without the padding before a mark.
std::string format_read_from(std::string_view statement) {
  std::string text = format_of(parse_statement(statement)).print();
  while (contains(text, "  ")) {
    text = replaced(text, "  ", " ");
  }
  return replaced(trim_end(text), "\n", "; ");
}

// Each argument has a / for a line's end.
std::string with_diagram(std::string_view diagram, std::string_view constraints,
                         std::string_view sample, std::string_view output = "Print the answer.") {
  return replaced(fmt::format("## Constraints//- {}//## Input//```/{}/```//## Output//{}//"
                              "## Sample Input 1//```/{}/```//## Sample Output 1//```/1/```/",
                              replaced(constraints, "/", "/- "), diagram, output, sample),
                  "/", "\n");
}

std::string with_prose(std::string_view input, std::string_view sample) {
  return fmt::format(
      "<html><body><div>Input</div><p>{}</p><div>Output</div><p>Print the answer.</p>"
      "<div>Example</div><div>Input</div><pre>{}\n</pre><div>Output</div><pre>1\n</pre>",
      replaced(input, "\n", "</p><p>"), replaced(sample, "/", "\n"));
}

const std::string candles = read_file(REFUTE_SOURCE_DIR "/tests/statement/pages/candles.html");
constexpr std::string_view candles_format = "N; A[N]; 1 <= N <= 2*10^5; 1 <= A <= 10^9";

TEST(Statement, GivesTheFormatTheSamplesAndTheLimits) {
  const Statement statement = parse_statement(candles);
  EXPECT_EQ(statement.title, "B - Candles");
  EXPECT_EQ(statement.judge, "atcoder");
  EXPECT_EQ(statement.seconds, 3);
  EXPECT_EQ(statement.memory_mb, 512);
  ASSERT_EQ(statement.samples.size(), 2U);
  EXPECT_EQ(statement.samples[0].input, "3\n4 1 2\n");
  EXPECT_EQ(statement.samples[0].answer, "7\n");
  EXPECT_EQ(format_read_from(candles), candles_format);
  EXPECT_EQ(format_read_from("\xef\xbb\xbf" + replaced(candles, "\n", "\r\n")), candles_format);
}

TEST(Statement, TakesAFormulaFromRenderedMarkupOnce) {
  const std::string formula = R"(1 \leq N \leq 2 \times 10^5)";
  for (
      const std::string& markup : {
          R"(<span class="katex"><span class="katex-mathml"><math><semantics><mrow><mn>1</mn></mrow>)"
          R"(<annotation encoding="application/x-tex">)" +
              formula +
              R"(</annotation></semantics></math></span><span class="katex-html" )"
              R"(aria-hidden="true">1≤N≤2×105</span></span>)",
          R"(<span class="MathJax">1≤N≤2×105</span><script type="math/tex">)" + formula +
              "</script>",
          "$$$" + formula + "$$$",
          std::string(
              R"(<span class="tex-span">1&thinsp;≤&thinsp;<i>N</i> ≤ 2·10<sup>5</sup></span>)"),
          std::string("1 ≤ N ≤ 2×10⁵"),
      }) {
    EXPECT_EQ(format_read_from(replaced(candles, "<var>" + formula + "</var>", markup)),
              candles_format)
        << markup;
  }
}

TEST(Statement, ReadsDiagramsAndConstraints) {
  struct Reading {
    std::string_view diagram;
    std::string_view constraints;
    std::string_view sample;
    std::string_view format;
  };
  for (
      const auto& [diagram, constraints, sample, format] : std::vector<Reading>{
          {R"(N/u_1 v_1/\vdots/u_{N-1} v_{N-1})",
           R"($2 \le N \le 100\,000$/$1 \le u_i, v_i \le N$/The given graph is a tree.)",
           "3/1 2/2 3", "N; repeat N-1: u v; 2 <= N <= 100000; 1 <= u, v <= N; tree(u, v)"},
          {R"(H W/S_1/\vdots/S_H)",
           R"($1 \le H, W \le 50$/$S_i$ is a string of length $W$ consisting of `.` and `#`.)",
           "2 3/..#/#..", "H W; repeat H: S; 1 <= H, W <= 50; S ~ [.#]{W}"},
          {R"(N/P_1 \ldots P_N)",
           R"($1 \le N \le 9$/$P$ は $(1, \ldots, N)$ の順列/入力はすべて整数)", "2/2 1",
           "N; P[N]; 1 <= N <= 9; permutation(P)"},
          {R"(N M/X_1 \ldots X_M)", R"($1 \le M \le N \le 99$/$1 \le X_1 < \dots < X_M \le N$)",
           "5 2/1 4", "N M; X[M]; 1 <= M <= N <= 99; 1 <= X <= N; increasing(X)"},
          {R"(N/x_1 y_1/\vdots/x_N y_N)",
           R"($1 \le N \le 9$/$|x_i|, |y_i| \le 99$/$(x_i, y_i) \neq (x_j, y_j)$ if $i \neq j$)",
           "2/0 0/-1 0", "N; repeat N: x y; 1 <= N <= 9; |x|, |y| <= 99; distinct(x, y)"},
          {R"(N/A_1 \ldots A_N)",
           R"($2 \le N \le 9$/$0 \le A_i \le 9$/$A_i \neq A_{i+1}$/$A_1 = 0$)", "2/0 1",
           "N; A[N]; 2 <= N <= 9; 0 <= A <= 9; A[i] != A[i+1]; A[1] == 0"},
          {R"(N/S_1/\vdots/S_N)",
           R"($1 \le N \le 9$/$S_i$ is a string of length $2$ consisting of `o` and `x`./$S_i$ contains at least one `x`.)",
           "1/ox", R"(N; repeat N: S; 1 <= N <= 9; S ~ [ox]{2}; count(each S, "x") >= 1)"},
          {"S", R"($S$ is a string of length $2$ consisting of digits from `1` to `9`.)", "12",
           "S; S ~ [1-9]{2}"},
          {R"(N/u_1 v_1/\vdots/u_{N-1} v_{N-1})", R"($2 \le N \le 9$/$1 \le u_i, v_i \le N$)",
           "2/1 2", "N; repeat N-1: u v; 2 <= N <= 9; 1 <= u, v <= N; tree(u, v) # guess"},
          {"S", R"($2 \le |S| \le 9$/$S$ consists of `x` and `y`./$S$ contains both `x` and `y`.)",
           "xy", R"(S; 2 <= |S| <= 9; S ~ [xy]+; count(S, "x") >= 1; count(S, "y") >= 1)"},
          {"N", R"($1 \le N < 10^{100}$)", "12", "N; N ~ [1-9][0-9]{0,99}"},
          {"S", R"($1 \le |S| \le 9$/Each character of $S$ is a digit from `1` to `9`.)", "12",
           "S; 1 <= |S| <= 9; S ~ [1-9]+"},
          {"C_1 C_2", R"($C_i$ is an uppercase English letter./$C_1 \neq C_2$)", "AB",
           "C; C ~ [A-Z]{2}; C[1] != C[2]"},
          {"A B", R"($0 \le A, B \le 9$/$A \equiv B \pmod{3}$)", "1 4",
           "A B; 0 <= A, B <= 9; A % 3 == B % 3"},
          {"N", R"($1 \le N, \le 400, 000$)", "3", "N; 1 <= N <= 400000"},
          {R"(N/f(1) \ldots f(N))", R"($1 \le N \le 9$/$1 \le f(i) \le N$)", "2/2 2",
           "N; f[N]; 1 <= N <= 9; 1 <= f <= N"},
          {"A B C D", R"($1 \le A, B, C, D \le 9$/$(A, B)$ and $(C, D)$ are distinct.)", "1 1 1 2",
           "A B C D; 1 <= A, B, C, D <= 9; (A, B) != (C, D)"},
          {R"(N/S_1/\vdots/S_N)",
           R"($2 \le N \le 9$/$S_i$ is a string of length $N$ consisting of `0` and `1`./$S_{i,i} = 0$)",
           "2/01/10", R"(N; repeat N: S; 2 <= N <= 9; S ~ [01]{N}; S[i][i] == "0")"},
          {"N", R"($1 \le N \le 999$/In the tests for 40 points, $N \le 10$.)", "7",
           "N; 1 <= N <= 999"},
      }) {
    EXPECT_EQ(format_read_from(with_diagram(diagram, constraints, sample)), format);
  }
}

TEST(Statement, ReadsALayoutFromProse) {
  EXPECT_EQ(
      format_read_from(with_prose(
          R"(The first line contains one integer $$$t$$$ ($$$1 \le t \le 10^4$$$) — the number of test cases.
The first line of each test case contains two integers $$$n$$$ and $$$k$$$ ($$$1 \le k \le n \le 10^5$$$).
The second line contains $$$n$$$ distinct integers $$$h_1, h_2, \ldots, h_n$$$ ($$$0 \le h_i \le 10^9$$$) — the heights.
It is guaranteed that the sum of $$$n$$$ over all test cases does not exceed $$$10^5$$$.)",
          "2/2 1/5 0/1 1/7")),
      "t; repeat t:;  n k;  h[n]; 1 <= t <= 10^4; 1 <= k <= n <= 10^5; 0 <= h <= 10^9; "
      "distinct(h); "
      "sum(n) <= 10^5");
  EXPECT_EQ(format_read_from(with_prose(
                R"(The first line has an integer $$$m$$$ ($$$1 \le m \le 50$$$).
Each of the next $$$m$$$ lines contains a word of at most $$$20$$$ lowercase English letters.)",
                "2/ab/c")),
            "m; repeat m: s; 1 <= m <= 50; s ~ [a-z]+; len(s) <= 20");
}

TEST(Statement, QuotesWhatItDoesNotUnderstand) {
  const auto read = [](std::string_view extra) {
    return format_read_from(
        with_diagram(R"(N/A_1 \ldots A_N)",
                     fmt::format(R"($1 \le N \le 9$/$1 \le A_i \le 9$/{})", extra), "2/1 2"));
  };
  EXPECT_THAT(read("Some two lamps light the whole street."),
              HasSubstr("# unread: Some two lamps light the whole street."));
  // The samples break this one, so it has been misread.
  EXPECT_THAT(read("$A_i$ is even."), testing::AllOf(HasSubstr("# unread:"), Not(HasSubstr("%"))));
  EXPECT_THAT(read("The $A_i$ of the winners are never distinct from the losers'."),
              HasSubstr("# unread:"));
  EXPECT_THAT(format_read_from(with_diagram("N K", R"($1 \le N \le 9$)", "2 5")),
              testing::ContainsRegex("K <= [0-9]+ # guess"));
}

TEST(Statement, ReadsConditionsAmongTheBounds) {
  const auto read = [](std::string_view bounds, std::string_view rest = "") {
    return format_read_from(
        with_prose(fmt::format("The first line contains two integers $$$n$$$ and $$$k$$$ ({}).\n{}",
                               bounds, rest),
                   "4 1"));
  };
  const std::string bounds = R"($$$1 \le n, k \le 99$$$)";
  EXPECT_EQ(read(bounds + ", $$$n$$$ is even"), "n k; 1 <= n, k <= 99; n % 2 == 0");
  EXPECT_THAT(read("$$$k$$$ is $$$-1$$$ or $$$1$$$"), HasSubstr("k in {-1, 1}"));
  EXPECT_EQ(read(bounds, "For 30 points, the limits are:\n$$$1 \\le n \\le 5$$$"),
            "n k; 1 <= n, k <= 99");
}

TEST(Statement, StopsAPhraseAtTheEndOfItsClause) {
  EXPECT_THAT(
      format_read_from(with_diagram(
          R"(N/x_1 y_1/\vdots/x_N y_N)",
          R"($1 \le N, x_i, y_i \le 9$/No two wells coincide and no three make a right angle.)",
          "2/1 1/1 2")),
      HasSubstr("# unread: No two wells"));
}

TEST(Statement, GuessesFromTheWordsOfAnUnreadSentence) {
  const auto grid = [](std::string_view promise) {
    return format_read_from(with_diagram(
        R"(H W/S_1/\vdots/S_H)",
        fmt::format(
            R"($3 \le H, W \le 9$/$S_i$ is a string of length $W$ consisting of `.` and `#`./{})",
            promise),
        "3 3/###/#.#/###"));
  };
  EXPECT_THAT(
      grid("A fence runs along the border."),
      testing::AllOf(HasSubstr(R"(S[H][j] == "#" # guess)"), HasSubstr("# unread: A fence")));
  EXPECT_THAT(grid("The garden has exactly one pond."), HasSubstr(R"(count(S, ".") == 1 # guess)"));

  const auto list = [](std::string_view limit) {
    return format_read_from(with_diagram(
        R"(N/A_1 \ldots A_N)",
        fmt::format(R"($1 \le N \le 99$/$1 \le A_i \le {}$/Nobody was born on the same day.)",
                    limit),
        "2/1 2"));
  };
  EXPECT_THAT(list("365"), HasSubstr("distinct(A) # guess"));
  // That would keep N from its limit.
  EXPECT_THAT(list("7"), Not(HasSubstr("distinct")));

  EXPECT_THAT(format_read_from(with_diagram(
                  R"(Q/query_1/\vdots/query_Q/```//```/1 x/2)",
                  R"($1 \le Q, x \le 9$/The shelf is not empty when a book is taken.)", "2/1 5/2")),
              HasSubstr("count(earlier kind == 2) < count(earlier kind == 1) # guess"));
}

TEST(Statement, SumsSizesOverAllTests) {
  EXPECT_THAT(
      format_read_from(with_prose(
          R"(The first line contains the number of test cases $$$t$$$ ($$$1 \le t \le 99$$$).
The first line of each test case contains an integer $$$n$$$ ($$$1 \le n \le 99$$$).
Each of the next $$$n$$$ lines contains a string $$$s_i$$$ of lowercase English letters.
It is guaranteed that $$$\sum |s_i| \le 500$$$.)",
          "2/2/ab/c/1/xyz")),
      HasSubstr("sum(all |s|) <= 500"));
}

TEST(Statement, TellsAConstructionFromAPlainAnswer) {
  const auto has_many_answers = [](std::string_view output, std::string_view answer) {
    return parse_statement(
               replaced(with_diagram("N", R"($1 \le N \le 9$)", "7", output), "```\n1\n", answer))
        .allows_many_answers;
  };
  const std::string plan = "If there is no plan, print `-1`. Otherwise, print $N$ integers.";
  EXPECT_TRUE(has_many_answers(plan, "```\n2 1\n"));
  EXPECT_FALSE(has_many_answers(plan + " Take the lexicographically first.", "```\n2 1\n"));
  EXPECT_TRUE(has_many_answers("If it is possible, show one way to do so.", "```\n2 1\n"));
  EXPECT_FALSE(has_many_answers("Construct a tower. The answer is unique.", "```\n2 1\n"));
  EXPECT_FALSE(has_many_answers("Construct a tower, and print its height.", "```\n5\n"));
}

TEST(Statement, NeverBelievesAnExponentThatWasLostInCopying) {
  const std::string copied =
      "Constraints\n1≤N≤105\nInput\nThe first line contains an integer N.\nOutput\nPrint it.\n"
      "Sample Input 1\n7\nSample Output 1\n7\n";
  EXPECT_THAT(format_read_from(copied),
              testing::AllOf(HasSubstr("N <= 10^5 # guess"), HasSubstr("# unread: 1≤N≤105")));
  EXPECT_EQ(format_read_from(replaced(copied, "105", "10 \n5\n ")), "N; 1 <= N <= 10^5");
  EXPECT_EQ(format_read_from(with_diagram("N", R"($1 \le N \le 105$)", "7")), "N; 1 <= N <= 105");
}

TEST(Statement, ReadsWhatChromeCopiesOfKaTeX) {
  const std::string copied =
      "Constraints\n1\n≤\n𝑁\n≤\n10\n5\n1≤N≤10 \n5\n \n0\n≤\n𝐴\n𝑖\n≤\n9\n0≤A \ni\n\u200b\n "
      "≤9\nInput\n𝑁\nN\n"
      "𝐴\n1\nA \n1\n\u200b\n  \n…\n… \n𝐴\n𝑁\nA \nN\n\u200b\n \nOutput\nPrint the sum.\n"
      "Sample Input 1\n2\n2 3\nSample Output 1\n5\nThe shelf has \n2\n2 candles on it.\n";
  EXPECT_EQ(format_read_from(copied), "N; A[N]; 1 <= N <= 10^5; 0 <= A <= 9");
  EXPECT_EQ(parse_statement(copied).samples.at(0).answer, "5\n");
}

TEST(Statement, ReadsARepeatWithinARepeat) {
  const std::string statement = with_diagram(
      "N/m_1/p_{1,1} e_{1,1}/:/p_{1,m_1} e_{1,m_1}/:/m_N/p_{N,1} e_{N,1}/:/p_{N,m_N} e_{N,m_N}",
      R"($1 \le N, m_i \le 9$/$2 \le p_{i,j}, e_{i,j} \le 99$)", "2/1/7 2/2/2 2/5 3");
  EXPECT_THAT(
      format_read_from(statement),
      testing::AllOf(HasSubstr("repeat m: p e"), HasSubstr("<= 99"), Not(HasSubstr("guess"))));
}

TEST(Statement, SaysHowOutputsAreJudged) {
  const auto judged = [](std::string_view output) {
    return parse_statement(with_diagram("N", R"($1 \le N \le 9$)", "7", output));
  };
  EXPECT_EQ(judged("An absolute or relative error of at most $10^{-6}$ is accepted.").tolerance,
            1e-6);
  EXPECT_TRUE(judged("If several routes are shortest, print any of them.").allows_many_answers);
  EXPECT_TRUE(judged("Print any number that occurs twice.").allows_many_answers);
  EXPECT_TRUE(judged("Print the towns in any order.").allows_many_answers);
  EXPECT_FALSE(judged("Print the sum. 스페셜 저지 제작").allows_many_answers);
  EXPECT_TRUE(judged("Print YES or NO, in any case.").ignores_case);
  EXPECT_FALSE(judged("Print the length of the route.").allows_many_answers);
  const Statement interactive = judged("This is an interactive problem.");
  EXPECT_TRUE(interactive.is_interactive);
  EXPECT_THROW(format_of(interactive), UsageError);
}

TEST(Statement, TakesAnExampleInTheStoryForNoSample) {
  const std::string rest = with_diagram("$N$", R"($1 \le N \le 9$)", "3");
  EXPECT_EQ(format_read_from("## Problem Statement\n\n### Example\n\n```\n01 | 10\n```\n\n" + rest),
            "N; 1 <= N <= 9");
}

TEST(Statement, ReadsAMatrixWithDiagonalDots) {
  EXPECT_EQ(format_read_from(with_diagram(
                R"($N$/$A_{1,1} \ldots A_{1,N}$/$\vdots \ddots \vdots$/$A_{N,1} \ldots A_{N,N}$)",
                R"($1 \le N \le 20$/$0 \le A_{i,j} \le 5$)", "2/0 1/2 3")),
            "N; repeat N: A[N]; 1 <= N <= 20; 0 <= A <= 5");
}

TEST(Statement, RefusesOtherFilesAndThosePastItsLimits) {
  const auto complains = [](std::string_view words) {
    return testing::ThrowsMessage<UsageError>(HasSubstr(words));
  };
  EXPECT_THAT([] { parse_statement("int main() {}\n"); }, complains("no statement"));
  EXPECT_THAT([] { parse_statement("%PDF-1.7 Input"); }, complains("no PDF"));
  EXPECT_THAT([] { parse_statement(""); }, complains("no statement"));
  EXPECT_THAT([] { parse_statement(std::string(max_statement_bytes + 1, 'a')); },
              complains("8 MB"));
  EXPECT_THAT([] { parse_statement("<html>" + replaced(std::string(9999, '.'), ".", "<div>")); },
              complains("256"));
}

TEST(Statement, GivesAFormatOrAnErrorWhateverIsCutOut) {
  int formats = 0;
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    std::string damaged = candles;
    for (int cuts = 0; cuts < 3; ++cuts) {
      damaged.erase(random.below(damaged.size()), random.below(20));
    }
    std::string source;
    try {
      source = format_of(parse_statement(damaged)).print();
    } catch (const UsageError&) {
      continue;
    }
    EXPECT_NO_THROW(format::parse_format(source)) << source;
    ++formats;
  }
  EXPECT_GT(formats, 75);
}

TEST(PastedRules, BecomePlainOnTheirOwnLines) {
  EXPECT_EQ(without_tex("n m\n$1 \\le m \\le \\frac{n(n-1)}{2}$\n2 <= n <= 9"),
            "n m\n1 <= m <= n*(n-1)/2\n2 <= n <= 9");
}

}  // namespace
}  // namespace refute::statement
