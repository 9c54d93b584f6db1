#include "report/views.h"

#include <gmock/gmock.h>

#include "base/errors.h"
#include "tests/report/samples.h"

namespace refute {
namespace {

using samples::ball_game;
using samples::widest_line;
using testing::HasSubstr;
using testing::Not;

// An empty board, and then a ball far from the corner.
Trace wide_game() {
  Trace trace = samples::empty_game();
  Board board(200, 200, '.');
  trace.frames.push_back({0, "Start", "Nothing yet.", board});
  board[{149, 119}] = 'o';
  trace.frames.push_back({1, "A ball", "It appears.", board});
  return trace;
}

TEST(TraceView, ShowsLegendMarksAndTable) {
  EXPECT_EQ(render_trace(ball_game(), {}, {}),
            R"(Legend     . empty   # wall (-1)   o ball   _' moved   <_> scores

Step 0  Start
  One ball.

     1  2
  1  o  #
  2  .  .

Step 3  The ball falls
  It lands in row 2.

     1  2     Ball      Row
  1  .  #     the only  2
  2 <o> .

Answer     7
)");
}

TEST(TraceView, ShowsBadges) {
  Trace trace = ball_game();
  trace.badge_meaning = "bounces left";
  trace.frames[0].badges = Board(2, 2);
  trace.frames[0].badges[{0, 0}] = '3';
  const std::string text = render_trace(trace, {}, {});
  EXPECT_THAT(text, HasSubstr("_n bounces left"));
  EXPECT_THAT(text, HasSubstr("     1   2\n  1  o3  #\n  2  .   .\n"));
}

TEST(TraceView, PlainUsesTheInputsNotationAndNoColour) {
  EXPECT_EQ(render_trace(ball_game(), {.plain = true}, {true, 80}),
            "Step 0: Start\no -1\n. .\nStep 3: The ball falls\n. -1\no .\n");
}

TEST(TraceView, ChoosesStepsByTheirOwnNumbers) {
  EXPECT_EQ(render_trace(ball_game(), {2, 3, true}, {}), "Step 3: The ball falls\n. -1\no .\n");
  EXPECT_THAT(render_trace(ball_game(), {0, 2}, {}), Not(HasSubstr("Answer")));
  EXPECT_THROW(render_trace(ball_game(), {1, 2}, {}), UsageError);
}

TEST(TraceView, KeepsToAWindow) {
  EXPECT_EQ(render_trace(ball_game(), {0, 0, true, Window{1, 9, 2, 2}}, {}),
            "Step 0: Start\n-1\n.\n");
  EXPECT_THAT(render_trace(wide_game(), {.window = Window{150, 150, 119, 121}}, {}),
              HasSubstr("  150  .  o  .\n  (row 150 of 200)\n  (columns 119-121 of 200)\n"));
  EXPECT_THROW(render_trace(ball_game(), {.window = Window{3, 4}}, {}), UsageError);
}

TEST(TraceView, CropsAroundTheChangeOnANarrowTerminal) {
  const std::string text = render_trace(wide_game(), {}, {false, 60});
  EXPECT_LE(widest_line(text), 60);
  EXPECT_THAT(text, HasSubstr("  .  o  ."));
  EXPECT_THAT(text, HasSubstr("(rows 140-159 of 200, columns 111-128 of 200)"));
  EXPECT_THAT(text, HasSubstr("--columns"));
}

TEST(TraceView, CropsNeitherPlainBoardsNorThoseInAPipe) {
  EXPECT_EQ(widest_line(render_trace(wide_game(), {.plain = true}, {false, 60})), 399);
  EXPECT_THAT(render_trace(wide_game(), {}, {}), Not(HasSubstr("of 200")));
}

}  // namespace
}  // namespace refute
