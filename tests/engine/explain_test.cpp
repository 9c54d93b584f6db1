#include "engine/explain.h"

#include <gmock/gmock.h>

#include "base/errors.h"
#include "tests/engine/planted.h"

namespace refute {
namespace {

Failure explained(const Planted& planted) {
  Failure failure = planted.shrunk_failure(1);
  explain(planted.tester, failure);
  return failure;
}

// Right, except where the condition on R, C and N holds.
FunctionProgram::Solve wrong_when(const BuiltinProblem& builtin,
                                  bool (*condition)(int rows, int columns, int seconds)) {
  return [&builtin, condition](std::string_view input, std::string& output) {
    const Parts parts = builtin.to_parts(input);
    builtin.solution(input, output);
    output +=
        condition(parts.board.rows(), parts.board.columns(), static_cast<int>(parts.integers[0]))
            ? "?"
            : "";
  };
}

TEST(Diagnosis, NamesAMistakeAndTheStepWhereItGoesWrong) {
  const BuiltinProblem& builtin = builtin_named("21609");
  const Failure failure = explained(Planted(builtin, "clockwise-turn"));
  ASSERT_TRUE(failure.diagnosis);
  EXPECT_EQ(failure.diagnosis->mistake, "clockwise-turn");
  const Divergence divergence = failure.diagnosis->divergence.value();
  const Frame frame = builtin.trace(failure.shrunk.input).frames.at(divergence.frame);
  EXPECT_THAT(frame.title, testing::HasSubstr("turn"));
  EXPECT_NE(frame.board, divergence.wrong_board);
}

TEST(Diagnosis, IsSilentAboutAProgramThatIsOnlyMostlyLikeAMistake) {
  const BuiltinProblem& builtin = builtin_named("16919");
  const auto& chain = find_named(builtin.mistakes, "mistake", "chain-reaction");
  const Failure failure =
      explained(Planted(builtin, [&](std::string_view input, std::string& output) {
        output = chain.solve(input, nullptr);
        if (builtin.to_parts(input).board.rows() == 4) {
          builtin.solution(input, output);
        }
      }));
  EXPECT_FALSE(failure.diagnosis);
}

TEST(Pattern, SaysWhatAllFailuresShare) {
  const BuiltinProblem& builtin = builtin_named("16919");
  const auto pattern = [&](auto condition) {
    return explained(Planted(builtin, wrong_when(builtin, condition))).pattern;
  };
  EXPECT_EQ(pattern([](int, int, int n) { return n == 1; }), "only when N = 1");
  EXPECT_EQ(pattern([](int r, int c, int) { return c > r; }), "only when C > R");
  EXPECT_EQ(pattern([](int, int c, int) { return c == 200; }), "only when C is 200");
  EXPECT_EQ(pattern([](int, int, int n) { return n % 4 == 3; }), "only when N mod 4 = 3");
  EXPECT_EQ(pattern([](int, int, int) { return true; }), "");
  EXPECT_EQ(pattern([](int r, int c, int) { return r == 1 || c == 1; }), "");
}

}  // namespace
}  // namespace refute
