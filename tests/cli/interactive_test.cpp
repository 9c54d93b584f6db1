#include "tests/cli/command.h"

namespace refute {
namespace {

// Guess a number from 1 to n, by asking whether it is at least m.
class Interactive : public CommandTest {
 protected:
  static constexpr const char* asks = R"(printf("? %d\n", m); fflush(stdout);)";

  Interactive() {
    write("input.format", "n x; 1 <= x <= n <= 20");
    interactor("interactor.c", "");
  }

  void interactor(const fs::path& name, std::string_view at_answer, int accepts = 0,
                  int rejects = 1) const {
    write(name, fmt::format(R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) {{
  int n, x, m;
  char kind;
  fscanf(fopen(words[1], "r"), "%d %d", &n, &x);
  printf("%d\n", n);
  for (int asked = 0; asked < 9; asked++) {{
    fflush(stdout);
    if (scanf(" %c %d", &kind, &m) != 2) abort();
    if (kind == '!') {{
      {0}
      if (m != x) fprintf(stderr, "it is %d\n", x);
      return m == x ? {1} : {2};
    }}
    printf("%d\n", x >= m);
  }}
  puts("-1");
  return {2};
}})",
                            at_answer, accepts, rejects));
  }

  // `each` is its eighth line.
  fs::path guesser(std::string_view each, std::string_view last = "") const {
    return write("my.c", fmt::format(R"(#include <stdio.h>
#include <stdlib.h>
int main(void) {{
  int low = 1, high, yes;
  scanf("%d", &high);
  while (low < high) {{
    int m = (low + high + 1) / 2;
    {}
    if (scanf("%d", &yes) != 1 || yes < 0) abort();
    if (yes) low = m; else high = m - 1;
  }}
  printf("! %d\n", low);
  {}
}})",
                                     each, last));
  }

  json fails_with(std::string_view each, std::string_view last = "") {
    return failure({"stress", guesser(each, last), "--no-saved", "--no-large", "--seed", "1"});
  }

  static std::string then_asks(std::string_view first) { return std::string(first) + asks; }
};

TEST_F(Interactive, WhatAnInteractorOnlyRecordsIsComparedWithTheReferences) {
  write("recorder.py", R"(import sys
print(open(sys.argv[1]).read().strip())
print(input(), file=open(sys.argv[2], "w")))");
  write("right.py", "print(sum(map(int, input().split())))");
  const Words flags{"-f",
                    "input.format",
                    "--interactor",
                    "recorder.py",
                    "--ref",
                    "right.py",
                    "--cases",
                    "3",
                    "--shrink-time",
                    "0"};
  refute(0, Words{"stress", "right.py"} + flags);
  EXPECT_THAT(refute(1, Words{"stress", write("my.py", "input()\nprint(0)")} + flags).output,
              HasSubstr("wrote \"0\" to its OUTPUT"));
}

TEST_F(Interactive, ARightProgramPasses) {
  EXPECT_EQ(result(0, {"stress", guesser(asks), "--cases", "100"}).at("uncompared_cases"), 0);
  refute(0, {"judge", "my.c"});
  refute(2, {"fuzz", "my.c"});
}

TEST_F(Interactive, AFailureIsShrunkAndShowsTheDialogue) {
  const json found = fails_with(then_asks("if (high == 3) { high = 2; continue; }"));
  EXPECT_EQ(found.at("input"), "3 3\n");
  EXPECT_EQ(found.at("detail"), "it is 3");
  EXPECT_EQ(found.at("expected"), nullptr);
  EXPECT_EQ(found.at("dialogue"), "< 3\n> ? 2\n< 1\n> ! 2\n");
  EXPECT_EQ(found.at("dialogue"), read_file(folder() / found.at("path") / "dialogue.txt"));
  EXPECT_THAT(refute(1, {"replay"}).output, HasSubstr("> ! 2\n"));
  refute(1, {"replay", found.at("seed"), "my.c"});
  write("own.in", "3 3\n");
  refute(1, {"shrink", "my.c", "--input", "own.in"});
}

TEST_F(Interactive, AForgottenFlushIsCalledThat) {
  // It would outlast the test if it waited for the limit.
  const json found = failure({"stress", guesser(R"(printf("? %d\n", m);)"), "--time-limit", "999"});
  EXPECT_EQ(found.at("verdict"), "time-limit");
  EXPECT_THAT(found.at("detail").get<std::string>(), HasSubstr("flush"));
  EXPECT_THAT(found.at("notes").dump(), HasSubstr("fflush(stdout)"));
}

TEST_F(Interactive, TheProgramsEarlyEndIsItsOwn) {
  // The interactor crashes at the end of its input.
  const json quits = fails_with(then_asks("if (m == 3) return 0;"));
  EXPECT_EQ(quits.at("verdict"), "wrong-answer");
  EXPECT_THAT(quits.at("detail").get<std::string>(), HasSubstr("waiting for more"));
  const json crashes = fails_with(then_asks("if (m == 3) *(volatile int*)0 = 1;"));
  EXPECT_EQ(crashes.at("verdict"), "runtime-error");
  EXPECT_EQ(crashes.at("line"), 8);
  EXPECT_EQ(fails_with(asks, "return 1;").at("verdict"), "runtime-error");
}

TEST_F(Interactive, WhatFollowsARejectionDoesNotCount) {
  // The program crashes once it is told -1.
  EXPECT_EQ(fails_with(then_asks("m = low;")).at("verdict"), "wrong-answer");
}

TEST_F(Interactive, LimitsHold) {
  const auto verdict = [&](std::string_view each) {
    return failure({"stress", guesser(each), "--time-limit", "0.3", "--output-limit", "1",
                    "--shrink-time", "0", "--no-saved"})
        .at("verdict");
  };
  EXPECT_EQ(verdict("for (volatile int i = 0;; i = 0);"), "time-limit");
  EXPECT_EQ(verdict("int pause(void); pause();"), "time-limit");
  EXPECT_EQ(verdict(R"(for (;;) printf("%999s", "");)"), "output-limit");
}

TEST_F(Interactive, TheInteractorsFaultsAreItsOwn) {
  const auto complaint = [&] { return refute(3, {"stress", guesser(asks)}).errors; };
  interactor("interactor.c", "abort();");
  EXPECT_THAT(complaint(), HasSubstr("the interactor interactor.c failed: SIGABRT"));
  interactor("interactor.c", "", 42, 43);
  EXPECT_THAT(complaint(), HasSubstr("give --kattis"));
  write("interactor.c", "#include <stdio.h>\nint main(void) { puts(\"5\"); getchar(); }");
  EXPECT_THAT(complaint(), HasSubstr("without having flushed \"5\""));
  write("interactor.c", "int main(void) {}");
  write("my.py", "input()");
  EXPECT_THAT(refute(3, {"stress", "my.py"}).errors, HasSubstr("before the program had said"));
}

TEST_F(Interactive, ASlowInteractorIsNotTheProgramsTime) {
  write("slow.py", "import time\ntime.sleep(1.5)\nprint(1)\nassert input() == '! 1'");
  refute(0, {"stress", guesser(asks), "--interactor", "slow.py", "--cases", "1", "--time-limit",
             "0.1"});
}

TEST_F(Interactive, KattisHasItsOwnConvention) {
  interactor("interactor.c", R"(char path[99]; sprintf(path, "%sjudgemessage.txt", words[3]);
      fputs("no", fopen(path, "w"));)",
             42, 43);
  refute(0, {"stress", guesser(asks), "--kattis", "--cases", "20"});
  EXPECT_EQ(failure({"stress", guesser("break;"), "--kattis"}).at("detail"), "no");
}

TEST_F(Interactive, ACheckerReadsWhatTheInteractorWroteDown) {
  interactor("interactor.c", R"(fprintf(fopen(words[2], "w"), "%d", asked);)");
  fs::rename(guesser(asks), folder() / "correct.c");
  write("check.py",
        "import sys\nused, best = (int(open(f).read()) for f in sys.argv[2:4])\nassert used <= "
        "best + 1");
  refute(0, {"stress", guesser(asks), "--cases", "10"});
  EXPECT_THAT(
      failure({"stress", guesser(then_asks("m = low + 1;")), "--shrink-time", "0"}).at("verdict"),
      "wrong-answer");
  fs::rename(guesser("break;"), folder() / "correct.c");
  EXPECT_THAT(refute(3, {"stress", guesser(asks)}).errors,
              HasSubstr("the reference correct.c fails"));
}

}  // namespace
}  // namespace refute
