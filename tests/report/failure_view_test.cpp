#include "report/views.h"

#include <gmock/gmock.h>

#include "report/excerpt.h"
#include "tests/report/samples.h"
#include "tests/support/boards.h"

namespace refute {
namespace {

using samples::ball_failure;
using samples::ball_game;
using samples::repeated;
using samples::widest_line;
using samples::wrong_answer;
using testing::HasSubstr;
using testing::Not;

// The report of a bare run, without its heading.
std::string render_run(const refute::Run& run, const Style& style) {
  const std::string text = render_failure({.original = run, .shrunk = run}, nullptr, style);
  return text.substr(text.find("\n\n") + 2);
}

TEST(FindingView, TellsTheWholeStory) {
  const Trace trace = ball_game();
  EXPECT_EQ(render_failure(ball_failure(), &trace, {}), R"(✗ Wrong answer  my.cpp on 1 Balls

  Input    Expected    Actual
  2        7           0
  o -1                 ^
  . .

  Shrunk from 4 lines (20 bytes) to 3 lines (11 bytes).

Diagnosis  same output as floats on all 9 inputs
Mistake    Balls stay up.
Rule       Balls fall.
Diverges   at step 3 (The ball falls)
           It lands in row 2.

           Correct     With the mistake
              1  2        1  2
           1 [.] #     1 [o] #
           2 [o] .     2 [.] .

Fails      only when N > 1
Note       It prints to standard error.

Seed       1.small.v1.9
Saved      out/1-ab
Replay     refute replay out/1-ab
)");
}

TEST(FindingView, LeavesOutWhatIsNotKnown) {
  const refute::Run run = wrong_answer("..\nO.\n", "..\nOO\n");
  EXPECT_EQ(render_failure({{"1 Balls", "my.cpp"}, {}, run, run}, nullptr, {}),
            R"(✗ Wrong answer  my.cpp on 1 Balls

  Input    Expected    Actual    Differs
  1 2      ..          ..        ..
           O.          OO        .x
)");
}

TEST(FindingView, MarksByInverseVideoWithColour) {
  const std::string text = render_run(wrong_answer("..\nO.\n", "..\nOO\n"), {true, 80});
  EXPECT_THAT(text, HasSubstr("O\x1b[7;32m.\x1b[0m"));
  EXPECT_THAT(text, HasSubstr("O\x1b[7;31mO\x1b[0m"));
}

TEST(FindingView, PutsCaretsUnderWhatIsMissing) {
  EXPECT_EQ(render_run(wrong_answer("1 23\n4\n", "1\n5\n"), {}), R"(  Input    Expected    Actual
  1 2      1 23        1
             ^^
           4           5
                       ^
)");
}

TEST(FindingView, ShowsTheOriginalOfAnInputThatIsNotValidated) {
  Failure failure = ball_failure();
  EXPECT_THAT(render_failure(failure, nullptr, {}), Not(HasSubstr("o . .")));
  failure.legality = Legality::unchecked_edit;
  EXPECT_THAT(render_failure(failure, nullptr, {}),
              testing::ContainsRegex("not validated.*o -1.*that the generator made.*o \\. \\."));
}

TEST(FindingView, ShowsTheDetailAndStandardErrorOfACrash) {
  Failure failure = ball_failure();
  failure.shrunk.errors = "free(): invalid pointer\n";
  EXPECT_THAT(render_failure(failure, nullptr, {}), HasSubstr("free()"));
  failure.shrunk.verdict = Verdict::runtime_error;
  failure.shrunk.detail = "SIGABRT";
  const std::string text = render_failure(failure, nullptr, {});
  EXPECT_THAT(text, testing::StartsWith("✗ Runtime error  my.cpp on 1 Balls\n  SIGABRT\n"));
  EXPECT_THAT(text, HasSubstr("  Standard error\n  free(): invalid pointer\n"));
}

TEST(FindingView, CopesWithAnyDivergence) {
  const Trace trace = ball_game();
  const auto rendered = [&](const Divergence& divergence) {
    Failure failure = ball_failure();
    failure.diagnosis = Diagnosis{.divergence = divergence};
    return render_failure(failure, &trace, {});
  };
  EXPECT_THAT(rendered({1, {}}), HasSubstr("only its output differs"));
  EXPECT_THAT(rendered({1, board_from(".#.")}), HasSubstr("1  .  # [.]"));
  EXPECT_THAT(rendered({2, board_from(".")}), Not(HasSubstr("Correct")));
}

TEST(FindingView, LetsNoControlByteThrough) {
  const std::string bytes("a\x1b[2J\r\0\xff\ab", 10);
  const refute::Run run{.verdict = Verdict::flaky,
                        .input = bytes,
                        .expected = bytes,
                        .actual = bytes + bytes,
                        .detail = bytes,
                        .errors = bytes};
  const Failure failure{{bytes, bytes, bytes, false, {bytes, bytes}},
                        bytes,
                        {},
                        run,
                        Legality::guessed,
                        bytes,
                        bytes,
                        false,
                        false,
                        Diagnosis{bytes, bytes, bytes, bytes},
                        bytes,
                        {bytes},
                        bytes,
                        bytes};
  const std::string text = render_failure(failure, nullptr, {});
  EXPECT_EQ(text, printable_lines(text));
  EXPECT_THAT(text, HasSubstr("a\\x1b[2J\\r\\x00\\xff\\x07b"));
}

TEST(FindingView, FitsALargeBoardIntoAnyTerminal) {
  Board right(200, 200, '.');
  Board wrong = right;
  wrong[{120, 170}] = 'o';
  Trace trace = samples::empty_game();
  trace.frames = {{1, "Start", "Nothing moves.", right}};
  Failure failure = ball_failure();
  failure.shrunk = {Verdict::wrong_answer, board_text(right), board_text(right), board_text(wrong)};
  failure.diagnosis = Diagnosis{.divergence = Divergence{0, wrong}};

  for (const int width : {40, 60, 80, 200}) {
    for (const bool colour : {false, true}) {
      const std::string text = render_failure(failure, &trace, {colour, width});
      EXPECT_LE(widest_line(text), width) << text;
      EXPECT_LT(line_count(text), 110) << text;
      EXPECT_THAT(text, HasSubstr("[o]"));
    }
  }
}

TEST(FindingView, CropsMegabytesInOneLine) {
  const std::string half = repeated("12 ", 400'000);
  const std::string text = render_run(wrong_answer(half + "5 " + half, half + "6 " + half), {});
  EXPECT_LT(text.size(), 1000);
  EXPECT_THAT(text, HasSubstr("12 6 12"));
  EXPECT_THAT(text, HasSubstr("column 1,200,001"));
}

TEST(FindingView, SurvivesATerminalOfOneColumn) {
  const Trace trace = ball_game();
  EXPECT_THAT(render_failure(ball_failure(), &trace, {true, 1}),
              HasSubstr("refute replay out/1-ab"));
}

}  // namespace
}  // namespace refute
