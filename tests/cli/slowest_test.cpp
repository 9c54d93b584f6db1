#include "tests/cli/large.h"

namespace refute {
namespace {

class Slowest : public LargeSumsTest {
 protected:
  static Words slowest(const fs::path& program, std::string_view inputs, const Words& more = {}) {
    return Words{"slowest", program, "--format", std::string(inputs), "--seed", "1"} + more;
  }
};

TEST_F(Slowest, FindsAQuadraticCaseWithItsGrowthAndItsLine) {
  const fs::path program =
      summing("long long sum; volatile int a[200001];",
              "for (int j = i - 1; j > 0 && x == 1 && a[j] == 1; j--) sum++;\na[i] = x;");
  const json summary = result(
      1, slowest(program, "n; a[n]; 1 <= n, a <= 2e5", {"--time-limit", "0.5", "--time", "4"}));
  EXPECT_EQ(summary.at("failure").at("verdict"), "time-limit");
  EXPECT_EQ(summary.at("failure").at("line"), 9);
  EXPECT_NEAR(summary.at("slowest").at("growth").get<double>(), 2, 0.1);
  EXPECT_THAT(read_file(folder() / summary.at("slowest").at("path").get<std::string>()),
              testing::AnyOf(testing::StartsWith("200000\n"), testing::StartsWith("199999\n")));
}

TEST_F(Slowest, SavesTheInputWhileTheLimitHolds) {
  const json summary =
      result(0, slowest(summing("long long sum;", "sum += x;"), format, {"--time", "0.5"}));
  EXPECT_EQ(summary.at("failure"), json());
  const json& found = summary.at("slowest");
  EXPECT_NEAR(found.at("growth").get<double>(), 1, 0.1);
  refute(0, {"validate", "--format", format, found.at("path")});
}

TEST_F(Slowest, MakesKeysCollideInPython) {
  const fs::path program =
      python("my.py", "counts = {}\nfor x in a: counts[x] = counts.get(x, 0) + 1");
  const json found =
      failure(slowest(program, "n; a[n]; 1 <= n, a <= 2e5", {"--time-limit", "1", "--time", "60"}));
  EXPECT_THAT(found.at("style").get<std::string>(), HasSubstr("Python's dict"));
  EXPECT_EQ(found.at("line"), 4);
}

TEST_F(Slowest, ReportsACrashThatItMeets) {
  const json found =
      failure(slowest(python("my.py", "assert n < 30000"), format, {"--shrink-time", "0"}));
  EXPECT_EQ(found.at("verdict"), "runtime-error");
}

TEST_F(Slowest, ShrinksAnEndlessLoopInsteadOfTimingIt) {
  const fs::path program = summing("volatile long long sum;", "while (n % 5 == 0) sum = 0;");
  const json summary =
      result(1, slowest(program, format, {"--time-limit", "0.5", "--shrink-time", "60"}));
  EXPECT_EQ(summary.at("failure").at("input"), "5\n1 1 1 1 1\n");
  EXPECT_THAT(summary.at("failure").at("detail").get<std::string>(), HasSubstr("never to end"));
  EXPECT_FALSE(summary.contains("slowest"));
}

TEST_F(Slowest, TakesABuiltInProblemButNeedsAProgram) {
  const fs::path program = REFUTE_SOURCE_DIR "/tests/programs/16919/simulates_every_second.cpp";
  EXPECT_EQ(
      failure({"slowest", "16919", program, "--time-limit", "0.2", "--time", "60"}).at("verdict"),
      "time-limit");
  EXPECT_THAT(refute(2, {"slowest", "16919"}).errors, HasSubstr("needs a program"));
}

}  // namespace
}  // namespace refute
