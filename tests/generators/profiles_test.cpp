#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "input/board/profile.h"
#include "tests/generators/games.h"

namespace refute {
namespace {

template <class Game>
class Profiles : public testing::Test {};
TYPED_TEST_SUITE(Profiles, Games, );

template <class Game>
bool has_largest_board(const typename Game::Case& input) {
  const Board board = Game::to_parts(input).board;
  return board.rows() == Game::schema().rows.max && board.columns() == Game::schema().columns.max;
}

TYPED_TEST(Profiles, MakeLegalCasesThatSurvivePrinting) {
  const auto generators = TypeParam::generators();
  for (const auto& profile : generators.profiles) {
    const auto count = 12 + 2 * std::ranges::count(generators.schedule.cycle, profile.name);
    for (const auto& input : profile_cases(generators, profile.name, count)) {
      const std::string text = TypeParam::print(input);
      ASSERT_TRUE(TypeParam::is_legal(input)) << profile.name << '\n' << text;
      ASSERT_TRUE(parse_case<TypeParam>(text) == input) << profile.name << '\n' << text;
    }
  }
}

TYPED_TEST(Profiles, MaxIsAlwaysTheLargestBoard) {
  EXPECT_TRUE(std::ranges::all_of(profile_cases(TypeParam::generators(), "max", 12),
                                  has_largest_board<TypeParam>));
}

TYPED_TEST(Profiles, TheOpeningStartsTinyAndSoonReachesTheLimits) {
  const auto generators = TypeParam::generators();
  EXPECT_EQ(generators.schedule.opening.size(), 200U);
  EXPECT_EQ(generators.schedule.opening.front(), "tiny");
  for (const int seed : {1, 2, 3}) {
    const auto cases = opening_cases(generators, seed);
    EXPECT_TRUE(std::any_of(cases.begin(), cases.begin() + 30, has_largest_board<TypeParam>));
    EXPECT_TRUE(std::ranges::any_of(
        cases, [](const auto& input) { return TypeParam::to_parts(input).board.area() == 1; }));
  }
}

TYPED_TEST(Profiles, TheOpeningTheCycleAndTheJudgeSetEachUseEveryProfileButTheExtremes) {
  const auto generators = TypeParam::generators();
  std::set<std::string_view> all;
  for (const auto& profile : generators.profiles) {
    all.insert(profile.name);
  }
  // Those three were frozen before these, so they come with the largest inputs.
  EXPECT_EQ(all.erase("extremes"), 1U);
  all.erase("last-group");
  EXPECT_EQ(generators.largest.front(), "extremes");
  std::set<std::string_view> judged;
  for (const Share& run : generators.judge_set) {
    judged.insert(run.profile);
  }
  const Schedule& schedule = generators.schedule;
  EXPECT_EQ(std::set(schedule.opening.begin(), schedule.opening.end()), all);
  EXPECT_EQ(std::set(schedule.cycle.begin(), schedule.cycle.end()), all);
  EXPECT_EQ(judged, all);
}

template <class Items, class ToText>
std::uint64_t hash_all(const Items& items, ToText to_text) {
  std::uint64_t hash = 0;
  for (const auto& item : items) {
    hash = hash_text(to_text(item), hash);
  }
  return hash;
}

template <class Game>
std::vector<std::string> hash_lines() {
  const auto generators = Game::generators();
  std::vector<std::string> lines;
  const auto add = [&](std::string_view what, std::uint64_t hash) {
    lines.push_back(fmt::format("{} {} {:016x}", Game::info.number, what, hash));
  };
  for (const auto& profile : generators.profiles) {
    // Enough consecutive numbers for every variant, on both sides of 2^32.
    std::vector<typename Game::Case> cases;
    for (std::uint64_t number = 0xffff'fff6; number < 0x1'0000'000a; ++number) {
      cases.push_back(profile.draw(number));
    }
    add(fmt::format("profile {} {}", profile.name, profile_version), hash_all(cases, Game::print));
  }
  add("opening", hash_all(generators.schedule.opening, std::identity{}));
  add("cycle", hash_all(generators.schedule.cycle, std::identity{}));
  add(fmt::format("judge-set {}", judge_set_version),
      hash_all(judge_cases(generators), Game::print));
  return lines;
}

// Saved seeds depend on these bytes. To change a profile, add one with a new name, and a line for
// it.
TYPED_TEST(Profiles, AreFrozen) {
  std::ifstream file(REFUTE_SOURCE_DIR "/tests/generators/hashes.txt");
  std::set<std::string> pinned;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(TypeParam::info.number)) {
      pinned.insert(line);
    }
  }
  for (const std::string& line : hash_lines<TypeParam>()) {
    EXPECT_EQ(pinned.erase(line), 1U) << "not in hashes.txt: " << line;
  }
  EXPECT_THAT(pinned, testing::IsEmpty());
}

TEST(Mix, SpreadsEachStageEvenly) {
  EXPECT_THAT(mix({{{"a", 1}}, {{"b", 4}, {"c", 2}}}),
              testing::ElementsAre("a", "b", "c", "b", "b", "c", "b"));
}

}  // namespace
}  // namespace refute
