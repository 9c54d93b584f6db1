// The parts of `refute fix`: which edits it has, and that a switchboard runs them.

#include "base/encoding.h"
#include "base/text.h"
#include "engine/fix/diff.h"
#include "engine/fix/switchboard.h"
#include "tests/support/workspace.h"

namespace refute::fix {
namespace {

class FixEdits : public WorkspaceTest {
 protected:
  BuildRequest request_for(const std::string& name, const std::string& source) {
    return {.path = write(name, source)};
  }

  // In `source`, each «old»«new» is a place with its fix. The others keep their old text.
  void expect_fixes(const std::string& name, std::string_view source) {
    const auto with_fix = [&](int wanted) {
      std::string text;
      int count = 0;
      const std::string marked = replaced(replaced(source, "«", "\1"), "»", "\1");
      const std::vector<std::string_view> parts = split_at(marked, '\1');
      for (std::size_t at = 0; at < parts.size(); at += 4) {
        text += parts[at];
        text += at + 3 < parts.size() ? parts[at + (count++ == wanted ? 3 : 1)] : "";
      }
      return text;
    };
    const std::string old = with_fix(-1);
    std::set<std::string> results;
    for (const Edit& edit : possible_edits(*outline_of(old, request_for(name, old)), {})) {
      results.insert(edit.applied_to(old));
    }
    for (int place = 0; with_fix(place) != old; ++place) {
      EXPECT_TRUE(results.contains(with_fix(place))) << line_diff(old, with_fix(place))[0].line;
    }
  }

  // Each edit has to print on the switchboard what it prints in a build of its own.
  void expect_faithful_switchboard(const std::string& name, const std::string& source,
                                   const Words& changes) {
    const BuildRequest request = request_for(name, source);
    const std::unique_ptr<Outline> outline = outline_of(source, request);
    const Slots slots(*outline);
    std::vector<Edit> edits;
    for (std::size_t at = 0; at < changes.size(); at += 3) {
      const std::size_t begin = source.find(changes[at]);
      edits.push_back({0, begin, begin + changes[at].size(), changes[at + 1]});
    }
    Switchboard board(*outline, slots, request, edits);
    Words printed;
    for (const auto& [edit, choice] : board.variants()) {
      const ProcessResult result = board.run({&choice, 1}, "3\n", 0.5).front();
      printed.emplace_back(result.succeeded() ? trim(result.output) : "fails");
    }
    Words expected;
    for (std::size_t at = 2; at < changes.size(); at += 3) {
      expected.push_back(changes[at]);
    }
    std::erase(expected, "does not compile");
    EXPECT_EQ(printed, expected);
    EXPECT_THAT(board.lines_run("3\n", 0.5),
                testing::AllOf(testing::Contains(3), testing::Not(testing::Contains(5))));
  }
};

TEST_F(FixEdits, OfPythonAreTheKindsOfRealFixes) {
  expect_fixes("my.py", R"(MOD = «998244535»«998244353»
n, k = map(int, input().split())
a = list(map(int, input().split()))  # 한글
best = «10**9»«10**18»
total = 0
for i in range(«n»«n + 1»):
«»«    total = 0
»    if a[i] «<»«<=» k «and»«or» i > 0:
        best = «min»«max»(best, a[«i»«k»])
«        print(i)
»«»    if «total > k»«total > k and i != 0»:
        total += 1«»«
        break»
    total += «i + k % 2»«(i + k) % 2»
print(«total»«total % MOD», «best * 2»«max(best * 2, 0)»)
print(«'no'»«'NO'»)
)");
}

TEST_F(FixEdits, OfCKeepTheAuthorsSpacingAndConversions) {
  expect_fixes("my.c", R"(#include <stdio.h>
#define MAX(a,b) ((a)>(b)?(a):(b))
int a[«100»«1000»];
int main() {
  int n,i,best«»« = 0»;
  «int sum=0;
  scanf("%d %d",&n,&sum);»«long long sum=0;
  scanf("%d %lld",&n,&sum);»
  for(i=«1»«0»;i<«n»«n-1»;i++) {
    best=MAX(best,a[«i»«i+1»]);
    if(a[i]«=»«==»0) «break;»«continue;»
  }
  printf("«%d»«%d »",«best*n»«(long long)best*n»);
}
)");
}

TEST_F(FixEdits, OfJavaWidenItsReadersToo) {
  expect_fixes("Main.java", R"(import java.util.*;
class Main {
  public static void main(String[] words) {
    Scanner in = new Scanner(System.in); // 한글
    «int x = in.nextInt();»«long x = in.nextLong();»
    if («words[0] == "a"»«words[0].equals("a")») return;
    int y = Math.«min»«max»(3, 4);
    if (x «>»«>=» y) System.out.println(«x - y»«Math.abs(x - y)»);
  }
}
)");
}

// Three words for each edit: the old text, the new one, and what the program then prints for 3.
const Words changes_in_c{"i < n",
                         "i <= n",
                         "6",
                         "i++",
                         "i += 0",
                         "fails",
                         "sum += i",
                         "sum += \"x\" * 2",
                         "does not compile",
                         "sum = 0",
                         "sum = 10",
                         "13",
                         "sum += i;",
                         "{ sum += i; break; }",
                         "0"};

TEST_F(FixEdits, RunOnOneSwitchboardInCpp) {
  expect_faithful_switchboard("my.cpp", R"(#include <cstdio>
#define int long long
signed main() { int n; scanf("%lld", &n); int sum = 0; for (int i = 0; i < n; i++) sum += i;
  if (n < 0)
    return 1;
  printf("%lld\n", sum); })",
                              changes_in_c);
}

TEST_F(FixEdits, RunOnOneSwitchboardInJava) {
  expect_faithful_switchboard("Main.java", R"(class Main { public static void main(String[] words) {
  int n = new java.util.Scanner(System.in).nextInt();
  int sum = 0; for (int i = 0; i < n; i++) sum += i;
  if (n < 0)
    return;
  System.out.println(sum); } })",
                              changes_in_c);
}

TEST_F(FixEdits, RunOnOneSwitchboardInPython) {
  expect_faithful_switchboard(
      "my.py", "n = int(input())\nwhile n > 1:\n  n -= 1\nif n < 0:\n  exit()\nprint(n)\n",
      {"n > 1", "n > 0", "0", "n -= 1", "n -= 0", "fails", "print(n)", "print(n", "fails"});
}

TEST_F(FixEdits, StepsShowTheVariablesBeforeEachLine) {
  for (const auto& [name, source] : {std::pair{"my.py", "a = [1, 2]\nn = 0\nn += a[1]\nprint(n)\n"},
                                     {"my.cpp",
                                      "#include <vector>\nint main() { std::vector<int> a{1, 2}; "
                                      "int n = 0;\nn += a[1];\nreturn n - 2; }"}}) {
    const BuildRequest request = request_for(name, source);
    const std::vector<Step> steps = steps_of(*outline_of(source, request), request, "");
    ASSERT_FALSE(steps.empty()) << name;
    EXPECT_EQ(steps.back().line, 4);
    EXPECT_THAT(steps.back().variables, testing::UnorderedElementsAre(testing::Pair("a", "[1, 2]"),
                                                                      testing::Pair("n", "2")));
  }
}

TEST(LineDiff, GivesAHunkForEachPlace) {
  const std::vector<Hunk> hunks = line_diff("a\nb\nc\nd\n", "a\nB\nc\nd\ne\n");
  ASSERT_EQ(hunks.size(), 2U);
  EXPECT_EQ(std::tie(hunks[0].line, hunks[0].removed, hunks[0].added),
            std::tuple(2, Words{"b"}, Words{"B"}));
  EXPECT_EQ(std::tie(hunks[1].line, hunks[1].removed, hunks[1].added),
            std::tuple(5, Words{}, Words{"e"}));
  EXPECT_EQ(line_diff("a\nb\n", "").at(0).removed.size(), 2U);
}

TEST(EditedFile, KeepsItsEncoding) {
  EXPECT_EQ(encoded_like("b 가", "a \xb0\xa1", "a 가"), "b \xb0\xa1");
  EXPECT_EQ(encoded_like("b",
                         "\xef\xbb\xbf"
                         "a",
                         "a"),
            "\xef\xbb\xbf"
            "b");
  EXPECT_EQ(encoded_like("b",
                         std::string("\xff\xfe"
                                     "a\0",
                                     4),
                         "a"),
            std::string("\xff\xfe"
                        "b\0",
                        4));
}

}  // namespace
}  // namespace refute::fix
