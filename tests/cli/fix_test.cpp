// `refute fix`. Most formats here allow so few inputs that a verification ends at once.

#include "tests/cli/command.h"

namespace refute {
namespace {

class Fixing : public CommandTest {
 protected:
  static constexpr const char* skips_first =
      "n = int(input())\r\na = list(map(int, input().split()))\r\nprint(max(a[1:] + [0]))\r\n";

  Fixing() {
    write("brute.py", "input()\nprint(max(map(int, input().split())))");
    write("input.format", "n; a[n]; 1 <= n <= 3; 1 <= a <= 4");
  }

  std::string diff_for(const std::string& name, std::string_view source) {
    const json fix = failure({"fix", write(name, source)}).at("fix");
    return fix.is_null() ? "" : fix.at("diff");
  }
};

TEST_F(Fixing, ShowsAVerifiedEditAndLeavesTheFileAlone) {
  write("my.py", skips_first);
  const std::string report = refute(1, {"stress", "my.py"}).output;
  EXPECT_THAT(report, HasSubstr(" fix refute-out/my-"));
  EXPECT_THAT(refute(1, {"fix"}).output,
              HasSubstr("my.py:3: this edit passes on every legal input\n-print(max(a[1:] + "
                        "[0]))\n+print(max(a[0:] + [0]))\n"));
  const json found = failure({"fix", "my.py"});
  EXPECT_EQ(found.at("suspects").at(0), 3);
  EXPECT_EQ(read_file(folder() / "my.py"), skips_first);
  EXPECT_EQ(read_file(folder() / found.at("fix").at("path")), replaced(skips_first, "1:", "0:"));
  EXPECT_THAT(read_file(folder() / found.at("path") / "report.html"),
              HasSubstr(R"("steps":[{"line":1)"));
}

TEST_F(Fixing, AppliesTheEditAndKeepsACopy) {
  write("my.py.orig", "mine");
  refute(1, {"fix", write("my.py", skips_first), "--apply"});
  EXPECT_EQ(read_file(folder() / "my.py.orig2"), skips_first);
  EXPECT_EQ(read_file(folder() / "my.py.orig"), "mine");
  refute(0, {"fix", "my.py"});
}

TEST_F(Fixing, AppliesNothingToAFileThatHasChanged) {
  write("my.py", skips_first);
  write("brute.py",
        fmt::format("open('{}', 'a').write('#')\ninput()\nprint(max(map(int, input().split())))",
                    (folder() / "my.py").string()));
  EXPECT_THAT(refute(2, {"fix", "my.py", "--apply"}).errors, HasSubstr("has changed"));
  EXPECT_THAT(read_file(folder() / "my.py"), HasSubstr("a[1:]"));
}

TEST_F(Fixing, FindsAPairOfEdits) {
  write("brute.py",
        "input()\na = list(map(int, input().split()))\nprint(a[0] * 3 if len(a) == 1 else sum(a))");
  EXPECT_THAT(
      diff_for("my.py",
               "n = int(input())\na = list(map(int, input().split()))\nif n == 1:\n"
               "    print(a[0] * 2)\nelse:\n    print(sum(a) + 1)\n"),
      testing::AllOf(HasSubstr("+    print(a[0] * 3)\n"), HasSubstr("+    print(sum(a))\n")));
}

TEST_F(Fixing, TakesNoEditThatOnlyTheSmallInputsAccept) {
  write("input.format", "n; a[n]; 1 <= n <= 3000; 1 <= a <= 9");
  EXPECT_THAT(diff_for("my.c", R"(#include <stdio.h>
int a[5];
int main() {
  int n, best = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) if (a[i] > best) best = a[i];
  printf("%d\n", best);
})"),
              HasSubstr("+int a[3005];"));
}

TEST_F(Fixing, WidensASumInCppWithFewHeaders) {
  write("brute.py", "input()\nprint(sum(map(int, input().split())))");
  write("input.format", "n; a[n]; 1 <= n <= 3; 1e9 <= a <= 1e9 + 1");
  EXPECT_THAT(diff_for("my.cpp", R"(#include <iostream>
int main() {
  int n, x, sum = 0;
  std::cin >> n;
  while (n-- && std::cin >> x) sum += x;
  std::cout << sum;
})"),
              HasSubstr("+  long long n, x, sum = 0;"));
}

TEST_F(Fixing, SaysSoWhenNoEditPasses) {
  write("brute.py", "input()\nprint(str(sum(map(int, input().split())) ** 7)[1:4] + 'x')");
  const json found = failure({"fix", write("my.py", "print(0)"), "--fix-time", "2"});
  EXPECT_EQ(found.at("fix"), nullptr);
  EXPECT_EQ(found.at("suspects"), json::array());
}

TEST_F(Fixing, NeedsSomethingThatJudgesAnEdit) {
  EXPECT_THAT(refute(2, {"fix", write("my.py", skips_first), "--format", "n; 1 <= n <= 2"}).errors,
              HasSubstr("needs a reference"));
  EXPECT_THAT(refute(2, {"fix", "16919", "--mistake", "chain-reaction"}).errors,
              HasSubstr("needs a source file"));
}

}  // namespace
}  // namespace refute
