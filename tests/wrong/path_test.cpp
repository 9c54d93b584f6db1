#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "base/text.h"
#include "solutions/wrong/mistakes.h"
#include "tests/wrong/planted.h"

namespace refute {
namespace {

std::optional<int> first_wrong_step(const Trace& trace, const std::vector<Checkpoint>& path) {
  for (const Checkpoint& checkpoint : path) {
    const auto frame = std::ranges::find(trace.frames, checkpoint.step, &Frame::step);
    if (frame != trace.frames.end() && frame->board != checkpoint.board) {
      return checkpoint.step;
    }
  }
  return std::nullopt;
}

// So whatever a mistake gets wrong is due to its bug.
template <class Game, class Solve>
void expect_right_without_bug(Solve solve) {
  for (const auto& input : opening_cases(Game::generators(), 1)) {
    std::vector<Checkpoint> path;
    ASSERT_EQ(solve(input, &path), reference_answer(input)) << Game::print(input);
    ASSERT_FALSE(path.empty());
    if (path.front().board.area() <= 400) {
      ASSERT_EQ(first_wrong_step(reference_trace(input), path), std::nullopt) << Game::print(input);
    }
  }
}

TEST(WithoutABug, ArduinoIsRight) {
  expect_right_without_bug<CrazyArduino>(
      [](const auto& input, auto* path) { return solve_with(input, no_bug, path); });
}

TEST(WithoutABug, BombermanIsRightByBothMethods) {
  for (const auto method : {bomberman::Method::play_every_second, bomberman::Method::shortcut}) {
    expect_right_without_bug<Bomberman2>(
        [&](const auto& input, auto* path) { return solve_with(input, no_bug, method, path); });
  }
}

TEST(WithoutABug, SharkIsRight) {
  expect_right_without_bug<SharkSchool>(
      [](const auto& input, auto* path) { return solve_with(input, no_bug, path); });
}

// From a kind of step to the names of the mistakes that can first go wrong there. Under "output"
// are those whose boards show nothing.
using Expectations = std::map<std::string_view, std::string_view>;

// Checks each mistake on the first few cases that it gets wrong.
template <class Game>
void expect_divergences(std::string_view (*kind_of)(int step), const Expectations& expectations) {
  const auto cases = opening_cases(Game::generators(), 2);
  std::vector<std::string> answers;
  answers.reserve(cases.size());
  for (const auto& input : cases) {
    answers.push_back(reference_answer(input));
  }
  for (const auto& mistake : mistakes_of(Game{})) {
    const int wanted = mistake.large_only ? 1 : 4;
    int checked = 0;
    for (std::size_t index = 0; index < cases.size() && checked < wanted; ++index) {
      const std::string output = mistake.solve(cases[index], nullptr);
      if (output == answers[index]) {
        continue;
      }
      ++checked;
      std::vector<Checkpoint> path;
      EXPECT_EQ(mistake.solve(cases[index], &path), output) << mistake.name;
      const auto step = first_wrong_step(reference_trace(cases[index]), path);
      const std::string_view kind = step ? kind_of(*step) : "output";
      EXPECT_THAT(split_tokens(expectations.at(kind)), testing::Contains(mistake.name)) << kind;
    }
    EXPECT_GT(checked, 0) << mistake.name;
  }
}

TEST(Paths, OfArduinoLeaveTheTraceAtTheBrokenRule) {
  const auto kind_of = [](int step) -> std::string_view {
    return step == 0 ? "start" : std::array{"explosions", "player", "robots"}.at(step % 3);
  };
  expect_divergences<CrazyArduino>(
      kind_of,
      {{"start", "arrays-one-too-small row-in-one-word robot-list-too-short"},
       {"player",
        "robots-move-first player-crushes-robot robot-steps-off-player robot-steps-off-upwards "
        "staying-erases-player keypad-upside-down last-move-skipped hundredth-move-lost"},
       {"robots",
        "explosion-before-catch robots-move-one-at-a-time robots-move-again "
        "leaving-erases-arrival robots-chase-old-cell no-diagonal-steps bounds-swapped "
        "staying-skips-robots nearest-search-from-100 distance-in-a-byte"},
       {"explosions",
        "third-robot-survives only-pairs-explode robots-merge counts-not-reset "
        "cell-key-uses-rows cell-key-joins-digits"},
       {"output", "kraj-from-zero kraj-one-too-high"}});
}

TEST(Paths, OfBombermanLeaveTheTraceAtTheBrokenRule) {
  const auto kind_of = [](int second) -> std::string_view {
    if (second > 100) {
      return "late";
    }
    if (second % 2 == 0) {
      return "planting";
    }
    return second == 1 ? "idle" : "explosions";
  };
  const Expectations expectations{
      {"idle",
       "first-second-like-fifth first-second-like-third first-second-plants one-second-more "
       "zero-read-for-bomb"},
      {"planting", "seconds-modulo-four one-second-less one-second-more"},
      {"explosions",
       "fifth-second-like-first odd-phases-swapped period-of-two one-second-less one-second-more "
       "seconds-modulo-four due-bomb-erased due-bomb-erased-in-shortcut "
       "due-bomb-erased-in-short-replay chain-reaction neighbours-explode vanished-bomb-explodes "
       "bomb-list-not-cleared diagonal-blast blast-spares-own-cell blast-wraps-around "
       "top-and-left-spared bottom-and-right-spared bounds-swapped columns-checked-against-rows "
       "blast-stops-at-word-edge arrays-one-too-small bomb-list-too-short"},
      {"late", "clock-in-a-byte seconds-in-a-short seconds-in-a-float"},
      {"output",
       "rows-and-columns-swapped zero-printed-for-bomb zero-planted-for-bomb zero-for-every-bomb"}};
  expect_divergences<Bomberman>(kind_of, expectations);
  expect_divergences<Bomberman2>(kind_of, expectations);
}

TEST(Paths, OfSharkLeaveTheTraceAtTheBrokenRule) {
  const auto kind_of = [](int step) -> std::string_view {
    return std::array{"gravity", "choice", "removal", "gravity", "turn"}.at(step % 5);
  };
  expect_divergences<SharkSchool>(
      kind_of,
      {{"choice", "empty-counts-as-rainbow"},
       {"removal",
        "rainbow-stays-visited rainbows-alone-form-group single-block-is-group pair-is-no-group "
        "removed-becomes-rainbow last-colour-ignored no-rainbow-tie-break "
        "fewest-rainbows-win stale-rainbow-count rainbow-as-standard rainbow-as-standard-last-wins "
        "last-block-as-standard smallest-row-wins smallest-column-wins first-group-wins "
        "column-before-row position-key-too-narrow arrays-one-too-small queue-too-short "
        "at-most-100-rounds"},
       {"gravity",
        "black-blocks-fall blocks-fall-through-black blocks-fall-one-cell gravity-from-the-top "
        "top-row-never-falls rainbows-never-fall no-first-gravity no-second-gravity"},
       {"turn", "clockwise-turn transpose-for-turn"},
       {"output", "score-not-squared score-in-a-short"}});
}

}  // namespace
}  // namespace refute
