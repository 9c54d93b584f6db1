#include "tests/cli/sums.h"

namespace refute {
namespace {

class ProblemWithFiles : public SumsTest {
 protected:
  const Words named{"--input-file", "sum.in", "--output-file", "sum.out"};

  fs::path c_with_files(const fs::path& name, std::string_view answer) const {
    return write(name, fmt::format(R"(#include <stdio.h>
int main(void) {{
  int n = 0, value, sum = 0;
  freopen("sum.in", "r", stdin);
  freopen("sum.out", "w", stdout);
  for (scanf("%d", &n); n-- > 0; sum += value) scanf("%d", &value);
  printf("%d\n", {});
}})",
                                   answer));
  }
};

TEST_F(ProblemWithFiles, EveryFastRunnerSuppliesAndReadsThem) {
  const Words programs{c_with_files("my.c", "sum"),
                       write("my.py",
                             "n, *a = map(int, open('sum.in').read().split())\n"
                             "print('debug')\nprint(sum(a), file=open('sum.out', 'w'))"),
                       write("Main.java", R"(import java.io.*;
public class Main {
  public static void main(String[] words) throws IOException {
    java.util.Scanner in = new java.util.Scanner(new File("sum.in"));
    int sum = 0;
    for (int n = in.nextInt(); n > 0; n--) sum += in.nextInt();
    try (PrintWriter out = new PrintWriter("sum.out")) { out.println(sum); }
  }
})")};
  for (const std::string& program : programs) {
    const json summary = result(0, stress(program, named + Words{"--cases", "60"}));
    EXPECT_NE(summary.at("runner"), "process") << program;
    EXPECT_THAT(summary.at("warnings"), testing::IsEmpty());
  }
}

TEST_F(ProblemWithFiles, AFailureReplaysWithThem) {
  const json found = failure(briefly(c_with_files("my.c", "-sum"), named));
  EXPECT_THAT(found.at("actual").get<std::string>(), testing::StartsWith("-"));
  EXPECT_EQ(failure({"replay", found.at("path")}).at("actual"), found.at("actual"));
}

TEST_F(ProblemWithFiles, OutputsThatAreAllEmptyAreNoPass) {
  const Words both = briefly(c_with_files("my.c", "-sum"), {"--ref", c_with_files("ref.c", "sum")});
  EXPECT_THAT(refute(3, both).errors, HasSubstr("--output-file"));
  refute(1, both + named);
}

TEST_F(ProblemWithFiles, OutputsThatAreAllAlikeStandInTheLastLines) {
  const Words both = briefly(write("my.py", "print(0)"), {"--ref", "my.py", "--cases", "30"});
  EXPECT_THAT(refute(0, both).output, HasSubstr("answers other than \"0\""));
  EXPECT_THAT(refute(0, briefly("ref.py", {"--cases", "30"})).output, Not(HasSubstr("any answer")));
}

TEST_F(ProblemWithFiles, AProgramThatIgnoresThemIsWarned) {
  EXPECT_THAT(refute(0, briefly("ref.py", named)).output, HasSubstr("names the file sum.out"));
}

TEST_F(ProblemWithFiles, ANameIsNoPath) {
  EXPECT_THAT(refute(2, briefly("ref.py", {"--input-file", "../ref.py"})).errors,
              HasSubstr("no folder"));
}

}  // namespace
}  // namespace refute
