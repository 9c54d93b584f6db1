#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <utility>

#include "tests/generators/games.h"
#include "tests/support/boards.h"

namespace refute {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class Game>
class Traces : public testing::Test {};
TYPED_TEST_SUITE(Traces, Games, );

void expect_drawable(const Frame& frame, const Trace& trace) {
  EXPECT_FALSE(frame.title.empty());
  EXPECT_THAT(frame.sentence, testing::EndsWith("."));
  EXPECT_THAT(frame.marks.area(), testing::AnyOf(0, frame.board.area()));
  EXPECT_THAT(frame.badges.area(), testing::AnyOf(0, frame.board.area()));
  for (const char cell : std::set(frame.board.begin(), frame.board.end())) {
    EXPECT_EQ(std::ranges::count(trace.symbols, cell, &Symbol::cell), 1) << cell;
  }
  for (const Mark mark : std::set(frame.marks.begin(), frame.marks.end())) {
    EXPECT_EQ(std::ranges::count(trace.marks, mark, &MarkMeaning::mark),
              mark == Mark::none ? 0 : 1);
  }
  for (const auto& row : frame.table.rows) {
    EXPECT_EQ(row.size(), frame.table.header.size());
  }
}

TYPED_TEST(Traces, RunFromTheStartToTheAnswer) {
  for (const std::string_view profile : {"tiny", "small"}) {
    for (const auto& input : profile_cases(TypeParam::generators(), profile, 100)) {
      SCOPED_TRACE(TypeParam::print(input));
      const Trace trace = reference_trace(input);
      EXPECT_EQ(trace.answer, reference_answer(input));
      EXPECT_EQ(trace.frames.front().step, 0);
      EXPECT_THAT(trace.frames.back().sentence, HasSubstr("answer"));
      int step_before = -1;
      for (const Frame& frame : trace.frames) {
        EXPECT_GT(frame.step, std::exchange(step_before, frame.step));
        expect_drawable(frame, trace);
      }
    }
  }
}

TEST(ArduinoTrace, ShowsRobotsMeetAndExplode) {
  const Trace trace = reference_trace(parse_case<CrazyArduino>("3 3\n..R\nI.R\n..R\n5\n"));
  ASSERT_EQ(trace.frames.size(), 5U);
  EXPECT_THAT(trace.frames[1].sentence, HasSubstr("stays on row 2, column 1"));
  EXPECT_EQ((trace.frames[2].badges[{1, 1}]), '3');
  EXPECT_EQ((trace.frames[3].marks[{1, 1}]), Mark::destroyed);
  EXPECT_THAT(trace.frames[3].sentence, HasSubstr("3 robots meet on row 2, column 2"));
}

TEST(ArduinoTrace, EndsAtTheStepThatLoses) {
  const Frame walk = reference_trace(parse_case<CrazyArduino>("1 2\nIR\n65\n")).frames.back();
  EXPECT_EQ(walk.step, step_number(1, arduino::Phase::player_moves));
  EXPECT_EQ(board_text(walk.board), ".X\n");

  const Frame caught = reference_trace(parse_case<CrazyArduino>("1 5\nR.I.R\n555\n")).frames.back();
  EXPECT_EQ(caught.step, step_number(2, arduino::Phase::robots_step));
  EXPECT_THAT(caught.sentence, testing::AllOf(HasSubstr("2 robots land"), HasSubstr("kraj 2")));
}

TEST(BombermanTrace, ShowsFusesAndBlasts) {
  const Trace trace = bomberman::reference_trace({board_from("O.."), 3});
  ASSERT_EQ(trace.frames.size(), 4U);
  EXPECT_EQ(row_text(trace.frames[2].badges, 0), "133");
  const Grid<Mark>& marks = trace.frames[3].marks;
  EXPECT_THAT(std::vector(marks.begin(), marks.end()),
              ElementsAre(Mark::key, Mark::destroyed, Mark::none));
  EXPECT_THAT(trace.frames[3].sentence, HasSubstr("1 newer bomb vanishes"));
}

TEST(BombermanTrace, ShowsTheRepeatAndThenTheLastSecond) {
  const Trace trace = bomberman::reference_trace({board_from("O.."), 999'999'997});
  std::vector<int> steps(trace.frames.size());
  std::ranges::transform(trace.frames, steps.begin(), &Frame::step);
  EXPECT_THAT(steps, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 999'999'996, 999'999'997));
  EXPECT_THAT(trace.frames.at(9).sentence, HasSubstr("repeats every 4 seconds"));
}

Frame first_choice(std::string_view rows) {
  return shark::reference_trace({board_from(rows), 5}).frames.at(1);
}

TEST(SharkTrace, ListsEveryGroupBestFirst) {
  const Frame frame = first_choice("1#20/1###/####/3344");
  EXPECT_THAT(frame.table.rows,
              ElementsAre(ElementsAre("2", "2", "1", "row 1, column 3", "chosen"),
                          ElementsAre("4", "2", "0", "row 4, column 3", "fewer rainbows"),
                          ElementsAre("3", "2", "0", "row 4, column 1", "fewer rainbows"),
                          ElementsAre("1", "2", "0", "row 1, column 1", "fewer rainbows")));
  EXPECT_EQ((frame.marks[{0, 2}]), Mark::key);
  EXPECT_EQ((frame.marks[{0, 3}]), Mark::chosen);
}

TEST(SharkTrace, NamesTheRuleThatDecided) {
  EXPECT_THAT(first_choice("11/##").sentence, HasSubstr("one group"));
  EXPECT_THAT(first_choice("111/###/20#").sentence, HasSubstr("the most blocks, 3"));
  EXPECT_THAT(first_choice("10#/###/22#").sentence, HasSubstr("the most rainbow blocks, 1"));
  EXPECT_THAT(first_choice("#11/###/22#").sentence, HasSubstr("largest row"));
  EXPECT_THAT(first_choice("11##/####/####/2233").sentence,
              testing::AllOf(HasSubstr("2 groups tie"), HasSubstr("largest column")));
}

TEST(SharkTrace, CountsTheBlocksThatFall) {
  const Trace trace = shark::reference_trace({board_from("234/2#3/111"), 4});
  EXPECT_THAT(trace.frames.at(3).sentence, HasSubstr("4 blocks fall"));
}

}  // namespace
}  // namespace refute
