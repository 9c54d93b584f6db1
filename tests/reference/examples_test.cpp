// Each expected answer here is worked out from the rules.

#include <gmock/gmock.h>

#include "tests/generators/games.h"
#include "tests/support/boards.h"

namespace refute {
namespace {

std::string lines_of(std::string_view rows) {
  return board_text(board_from(rows));
}

arduino::Case chase(std::string_view rows, std::string moves) {
  Board board = board_from(rows);
  const auto player = std::ranges::find(board, arduino::player_cell);
  *player = arduino::empty_cell;
  return {board, board.point_at(static_cast<int>(player - board.begin())), std::move(moves)};
}

std::string after_chase(std::string_view rows, std::string moves) {
  return reference_answer(chase(rows, std::move(moves)));
}

std::string bombs_at(int second, std::string_view rows) {
  return bomberman::reference_answer({board_from(rows), second});
}

std::string score_of(std::string_view rows) {
  return shark::reference_answer({board_from(rows), 5});
}

// The board as the step leaves it, in the first round.
Board shark_board_after(shark::Phase phase, std::string_view rows) {
  return shark::reference_trace({board_from(rows), 5}).frames.at(step_number(1, phase)).board;
}

TEST(ArduinoRules, KeysMoveAsOnAKeypad) {
  for (int key = 1; key <= 9; ++key) {
    std::string expected = lines_of("789/456/123");
    for (char& cell : expected) {
      if (cell != '\n') {
        cell = cell == '0' + key ? 'I' : '.';
      }
    }
    EXPECT_EQ(after_chase(".../.I./...", std::to_string(key)), expected);
  }
}

TEST(ArduinoRules, RobotsStepTowardsTheNewCellEvenIfThePlayerStays) {
  EXPECT_EQ(after_chase("I..R/..../...R", "5"), lines_of("I.R./..R./...."));
  EXPECT_EQ(after_chase("I..R/..../....", "2"), lines_of("..../I.R./...."));
}

TEST(ArduinoRules, RobotsStepAtOnce) {
  EXPECT_EQ(after_chase("RR..I", "5"), lines_of(".RR.I"));
}

TEST(ArduinoRules, AllRobotsOnACellAreDestroyed) {
  EXPECT_EQ(after_chase("I.R/..R", "5"), lines_of("I../..."));
  EXPECT_EQ(after_chase("..R/I.R/..R", "5"), lines_of(".../I../..."));
}

TEST(ArduinoRules, ThePlayerLoses) {
  EXPECT_EQ(after_chase("IR", "6"), "kraj 1\n");
  EXPECT_EQ(after_chase("RIR", "5"), "kraj 1\n");
  EXPECT_EQ(after_chase("I..R", "55555"), "kraj 3\n");
  EXPECT_TRUE(player_loses(chase("I..R", "555")));
  EXPECT_FALSE(player_loses(chase("I..R", "55")));
}

TEST(ArduinoRules, WithoutMovesTheBoardStays) {
  EXPECT_EQ(after_chase("IR", ""), "IR\n");
  EXPECT_EQ(reference_trace(chase("IR", "")).answer, "IR\n");
}

TEST(ArduinoRules, OneTurnLater) {
  EXPECT_TRUE(one_turn_later(chase("I...R", "65")) == chase(".I.R.", "5"));
  EXPECT_FALSE(one_turn_later(chase("I...R", "6")));
  EXPECT_FALSE(one_turn_later(chase("IR", "55")));
}

TEST(BombermanRules, TheFirstSeconds) {
  EXPECT_EQ(bombs_at(1, ".../.O./..."), lines_of(".../.O./..."));
  EXPECT_EQ(bombs_at(2, ".../.O./..."), lines_of("OOO/OOO/OOO"));
  EXPECT_EQ(bombs_at(3, ".../.O./..."), lines_of("O.O/.../O.O"));
  EXPECT_EQ(bombs_at(4, ".../.O./..."), lines_of("OOO/OOO/OOO"));
  EXPECT_EQ(bombs_at(5, ".../.O./..."), lines_of(".../.O./..."));
}

TEST(BombermanRules, DueBombsAllExplodeAndOthersVanish) {
  EXPECT_EQ(bombs_at(3, "OO..."), lines_of("...OO"));
}

TEST(BombermanRules, TheInputNeedNotComeBack) {
  EXPECT_EQ(bombs_at(3, "O.O"), lines_of("..."));
  EXPECT_EQ(bombs_at(5, "O.O"), lines_of("OOO"));
  EXPECT_EQ(bombs_at(999'999'997, "O.O"), lines_of("OOO"));
  EXPECT_EQ(bombs_at(999'999'999, "O.O"), lines_of("..."));
  EXPECT_EQ(bombs_at(1'000'000'000, "O.O"), lines_of("OOO"));
}

// one_turn_later() plays three seconds and never skips, so this checks the skipping.
TEST(BombermanRules, SkippingAheadChangesNothing) {
  for (const bomberman::Case& start : profile_cases(Bomberman::generators(), "phases", 20)) {
    for (int seconds = 1; seconds <= 40; ++seconds) {
      bomberman::Case stepped{start.board, seconds};
      while (const auto later = one_turn_later(stepped)) {
        stepped = *later;
      }
      ASSERT_LT(stepped.seconds, 3);
      ASSERT_EQ(bomberman::reference_answer({start.board, seconds}), reference_answer(stepped));
    }
  }
}

TEST(SharkRules, WhatIsNoGroup) {
  EXPECT_EQ(score_of("1"), "0\n");
  EXPECT_EQ(score_of("00/00"), "0\n");
  EXPECT_EQ(score_of("12/21"), "0\n");
  EXPECT_EQ(score_of("1#/#0"), "0\n");
}

TEST(SharkRules, AGroupScoresItsSizeSquared) {
  EXPECT_EQ(score_of("10/00"), "16\n");
  EXPECT_EQ(score_of("11/22"), "8\n");
}

TEST(SharkRules, ARainbowServesEveryColour) {
  EXPECT_EQ(score_of("102/##2/###"), "9\n");
}

TEST(SharkRules, TieBreaksInOrder) {
  const auto removed = [](std::string_view rows) {
    return board_text(shark_board_after(shark::Phase::removal, rows));
  };
  EXPECT_EQ(removed("111/###/20#"), lines_of(".../###/20#"));
  EXPECT_EQ(removed("10#/###/22#"), lines_of("..#/###/22#"));
  EXPECT_EQ(removed("#11/###/22#"), lines_of("#11/###/..#"));
  EXPECT_EQ(removed("1#2/1#2/###"), lines_of("1#./1#./###"));
  // The left group's standard block is in the second row, under its rainbow.
  EXPECT_EQ(removed("0#2/1#0/###"), lines_of(".#2/.#0/###"));
}

TEST(SharkRules, GravityTurnAndGravity) {
  const auto after = [](shark::Phase phase) {
    return board_text(shark_board_after(phase, "234/1#1/111"));
  };
  EXPECT_EQ(after(shark::Phase::first_gravity), lines_of(".3./.#./2.4"));
  EXPECT_EQ(after(shark::Phase::turn), lines_of("..4/3#./..2"));
  EXPECT_EQ(after(shark::Phase::second_gravity), lines_of(".../.#4/3.2"));
}

TEST(SharkRules, OneTurnLater) {
  EXPECT_TRUE(shark::one_turn_later({board_from("234/1#1/111"), 4}) ==
              (shark::Case{board_from("###/##4/3#2"), 4}));
  EXPECT_FALSE(shark::one_turn_later({board_from("12/21"), 2}));
}

}  // namespace
}  // namespace refute
