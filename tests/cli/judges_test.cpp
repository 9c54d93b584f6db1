// --judge, and the limits and the comparison that a verdict rests on.

#include "tests/cli/sums.h"

namespace refute {
namespace {

class Judges : public SumsTest {
 protected:
  json limits_of(const Words& words) { return result(0, words).at("limits"); }
};

TEST_F(Judges, LooseFilesGetNoBonus) {
  const json loose = result(0, briefly("ref.py"));
  EXPECT_EQ(loose.at("judge"), "none");
  EXPECT_EQ(loose.at("limits").at("seconds"), 2);
  EXPECT_EQ(loose.at("limits").at("memory_mb"), 256);
  const fs::path hungry = python("my.py", "block = b'x' * (300 << 20)\nprint(sum(a))");
  EXPECT_EQ(failure(briefly(hungry)).at("detail"), "more than 256 MB of memory");
  EXPECT_EQ(limits_of(briefly(hungry, {"--judge", "baekjoon", "--cases", "1"})).at("memory_mb"),
            544);
}

TEST_F(Judges, BuiltInProblemsAndDirectoriesAreBaekjoons) {
  const Words builtin{"stress", "16919", test_program("16919/correct.py"), "--cases", "1"};
  EXPECT_EQ(limits_of(builtin).at("seconds"), 8);
  EXPECT_EQ(limits_of(builtin + Words{"--judge", "atcoder"}).at("seconds"), 2);
  refute(0, {"init", "sums", "--lang", "python"});
  EXPECT_EQ(result(0, {"stress", "sums", "sums/solution.py", "--cases", "1"}).at("judge"),
            "baekjoon");
  write("oj/a.in", "1\n2\n");
  write("oj/a.out", "2\n");
  EXPECT_EQ(limits_of({"judge", "oj", "ref.py"}).at("seconds"), 2);
}

TEST_F(Judges, EachHasItsMacrosStackAndComparison) {
  const fs::path program = write("my.c", R"(#include <stdio.h>
#include <sys/resource.h>
int main(void) {
#ifdef ONLINE_JUDGE
  printf("online ");
#endif
#ifdef BOJ
  printf("boj ");
#endif
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  printf("%d", (int)(stack.rlim_cur >> 20));
})");
  struct Expected {
    const char* judge;
    const char* output;
    const char* comparison;
  };
  for (const auto& [judge, output, comparison] :
       {Expected{"baekjoon", "online boj 100", "line by line"},
        {"codeforces", "online 256", "token by token"},
        {"atcoder", "online 100", "token by token"},
        {"kattis", "100", "token by token, ignoring case"}}) {
    const json found = result(1, briefly(program, {"--judge", judge, "--memory-limit", "100"}));
    EXPECT_EQ(found.at("failure").at("actual"), output);
    EXPECT_EQ(found.at("comparison"), comparison);
    EXPECT_EQ(result(1, {"replay", found.at("failure").at("path")}).at("judge"), judge);
  }
  const json overridden = result(1, briefly(program, {"--judge", "kattis", "--stack-limit", "9",
                                                      "--flags=-DBOJ", "--compare", "exact"}));
  EXPECT_EQ(overridden.at("failure").at("actual"), "boj 9");
  EXPECT_EQ(overridden.at("comparison"), "byte by byte");
  EXPECT_THAT(refute(2, briefly(program, {"--judge", "codeforce"})).errors,
              HasSubstr("codeforces"));
}

TEST_F(Judges, AtCoderHasItsVariableItsArgumentsAndZeroedLocals) {
  const Words programs{
      python("my.py", "import os\nprint(sum(a) * int(os.environ['ATCODER']))"),
      write("my.js",
            "const [n, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/);"
            "if (process.argv[3] == 'ATCODER') console.log(a.reduce((sum, x) => sum + +x, 0))"),
      write("my.cpp", R"(#include <cstdio>
#include <string>
int main() {
  volatile int sums[4096];
  int value, sum = std::string("C++").contains("23");
  std::scanf("%*d");
  while (std::scanf("%d", &value) == 1) sum += value;
  for (int unset : sums) sum += unset;
  std::printf("%d", sum);
})")};
  for (const std::string& program : programs) {
    refute(0, briefly(program, {"--judge", "AtCoder"}));
  }
}

TEST_F(Judges, CodeforcesIsImitatedOrElseWarnedOf) {
  const fs::path program = c("my.c", "long wide;\nint table[200000000];",
                             R"(table[n] = 1; printf("%I64d", (long long)sum);)");
  const json warnings =
      result(0, briefly(program, {"--judge", "codeforces", "--compare", "judge"})).at("warnings");
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_EQ(warnings[0].at("line"), 2);
  EXPECT_EQ(warnings[1].at("line"), 3);
  EXPECT_THAT(warnings[1].dump(), HasSubstr("763 MB"));
  EXPECT_THAT(result(1, briefly(program)).at("warnings"), testing::IsEmpty());
}

TEST_F(Judges, AnInterpreterServesTheReferenceToo) {
  const fs::path wrapper =
      write("python", std::string("#!/bin/sh\nCHOSEN=1 exec python3 \"$@\"\n#").append(5000, ' '));
  fs::permissions(wrapper, fs::perms::owner_all);
  python("ref.py", "import os\nprint(sum(a) * int(os.environ['CHOSEN']))");
  refute(0, briefly(python("my.py", "print(sum(a))"), {"--interpreter", wrapper}));
}

TEST_F(Judges, EachStartsEveryRuntime) {
  const Words programs{
      java("System.out.println(sum);"), "ref.py",
      write("my.js",
            "const [n, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/);"
            "console.log(a.reduce((sum, value) => sum + +value, 0))"),
      write("my.cpp",
            "#include <cstdio>\nint main() { int sum = 0, value; std::scanf(\"%*d\"); while "
            "(std::scanf(\"%d\", &value) == 1) sum += value; std::printf(\"%d\", sum); }")};
  for (const char* judge : {"codeforces", "atcoder", "kattis"}) {
    for (const std::string& program : programs) {
      refute(0, briefly(program, {"--judge", judge, "--cases", "1", "--runner", "process"}));
    }
  }
}

TEST_F(Judges, EveryReportStatesItsLimits) {
  const std::string line =
      "2 s, 256 MB, stack 256 MB, output 64 MB; compared line by line (judge: none)";
  EXPECT_THAT(refute(0, briefly("ref.py", {"--junit", "junit.xml"})).output, HasSubstr(line));
  EXPECT_THAT(read_file(folder() / "junit.xml"), HasSubstr(line));
  EXPECT_THAT(refute(1, briefly(python("my.py", ""))).output, HasSubstr(line));
  EXPECT_THAT(read_file(list_folder(folder() / "refute-out").at(0) / "report.html"),
              HasSubstr(line));
}

TEST_F(Judges, LetterCaseCountsUnlessItIsIgnored) {
  python("ref.py", "print('YES', n)");
  python("my.py", "print('Yes', n)");
  EXPECT_THAT(
      notes_of(failure(briefly("my.py"))),
      HasSubstr("differ only in letter case. If the judge allows that, give --ignore-case"));
  refute(0, briefly("my.py", {"--ignore-case"}));
  python("my.py", "print('Yes'); print('', n)");
  refute(0, briefly("my.py", {"--kattis"}));
  refute(0, briefly("my.py", {"--judge", "kattis"}));
}

TEST_F(Judges, AReportMarksOnlyWhatTheirComparisonRejects) {
  python("ref.py", "print('YES', 10)");
  python("my.py", "print('Yes'); print(11)");
  EXPECT_THAT(refute(1, briefly("my.py", {"--judge", "kattis"})).output,
              testing::ContainsRegex("YES 10 +Yes 11\n[ 0-9]+\\^\\^\n"));
}

TEST_F(Judges, AFlagForComparingFitsABuiltInProblem) {
  const fs::path program =
      write("my.py", "print()\n" + read_file(test_program("16919/correct.py")));
  const Words words{"stress", "16919", program, "--cases", "5", "--shrink-time", "0"};
  EXPECT_THAT(notes_of(failure(words)), HasSubstr("give --compare tokens"));
  refute(0, words + Words{"--compare", "tokens"});
  EXPECT_EQ(split_lines(refute(0, {"stress", "--judge", "kattis", "--cases", "1", "--json"}).output)
                .size(),
            4U);
}

TEST_F(Judges, APlusSignIsPartOfANumber) {
  refute(0, briefly(python("my.py", "print(f'{sum(a):+.1f}')"), {"--tolerance", "1e-6"}));
}

}  // namespace
}  // namespace refute
