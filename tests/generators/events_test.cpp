// The events that the special profiles exist for really occur, as the references see them.

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "reference/shark.h"
#include "tests/generators/games.h"

namespace refute {
namespace {

using testing::Contains;
using testing::Each;
using testing::Ge;
using testing::IsSupersetOf;

// The distinct values of measure(case) over a profile's first cases.
template <class Game, class Measure>
auto seen(std::string_view profile, int count, Measure measure) {
  std::set<decltype(measure(typename Game::Case{}))> values;
  for (const auto& input : profile_cases(Game::generators(), profile, count)) {
    values.insert(measure(input));
  }
  return values;
}

template <class Game>
auto sizes_seen(std::string_view profile) {
  return seen<Game>(profile, 200, [](const auto& input) {
    const Board board = Game::to_parts(input).board;
    return std::pair(board.rows(), board.columns());
  });
}

template <class Case>
bool narrates(const Case& input, std::string_view words) {
  return std::ranges::any_of(reference_trace(input).frames, [&](const Frame& frame) {
    return frame.sentence.find(words) != std::string::npos;
  });
}

template <class Game>
auto cases_that_narrate(std::string_view profile, int count, std::string_view words) {
  return std::ranges::count_if(profile_cases(Game::generators(), profile, count),
                               [&](const auto& input) { return narrates(input, words); });
}

// 0 if the player survives.
int losing_move(const arduino::Case& input) {
  return player_loses(input) ? std::stoi(reference_answer(input).substr(5)) : 0;
}

TEST(ArduinoEvents, LinesAndWordEdges) {
  EXPECT_THAT(sizes_seen<CrazyArduino>("lines"),
              IsSupersetOf({std::pair(1, 100), std::pair(100, 1)}));
  EXPECT_THAT(seen<CrazyArduino>("word-edges", 200,
                                 [](const arduino::Case& input) { return input.robots.columns(); }),
              IsSupersetOf({31, 32, 33, 63, 64, 65, 99, 100}));
}

TEST(ArduinoEvents, ACrowdedGameLastsAll100Moves) {
  const arduino::Case input = draw_case(CrazyArduino::generators(), "slowest", 0);
  EXPECT_GT(std::ranges::count(input.robots, arduino::robot_cell), 9000);
  EXPECT_EQ(input.moves.size(), 100U);
  EXPECT_FALSE(player_loses(input));
  EXPECT_THAT(seen<CrazyArduino>("max", 3, losing_move), Contains(0));
}

TEST(ArduinoEvents, LossesComeAsLateAsMove99) {
  EXPECT_THAT(seen<CrazyArduino>("late-loss", 4, losing_move), Contains(99));
  EXPECT_EQ(losing_move(draw_case(CrazyArduino::generators(), "slowest", 1)), 99);
  EXPECT_THAT(seen<CrazyArduino>("max", 12, losing_move), Contains(Ge(60)));
}

TEST(ArduinoEvents, ThousandsOfRobotsReachTheFinalBoard) {
  const auto robots_left = [](const arduino::Case& input) {
    return std::ranges::count(reference_answer(input), arduino::robot_cell);
  };
  EXPECT_THAT(seen<CrazyArduino>("crowded", 10, robots_left), Each(Ge(1000)));
}

TEST(ArduinoEvents, RobotsPileUpAndThePlayerWalksIntoThem) {
  EXPECT_GE(cases_that_narrate<CrazyArduino>("pile-ups", 40, "8 robots land on the player"), 4);
  EXPECT_GE(cases_that_narrate<CrazyArduino>("walk-in", 40, "where a robot stands"), 20);
  const auto largest_meeting = [](const arduino::Case& input) {
    const Board badges = reference_trace(input).frames.at(2).badges;
    return badges.area() == 0 ? '0' : std::ranges::max(badges);
  };
  EXPECT_THAT(seen<CrazyArduino>("pile-ups", 10, largest_meeting), Contains('3'));
}

TEST(BombermanEvents, LinesAndWordEdges) {
  EXPECT_THAT(sizes_seen<Bomberman>("lines"), IsSupersetOf({std::pair(1, 200), std::pair(200, 1)}));
  EXPECT_THAT(seen<Bomberman>("word-edges", 300,
                              [](const bomberman::Case& input) { return input.board.columns(); }),
              IsSupersetOf({63, 64, 65, 127, 128, 129, 191, 192, 193, 199, 200}));
}

TEST(BombermanEvents, TheLastFourSecondsOccur) {
  const auto seconds = [](const bomberman::Case& input) { return input.seconds; };
  for (const std::string_view profile : {"last-seconds", "max"}) {
    EXPECT_EQ(seen<Bomberman>(profile, 6, seconds), std::set({197, 198, 199, 200}));
    EXPECT_EQ(seen<Bomberman2>(profile, 6, seconds),
              std::set({999'999'997, 999'999'998, 999'999'999, 1'000'000'000}));
  }
}

TEST(BombermanEvents, EmptyAndFullBoardsOccur) {
  const auto bombs = [](const bomberman::Case& input) {
    return std::ranges::count(input.board, bomberman::bomb_cell);
  };
  EXPECT_THAT(seen<Bomberman>("slowest", 4, bombs), testing::ElementsAre(0, 1, 39'999, 40'000));
}

TEST(BombermanEvents, TheOddPhasesAllDiffer) {
  const auto distinct_boards = [](const bomberman::Case& input) {
    const auto at = [&](int second) { return bomberman::reference_answer({input.board, second}); };
    return std::set{at(1), at(3), at(5)}.size();
  };
  EXPECT_THAT(seen<Bomberman>("phases", 100, distinct_boards), Each(3U));
}

TEST(SharkEvents, EachTieBreakDecidesFirstRounds) {
  const auto cases = profile_cases(SharkSchool::generators(), "ties", 80);
  for (const std::string_view rule : {"most rainbow blocks", "largest row", "largest column"}) {
    const auto decides = [&](const shark::Case& input) {
      return reference_trace(input).frames.at(1).sentence.find(rule) != std::string::npos;
    };
    EXPECT_GE(std::ranges::count_if(cases, decides), 10) << rule;
  }
}

TEST(SharkEvents, ScoresRunFromZeroToTheWholeBoard) {
  const auto score = [](const shark::Case& input) { return std::stoi(reference_answer(input)); };
  EXPECT_THAT(seen<SharkSchool>("no-group", 40, score), Each(0));
  EXPECT_THAT(seen<SharkSchool>("giant", 3, score), Each(400 * 400));
  EXPECT_THAT(seen<SharkSchool>("snake", 8, score), Each(Ge(210 * 210)));
}

TEST(SharkEvents, TheExtremesHaveTheMostGroupsRainbowsAndBlackBlocks) {
  const auto groups = [](const shark::Case& input) {
    shark::Game game(input.board);
    game.play_round([](shark::Phase /*phase*/) {});
    return game.groups().size();
  };
  EXPECT_THAT(seen<SharkSchool>("extremes", 6, groups),
              testing::AllOf(IsSupersetOf({1U, 5U, 200U}), Contains(Ge(300U))));
  for (const auto& [cell, most] : {std::pair{shark::rainbow_cell, 399}, {shark::black_cell, 398}}) {
    const auto count = [cell = cell](const shark::Case& input) {
      return std::ranges::count(input.board, cell);
    };
    EXPECT_THAT(seen<SharkSchool>("extremes", 6, count), Contains(most));
  }
}

TEST(ArduinoEvents, TheExtremesHaveAFullBoard) {
  const auto robots = [](const arduino::Case& input) {
    return std::ranges::count(input.robots, arduino::robot_cell);
  };
  EXPECT_THAT(seen<CrazyArduino>("extremes", 5, robots), Contains(9999));
}

TEST(SharkEvents, GamesLastUpTo140Rounds) {
  const auto rounds = [](const shark::Case& input) {
    return reference_trace(input).frames.back().step / 5;
  };
  EXPECT_THAT(seen<SharkSchool>("longest", 4, rounds),
              testing::AllOf(Each(Ge(101)), Contains(140)));
}

}  // namespace
}  // namespace refute
