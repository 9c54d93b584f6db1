// What the samples and the program's own source add to a search.

#include "tests/cli/command.h"

namespace refute {
namespace {

class NearSamples : public CommandTest {
 protected:
  json stress(int expected_code, const Words& flags) {
    return result(expected_code, Words{"stress", "my.py", "--ref", "ref.py", "--samples", "samples",
                                       "--seed", "1", "--jobs", "1"} +
                                     flags);
  }
};

TEST_F(NearSamples, AVariationKeepsWhatNoRandomInputHas) {
  write_sample(1, "xrefutationx\n", "1\n");
  write("ref.py", "print(input().find('refutation'))");
  write("my.py", "print(input().find('refutation', 1))");
  const json found =
      stress(1, {"--format", "s; s ~ [a-z]{1,30}", "--time", "60", "--shrink-time", "60"});
  EXPECT_EQ(found.at("failure").at("input"), "refutation\n");
}

TEST_F(NearSamples, AConstantOfTheProgramIsTried) {
  write_sample(1, "5\n", "False\n");
  write("ref.py", "print(int(input()) >= 734_000_917)");
  write("my.py", "print(int(input()) > 734000917)");
  EXPECT_EQ(stress(1, {"--format", "n; 1 <= n <= 1e18", "--time", "60"}).at("failure").at("input"),
            "734000917\n");
}

TEST_F(NearSamples, AGuessedFailureKeepsWhatTheSamplesShare) {
  // No rule of a draft says that the last value is 99, which the wrong program relies on.
  write_sample(1, "3\n12 40 99\n", "40\n");
  write_sample(2, "4\n61 7 33 99\n", "61\n");
  write_sample(3, "2\n5 99\n", "5\n");
  write("ref.py", "input()\nprint(max(map(int, input().split()[:-1])))");
  write("my.py", R"(input()
a = sorted(map(int, input().split()))
print(a[-2] if a[-2] % 10 != 2 else 0))");
  const json found = stress(1, {"--time", "60"}).at("failure");
  EXPECT_THAT(found.at("input").get<std::string>(), testing::EndsWith(" 99\n"));
  EXPECT_EQ(found.at("actual"), "0\n");
}

TEST_F(NearSamples, AWrongAnswerOutranksASampleThatTimesOut) {
  write_sample(1, "1\n", "1\n");
  write_sample(2, "987654321\n", "987654321\n");
  write("ref.py", "print(input())");
  const Words flags{"--format", "n; 1 <= n <= 1e9", "--time-limit", "0.4", "--cases", "200"};
  write("my.py", "n = int(input())\nwhile n == 987654321: pass\nprint(n + (n == 3))");
  const json wrong = stress(1, flags).at("failure");
  EXPECT_EQ(wrong.at("input"), "3\n");
  EXPECT_THAT(wrong.at("notes").dump(), HasSubstr("2.in shows: more than 0.4 s"));

  write("my.py", "n = int(input())\nwhile n == 987654321: pass\nprint(n)");
  const json slow = stress(1, flags + Words{"--shrink-time", "0"}).at("failure");
  EXPECT_EQ(slow.at("sample"), "2.in");
  EXPECT_THAT(slow.at("notes").dump(), HasSubstr("--lang pypy"));
}

TEST_F(NearSamples, ADraftDropsTheGuessesThatNoInputMeets) {
  write_sample(1, "6 9\n1 6 3\n1 4 1\n1 5 2\n2 1 4\n1 2 6\n3 2\n1 3 4\n2 5 1\n3 4\n", "9\n");
  write("ref.py", "print(input().split()[1])");
  write("my.py", "print(input().split()[1])");
  EXPECT_EQ(stress(0, {"--cases", "300"}).at("cases"), 300);
}

}  // namespace
}  // namespace refute
