#include "report/output_diff.h"

#include <gmock/gmock.h>

#include "base/random.h"
#include "tests/report/samples.h"

namespace refute {
namespace {

using samples::repeated;
using samples::wrong_answer;
using testing::HasSubstr;

// With the marks in braces, and '/' between lines.
std::string braced(const Excerpt& part) {
  std::string text;
  for (const ExcerptLine& line : part.lines) {
    text += &line == part.lines.data() ? "" : "/";
    for (const TextRun& run : line) {
      text += run.kind == TextRun::Kind::marked ? '{' + run.text + '}' : run.text;
    }
  }
  return text;
}

std::string marked(const std::string& expected, const std::string& actual,
                   Extent extent = {9, 40}) {
  const OutputDiff comparison = compare_outputs(wrong_answer(expected, actual), extent);
  return braced(comparison.expected) + " | " + braced(comparison.actual);
}

TEST(OutputDiff, MarksCellsOneByOneAndNumbersWhole) {
  EXPECT_EQ(marked("O.O\n...\n", "O.O\n.O.\n"), "O.O/.{.}. | O.O/.{O}.");
  EXPECT_EQ(marked("kraj 19\n", "kraj 18\n"), "kraj {19} | kraj {18}");
  EXPECT_EQ(marked(".O.", ".0."), ".{O}. | .{0}.");
}

TEST(OutputDiff, RecoversAfterALongerToken) {
  EXPECT_EQ(marked("1 9 3", "1 10 3"), "1 {9} 3 | 1 {10} 3");
}

TEST(OutputDiff, MarksWhatOnlyOneSideHas) {
  EXPECT_EQ(marked("1 2\n3\n", "1\n"), "1 {2}/{3} | 1");
  EXPECT_EQ(marked("..\n", "...\n"), ".. | ..{.}");
  EXPECT_EQ(marked("5\n", ""), "{5} | (nothing)");
}

TEST(OutputDiff, IgnoresWhitespaceThatTheJudgeAccepts) {
  EXPECT_EQ(marked("1\n2\n", "1  \n3 \n\n\n"), "1/{2} | 1/{3}");
  EXPECT_EQ(marked("1\n2\n", "1 \n2"), "1/2 | 1/2");
}

TEST(OutputDiff, ShowsWhitespaceThatTheJudgeRejects) {
  EXPECT_EQ(marked("1 2", "1  2"), "1 2 | 1 {·}2");
  EXPECT_EQ(marked("1 2", "1\t2"), "1{·}2 | 1{\\t}2");
  EXPECT_EQ(marked("O.O", "O . O "), "O.O | O{·}.{·}O");
  EXPECT_EQ(marked("7", " 7"), "7 | {·}7");
  EXPECT_THAT(marked("7", "\n7"), HasSubstr("| {(blank line)}/"));
  EXPECT_THAT(compare_outputs(wrong_answer("7", "\n7"), {9, 40}).summary,
              HasSubstr("Only whitespace differs, first at line 1, column 1."));
}

OutputDiff diff_under(const Comparison& comparison, const std::string& expected,
                      const std::string& actual, Extent extent = {9, 40}) {
  refute::Run run = wrong_answer(expected, actual);
  run.comparison = comparison;
  return compare_outputs(run, extent);
}

TEST(OutputDiff, MarksOnlyWhatTheComparisonRejects) {
  using Mode = Comparison::Mode;
  const auto actual = [](const Comparison& comparison, const char* right, const char* wrong) {
    return braced(diff_under(comparison, right, wrong).actual);
  };
  EXPECT_EQ(actual({.ignore_case = true}, "YES\nABC", "Yes\nabd"), "Yes/ab{d}");
  EXPECT_EQ(actual({Mode::tokens}, "1 2 3", " 1  2 4"), " 1  2 {4}");
  EXPECT_EQ(actual({Mode::tokens}, "ab 3", "a b 3"), "a{·}b 3");
  EXPECT_EQ(actual({Mode::floats}, "0.5 0.25", "0.5000001 0.3"), "0.5000001 {0.3}");
  EXPECT_EQ(actual({Mode::spaces}, "1 2", "1  2"), "1 {·}2");
}

TEST(OutputDiff, CropsAroundTheFirstDifferenceThatCounts) {
  const Comparison tolerant{Comparison::Mode::floats};
  EXPECT_EQ(diff_under(tolerant, repeated("0.5\n", 100), repeated("0.50\n", 99) + "0.7").summary,
            "1 of 100 lines differs, first at line 100, column 3.");
  const OutputDiff wide =
      diff_under(tolerant, repeated("0.5 ", 100), repeated("0.50000 ", 99) + "0.7");
  EXPECT_THAT(braced(wide.expected), HasSubstr("{0.5}"));
  EXPECT_THAT(braced(wide.actual), HasSubstr("{0.7}"));
}

TEST(OutputDiff, DoesNotBlameALineBreakThatIsAccepted) {
  const Comparison by_token{Comparison::Mode::tokens};
  const OutputDiff column = diff_under(by_token, "1 2 3", "1\n2\n4\n");
  EXPECT_EQ(braced(column.actual), "1 2 {4}");
  EXPECT_THAT(column.summary, HasSubstr("Line breaks do not count"));
  EXPECT_EQ(braced(diff_under(by_token, "1\n2\n3", "1 2 3 4 5").actual), "1/2/3/{4} {5}");
  // Here the line that ends early is the fault.
  EXPECT_EQ(braced(diff_under(by_token, "1 2 3\n4 5", "1 2\n4 5").actual), "1 2/4 5");
}

TEST(OutputDiff, EscapesControlBytesAndMarksWholeCharacters) {
  EXPECT_EQ(marked("7", std::string("7\0\x1b\xff", 4)), "7 | 7{\\x00\\x1b\\xff}");
  EXPECT_EQ(marked("가", "각"), "{가} | {각}");
}

TEST(OutputDiff, LeavesTheOutputOfACrashUnmarked) {
  refute::Run crash = wrong_answer("1\n2\n", "1\n");
  crash.verdict = Verdict::runtime_error;
  const OutputDiff comparison = compare_outputs(crash, {9, 40});
  EXPECT_EQ(braced(comparison.expected), "1/2");
  EXPECT_EQ(comparison.summary, "");
}

TEST(OutputDiff, CropsAroundTheFirstDifferenceAndSaysSo) {
  const std::string board = repeated(std::string(200, '.') + '\n', 200);
  std::string wrong = board;
  wrong[150 * 201 + 99] = 'O';
  const OutputDiff comparison = compare_outputs(wrong_answer(board, wrong), {3, 6});
  EXPECT_EQ(braced(comparison.actual), "…......…/…..{O}...…/…......…");
  EXPECT_EQ(comparison.actual.crop, "lines 150-152 of 200, columns 98-103 of 200");
  EXPECT_EQ(comparison.summary, "1 of 200 lines differs, first at line 151, column 100.");
}

TEST(OutputDiff, NeverCutsACharacterInTwo) {
  const std::string side = repeated("가", 50);
  const std::string expected = side + "a" + side;
  const std::string actual = side + "b" + side;
  for (std::size_t columns = 14; columns < 24; ++columns) {
    EXPECT_THAT(marked(expected, actual, {1, columns}),
                testing::AllOf(HasSubstr("가{b}가"), testing::Not(HasSubstr("\\x"))));
  }
}

TEST(OutputDiff, AlwaysShowsAMarkIfTheJudgeWouldSeeADifference) {
  const std::vector<std::string> pieces{"1",  "23", ".",    "O",    " ", "  ",
                                        "\n", "\t", "\x01", "\xff", "가"};
  Random random(1);
  const auto draw = [&](int count) {
    std::string text;
    while (count-- > 0) {
      text += random.below(4) == 0 ? random.pick(pieces)
                                   : repeated(random.pick(pieces), random.below(12));
    }
    return text;
  };
  for (int round = 0; round < 3000; ++round) {
    const std::string shared = draw(random.below(30));
    const std::string expected = shared + draw(random.below(4));
    const std::string actual = shared + draw(random.below(4));
    const Extent whole{1000, 100'000};
    const bool differ = braced(start_of(expected, whole)) != braced(start_of(actual, whole));
    const std::string shown = marked(expected, actual, {6, 20});
    ASSERT_EQ(shown.find('{') != std::string::npos, differ) << printable(expected) << '\n'
                                                            << printable(actual) << '\n'
                                                            << shown;
  }
}

TEST(Excerpt, OfErrorsKeepsBothEndsAndTheIndent) {
  EXPECT_EQ(braced(both_ends_of("Error\n\tat a\n3\n4\n5\n6\n7\nlast\n", {4, 40})),
            "Error/  at a/… 4 more lines/7/last");
}

}  // namespace
}  // namespace refute
