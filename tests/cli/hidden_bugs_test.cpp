// Wrong programs that speed, the user's shell or a careless generator could let pass.

#include "tests/cli/sums.h"

namespace refute {
namespace {

class HiddenBugs : public SumsTest {};

TEST_F(HiddenBugs, TheLastCasesStackDoesNotFillAnUnsetArray) {
  write("gen.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) {
  srand(atoi(words[1]));
  printf("1\n%d\n", rand() % 200);
})");
  const fs::path program = c("my.c", R"(__attribute__((noinline)) int weight(int value) {
  volatile int w[5000];
  if (value != 0) w[0] = 1;
  return w[0];
})",
                             R"(printf("%d\n", sum + weight(a[0]) - 1);)");
  const Words words = stress(
      program,
      {"--gen", "gen.c", "--ref", c("ref.c", "", R"(printf("%d\n", sum);)"), "--shrink-time", "0"});
  const json fast = result(1, words);
  const json fresh = result(1, words + Words{"--runner", "process"});
  EXPECT_EQ(fast.at("runner"), "snapshot");
  EXPECT_GT(fresh.at("cases"), 32) << "the first cases alone would show it";
  EXPECT_EQ(fast.at("cases"), fresh.at("cases"));
}

TEST_F(HiddenBugs, JavasUnflushedOutputIsLost) {
  const json found = failure(stress(java(R"(if (!rare) System.out.println(sum);
    else for (char digit : ("" + sum).toCharArray()) System.out.write(digit);)"),
                                    {"--shrink-time", "0"}));
  EXPECT_EQ(found.at("actual"), "");
}

TEST_F(HiddenBugs, PythonCannotLeanOnAnEarlierCase) {
  const json found = failure(stress(python("my.py", R"(from collections import Counter
if 0 not in a:
    Counter.bonus = 0
print(sum(a) + Counter.bonus))"),
                                    {"--shrink-time", "0"}));
  EXPECT_THAT(found.at("detail").get<std::string>(), HasSubstr("AttributeError"));
}

TEST_F(HiddenBugs, PythonGetsNoFrameMoreThanInAFreshProcess) {
  const json found = failure(stress(python("my.py", R"(def down(depth):
    return down(depth - 1) if depth else 0
print(sum(a) + down(999 if 0 in a else 9)))"),
                                    {"--shrink-time", "0"}));
  EXPECT_THAT(found.at("detail").get<std::string>(), HasSubstr("RecursionError"));
}

TEST_F(HiddenBugs, TheShellsSettingsDoNotReachARuntime) {
  refute_with({"PYTHONUNBUFFERED=1"}, 1,
              briefly(python("my.py", "import os\nprint(sum(a))\nos._exit(0)")));
  refute_with({"PYTHONOPTIMIZE=1"}, 1, briefly(python("my.py", "assert False\nprint(sum(a))")));
  refute_with({"JAVA_TOOL_OPTIONS=-ea"}, 0,
              briefly(java("assert false;\nSystem.out.println(sum);")));
  // Python colours its tracebacks from 3.13 on, so older ones are asked what they were given.
  const ProcessResult coloured = refute_with(
      {"FORCE_COLOR=1"}, 1,
      briefly(python("my.py", "import os\nraise ValueError(os.getenv('FORCE_COLOR'))")));
  EXPECT_THAT(coloured.output, HasSubstr("ValueError: None at line 4"));
}

TEST_F(HiddenBugs, APathToLibrariesReachesAProgramWithANotice) {
  write("lib/helper.py", "total = sum");
  const Words words = briefly(python("my.py", "import helper\nprint(helper.total(a))"));
  EXPECT_THAT(refute_with({"PYTHONPATH=lib"}, 0, words + Words{"--ref", "my.py"}).errors,
              HasSubstr("PYTHONPATH from your shell"));
}

TEST_F(HiddenBugs, AGapInTheFastRunnerShowsInAFreshProcess) {
  // Only a fresh process's input has an inode, so this stands for any difference that nobody knows
  // of.
  const fs::path program = c(
      "my.c", "#include <sys/stat.h>",
      R"(struct stat in; fstat(0, &in); printf("%d\n", sum + (in.st_ino != 0 && sum % 16 == 0));)");
  EXPECT_NE(result(1, stress(program, {"--cases", "1000000", "--shrink-time", "0"})).at("runner"),
            "snapshot");
}

TEST_F(HiddenBugs, AGeneratorsClockFollowsItsSeed) {
  write("clock.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
  srand(time(0));
  int n = rand() % 5 + 1;
  printf("%d\n%d", n, rand() % 600);
  while (--n) printf(" %d", rand() % 600);
})");
  write("clock.cpp", R"(#include <chrono>
#include <cstdio>
int main() {
  auto now = std::chrono::system_clock::now().time_since_epoch();
  std::printf("1\n%d\n", int(std::chrono::duration_cast<std::chrono::seconds>(now).count() % 200));
})");
  write("clock.py",
        replaced(read_file(folder() / "gen.py"), "sys.argv[1]", "int(__import__('time').time())"));
  const fs::path program = python("my.py", "print(sum(a) + (0 in a))");
  for (const char* generator : {"clock.c", "clock.cpp", "clock.py"}) {
    const json found = failure(stress(program, {"--gen", generator}));
    EXPECT_LE(found.at("input").get<std::string>().size(), 8U) << generator;
    refute(1, {"replay", found.at("seed"), program, "--shrink-time", "0"});
  }
}

TEST_F(HiddenBugs, FewDistinctInputsAreCounted) {
  const Words words =
      stress("ref.py", {"--cases", "100", "--gen",
                        write("few.py", "import sys; print(1); print(int(sys.argv[1]) % 11)")});
  EXPECT_THAT(refute(0, words).output, HasSubstr("only 11 distinct inputs"));
  EXPECT_EQ(result(0, words).at("distinct_cases"), 11);
  EXPECT_THAT(refute(0, stress("ref.py", {"--cases", "100"})).output, Not(HasSubstr("distinct")));
}

}  // namespace
}  // namespace refute
