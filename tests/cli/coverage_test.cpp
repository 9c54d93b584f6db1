// Which inputs a search tries first, how far it gets, and what it says about that.

#include <fmt/ranges.h>

#include "tests/cli/large.h"

namespace refute {
namespace {

class Coverage : public LargeSumsTest {
 protected:
  static Words drafted(const fs::path& program, const fs::path& reference = "ref.py") {
    return {"stress",  program,   "--ref", reference, "--samples",
            "samples", "--cases", "300",   "--seed",  "1"};
  }
};

TEST_F(Coverage, AFewLegalInputsAreAllTried) {
  const Words words{"--ref",     write("zero.py", "print(0)"),
                    "--format",  "a b; 1 <= a, b <= 40",
                    "--time",    "200",
                    "--no-saved"};
  const fs::path program = write("my.py", "print(int(input() == '37 21'))");
  EXPECT_EQ(failure(Words{"stress", program} + words).at("input"), "37 21\n");
  EXPECT_THAT(refute(0, Words{"stress", "zero.py"} + words).output,
              HasSubstr("Every legal input passed"));
  EXPECT_EQ(result(0, Words{"stress", "zero.py", "--cases", "1000"} + words).at("exhaustive"),
            false);
  EXPECT_EQ(result(0, Words{"stress", "zero.py", "--shard", "1/2"} + words).at("exhaustive"),
            false);
}

TEST_F(Coverage, EverySizeIsTried) {
  const json found = failure({"stress", python("my.py", "print(sum(a) + (n == 173))"), "--ref",
                              "ref.py", "--format", format, "--cases", "4000", "--no-large"});
  EXPECT_THAT(found.at("input").get<std::string>(), testing::StartsWith("173\n"));
}

TEST_F(Coverage, ASlowReferenceIsWaitedForAtTheLimits) {
  const fs::path reference =
      python("slow.py", "import time\ntime.sleep(0.7 * (n > 3000))\nprint(sum(a))");
  refute(1, large(python("my.py", "print(sum(a) + (n == 30000))"),
                  {"--ref", reference, "--shrink-time", "0"}));
}

TEST_F(Coverage, TheLastLinesSayHowFarTheComparisonGot) {
  EXPECT_THAT(refute(0, large("ref.py", {"--ref", "ref.py"})).output,
              testing::AllOf(HasSubstr("Answers compared up to n = 30,000 of 30,000."),
                             Not(HasSubstr("Not checked"))));
  const json slow = result(0, large("ref.py", {"--ref", "brute.py"}));
  EXPECT_EQ(slow.at("reached")[0].at("run"), 30'000);
  EXPECT_LE(slow.at("reached")[0].at("compared"), 100);
  EXPECT_THAT(slow.at("unchecked").dump(),
              testing::AllOf(HasSubstr("brute.py is too slow"), HasSubstr("--jury-time-limit 20")));
  EXPECT_EQ(result(0, large("ref.py")).at("uncompared_cases"), 50);
  EXPECT_THAT(refute(0, large("ref.py", {"--ref", "ref.py", "--no-large"})).output,
              HasSubstr("Not checked: inputs with n > "));
}

TEST_F(Coverage, ABuildThatIsMissingIsNamed) {
  const fs::path program =
      summing("long long sum;\n#ifdef __SANITIZE_ADDRESS__\n#error\n#endif", "sum += x;");
  EXPECT_THAT(
      refute(0, large(program)).output,
      HasSubstr("Not checked: overflow and array bounds, since the program does not build"));
}

TEST_F(Coverage, AShortSeedWorksWithTheSameFilesOrFlags) {
  const fs::path program = python("my.py", "print(sum(a) + (n == 3))");
  for (const Words& flags : {Words{"--format", format}, {"--gen", "gen.py"}}) {
    const Words words = Words{program, "--ref", "ref.py"} + flags;
    const std::string report =
        refute(1, Words{"stress", "--no-saved", "--shrink-time", "0"} + words).output;
    const std::string seed(
        split_tokens(std::string_view(report).substr(report.find("\nSeed"))).at(1));
    EXPECT_LT(seed.size(), 32U);
    EXPECT_THAT(refute(0, Words{"gen", seed} + flags).output, testing::StartsWith("3\n"));
    EXPECT_THAT(
        failure(Words{"replay", seed, "--shrink-time", "0"} + words).at("seed").get<std::string>(),
        testing::StartsWith(seed + "@"));
  }
  EXPECT_THAT(refute(2, {"gen", "tiny.v1.2"}).errors, HasSubstr("needs the --format"));
  write("mine/input.format", "x; 1 <= x <= 9");
  write("mine/brute.py", "print(input())");
  refute(1, {"replay", "tiny.v1.2", write("mine/my.py", "print(0)")});
}

TEST_F(Coverage, ASampleSparesTheBruteForce) {
  write_sample(1, "200\n" + fmt::to_string(fmt::join(std::vector(200, 1), " ")) + "\n", "200\n");
  const json found = failure(large(python("my.py", "print(sum(a) + (n == 2))"),
                                   {"--ref", "brute.py", "--samples", "samples"}));
  EXPECT_EQ(found.at("input"), "2\n1 1\n");
}

TEST_F(Coverage, AFailingSampleIsNotDisplacedByAGuess) {
  write_sample(1, "3\n1 5 9\n", "15\n");
  write_sample(2, "4\n7 2 7 1\n", "17\n");
  // This leaves a saved input, on which the next program fails too.
  refute(1, drafted(python("my.py", "print(sum(a) + (n == 5))")));
  const fs::path program = python("my.py", "print(sum(a) + (n > 3))");
  EXPECT_THAT(refute(1, drafted(program)).output, HasSubstr("my.py fails sample 2\n"));
  const json found = failure(drafted(program));
  EXPECT_EQ(found.at("input"), "4\n7 2 7 1\n");
  EXPECT_EQ(found.at("sample"), "2.in");
  EXPECT_EQ(found.at("validated"), true);
}

TEST_F(Coverage, AReferenceThatCrashesOnAGuessOnlyShowsThatItWasIllegal) {
  write_sample(1, "3\n1 5 9\n", "15\n");
  write_sample(2, "4\n7 2 5 7\n", "21\n");
  const fs::path strict = python("strict.py", "assert 5 in a\nprint(sum(a))");
  EXPECT_EQ(
      result(0, drafted(python("my.py", "print(sum(a) + a.index(5) * 0)"), strict)).at("warnings"),
      json::array());
  const fs::path strictest = python("strictest.py", "assert sum(a) in (15, 21)\nprint(sum(a))");
  EXPECT_THAT(refute(0, drafted("ref.py", strictest)).output,
              HasSubstr("most of the guessed inputs"));
  refute(3, drafted("ref.py", python("broken.py", "assert False")));
}

TEST_F(Coverage, ASampleWithAnEmptyAnswerIsNoGuess) {
  write_sample(1, "3\n1 5 9\n", "15\n");
  write_sample(2, "1\n7\n", "");
  const fs::path reference = python("quiet.py", "if n > 1: print(sum(a))");
  EXPECT_EQ(
      failure(drafted(python("my.py", "print(sum(a) + 0 // (n - 1))"), reference)).at("sample"),
      "2.in");
}

TEST_F(Coverage, InputsJustOutsideAWeakGuessAreTriedLast) {
  write_sample(1, "6\n1 2 4 5 7 9\n", "9\n");
  const json found =
      failure(drafted(python("my.py", "print(a[-1])"), python("max.py", "print(max(a))")));
  EXPECT_EQ(found.at("dropped_guess"), "increasing(a)");
  EXPECT_EQ(found.at("validated"), false);
  EXPECT_THAT(refute(1, {"replay", found.at("path")}).output,
              testing::AllOf(HasSubstr("on a guessed input"), HasSubstr("increasing(a)")));
}

}  // namespace
}  // namespace refute
