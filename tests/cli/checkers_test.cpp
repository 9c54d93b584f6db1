#include "tests/cli/sums.h"

namespace refute {
namespace {

class Checkers : public SumsTest {
 protected:
  Checkers() { python("wrong.py", "print(sum(a) + 1)"); }

  // One that has read both outputs into `out` and `ans`.
  Words checker(std::string_view rest) const {
    return {"--checker",
            write("check.py", fmt::format("import sys\nout, ans = (open(name).read().strip() for "
                                          "name in sys.argv[2:4])\n{}\n",
                                          rest))};
  }

  // Ends as testlib does when the outputs differ. It is in C, so that it runs in a fast runner.
  Words like_testlib(std::string_view message, int code) const {
    return {"--checker", write("check.c", fmt::format(R"(#include <stdio.h>
int main(int count, char** words) {{
  int out = -1, ans = -2;
  fscanf(fopen(words[2], "r"), "%d", &out);
  fscanf(fopen(words[3], "r"), "%d", &ans);
  fputs(out == ans ? "ok" : "{}", stderr);
  return out == ans ? 0 : {};
}})",
                                                      message, code))};
  }
};

TEST_F(Checkers, OneThatAcceptsAnythingGivesNoPass) {
  EXPECT_THAT(refute(3, briefly("wrong.py", checker("print('AC' if out == ans else 'WA')"))).errors,
              testing::AllOf(HasSubstr("accepts a garbled output"), HasSubstr("prints \"WA\""),
                             HasSubstr("exits with 0 to accept")));
  refute(3, briefly("wrong.py", checker("exit(not out)")));
  EXPECT_THAT(refute(0, briefly("ref.py", checker("exit(bool(out) and out != ans)"))).output,
              HasSubstr("which even accepts an empty output"));
  EXPECT_EQ(refute(0, briefly("ref.py", checker("exit(int(out) != int(ans))"))).errors, "");
}

TEST_F(Checkers, PointsThatMeasureAnErrorOrAreNoNumberGiveAVerdict) {
  for (const char* score : {"int(out != ans)", "f'points_info={out == ans}'"}) {
    const Words scoring =
        checker(fmt::format("print('points', {}, file=sys.stderr); exit(7)", score));
    refute(1, briefly("wrong.py", scoring));
    refute(0, briefly("ref.py", scoring));
  }
}

TEST_F(Checkers, PartialCreditIsAWrongAnswer) {
  const fs::path rarely = python("rarely.py", "print(sum(a) + (0 in a))");
  const json cases_without_checker = result(1, stress(rarely, {"--shrink-time", "0"})).at("cases");
  for (const auto& [message, code] : {std::pair{"partially correct (0) close", 0},
                                      {"partially correct (3) close", 3},
                                      {"points 0.5 close", 7}}) {
    const Words words = stress(rarely, like_testlib(message, code) + Words{"--shrink-time", "0"});
    const json found = result(1, words);
    EXPECT_EQ(found.at("failure").at("verdict"), "wrong-answer");
    EXPECT_EQ(found.at("failure").at("detail"), message);
    EXPECT_EQ(found.at("cases"), cases_without_checker);
  }
}

TEST_F(Checkers, TheReferencesPointsAreFullMarks) {
  const Words scoring =
      checker("print('points', 100 if out == ans else 40, file=sys.stderr)\nexit(7)");
  refute(0, briefly("ref.py", scoring));
  EXPECT_EQ(failure(briefly("wrong.py", scoring)).at("detail"), "points 40");
}

TEST_F(Checkers, AFailedAssertionIsAWrongAnswer) {
  const json found = failure(stress(python("my.py", "print(sum(a) + (0 in a))"),
                                    checker("assert out == ans, 'not the sum'")));
  EXPECT_EQ(found.at("verdict"), "wrong-answer");
  EXPECT_THAT(found.at("detail").get<std::string>(), HasSubstr("AssertionError: not the sum"));
  EXPECT_EQ(found.at("input"), "1\n0\n");

  const Words in_c{"--checker", write("check.c", R"(#include <assert.h>
#include <stdio.h>
int main(int count, char** words) {
  int out = -1, ans = -2;
  fscanf(fopen(words[2], "r"), "%d", &out);
  fscanf(fopen(words[3], "r"), "%d", &ans);
  assert(out == ans);
})")};
  EXPECT_THAT(failure(briefly("wrong.py", in_c)).at("detail").get<std::string>(),
              HasSubstr("at line 7: assert(out == ans);"));
  EXPECT_THAT(refute(3, briefly("ref.py", checker("assert False"))).errors,
              HasSubstr("rejects the reference's own answer"));
}

TEST_F(Checkers, AnyOtherExceptionIsTheCheckersOwn) {
  EXPECT_THAT(
      refute(3, briefly(python("my.py", "print('oops')"), checker("exit(int(out) != int(ans))")))
          .errors,
      testing::AllOf(HasSubstr("ValueError"), HasSubstr("was given: oops")));
}

TEST_F(Checkers, OneThatReadsStandardInputIsToldHowItIsCalled) {
  EXPECT_THAT(refute(3, briefly("ref.py", checker("input()"))).errors,
              testing::AllOf(HasSubstr("EOFError"), HasSubstr("checker INPUT OUTPUT ANSWER")));
}

TEST_F(Checkers, KattissJudgeMessageIsTheReason) {
  write("check.py", R"(import sys
if sys.stdin.read() == open(sys.argv[2]).read():
    exit(42)
with open(sys.argv[3] + "judgemessage.txt", "w") as message:
    print("one too many", file=message)
exit(43))");
  EXPECT_EQ(failure(briefly("wrong.py", {"--checker", "check.py", "--kattis"})).at("detail"),
            "one too many");
}

}  // namespace
}  // namespace refute
