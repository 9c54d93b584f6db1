// Wrong answers that need no brute force to be seen, and right programs that only look like those.

#include "tests/cli/command.h"

namespace refute {
namespace {

using testing::Contains;
using testing::IsEmpty;

class NoReference : public CommandTest {
 protected:
  // Each test is a line of two digits.
  void write_statement(std::string_view task, std::string_view sample_output,
                       std::string_view tests = "test cases") const {
    write("statement.md", fmt::format(R"(# Pairs
## Input
The first line contains an integer $t$ ($1 \le t \le 20$) — the number of {}.

Each of the next $t$ lines contains two integers $a$ and $b$ ($0 \le a, b \le 9$).
## Output
{}
## Examples
### Input
```
2
2 1
5 3
```
### Output
```
{}
```
)",
                                      tests, task, sample_output));
  }

  std::string python(std::string_view before, std::string_view each_test) const {
    return write("my.py", fmt::format("{}\nfor case in range(1, int(input()) + 1):\n"
                                      "    a, b = map(int, input().split())\n    {}\n",
                                      before, each_test));
  }

  std::string c(std::string_view before, std::string_view body) const {
    write("input.format", "n; 1 <= n <= 5");
    return write("my.c", fmt::format("#include <stdio.h>\n#include <stdlib.h>\n{}\nint main() {{\n"
                                     "  int n; scanf(\"%d\", &n);\n{}\n}}\n",
                                     before, body));
  }

  json found_in(const std::string& program) { return failure({"stress", program, "--seed", "1"}); }
  json passed_by(const std::string& program) {
    return result(0, {"stress", program, "--seed", "1", "--cases", "300"});
  }
};

TEST_F(NoReference, StateThatLeaksIsShownOnTheSmallestPairAndIsFixed) {
  write_statement("For each test case, print the larger number.", "Case #1: 2\nCase #2: 5");
  const std::string program = python("best = 0", R"(best = max(best, a, b)
    print(f"Case #{case}: {best}"))");
  const json found = found_in(program);
  EXPECT_EQ(found.at("input"), "2\n0 1\n0 0\n");
  EXPECT_EQ(found.at("expected"), nullptr);
  EXPECT_EQ(found.at("check"), json::parse(R"({"kind": "leak", "evidence": [
      {"title": "Together", "text": "Case #1: 1\nCase #2: 1\n"},
      {"title": "Each test alone", "text": "Case #1: 1\nCase #1: 0\n"}]})"));
  EXPECT_THAT(refute(1, {"replay"}).output, HasSubstr("Each test alone"));
  refute(1, {"replay", found.at("seed"), program});

  refute(1, {"fix", "--apply"});
  refute(0, {"replay"});
  EXPECT_THAT(passed_by(program).at("checked"), Contains(HasSubstr("same answer alone")));
}

TEST_F(NoReference, ATimeOutThatAFixKeepsIsNoLeak) {
  write_statement("For each test case, print the larger number.", "2\n5");
  const std::string program = python("best = 0", R"(best = max(best, a, b)
    while case == 20 and a == b == 9: pass
    print(best))");
  const json fix = failure({"fix", program, "--time-limit", "0.2", "--seed", "1"}).at("fix");
  ASSERT_FALSE(fix.is_null());
  EXPECT_THAT(fix.at("note").get<std::string>(), HasSubstr("runs out of time"));
}

TEST_F(NoReference, QueriesMayBuildOnEachOther) {
  // The sample does not show that they do, and one of two queries is no evidence.
  write_statement("Print the largest number so far.", "2\n5", "queries");
  const json summary = passed_by(python("best = 0", "best = max(best, a, b); print(best)"));
  EXPECT_THAT(summary.at("checked"), Not(Contains(HasSubstr("alone"))));

  write_statement("Print the sum so far.", "3\n11");
  passed_by(python("total = 0", "total += a + b; print(total)"));
}

TEST_F(NoReference, ARandomProgramIsNotBlamedForDifferingFromItself) {
  write_statement("For each test case, print a number.", "1\n2");
  passed_by(python("import os", "print(a - b if a > b else os.urandom(1)[0] % 2)"));
  fs::remove(folder() / "statement.md");
  passed_by(c("#include <time.h>", R"(struct timespec now; clock_gettime(CLOCK_MONOTONIC, &now);
      printf("%ld\n", now.tv_nsec / 1000 % 2);)"));
}

TEST_F(NoReference, TheStatementRulesOutputsOut) {
  const auto detail_of = [&](std::string_view each_test) {
    return found_in(python("", each_test)).at("detail").get<std::string>();
  };
  write_statement("For each test case, print $a - b$ modulo $10^9 + 7$.", "1\n2");
  EXPECT_THAT(detail_of("print(a - b)"), HasSubstr("prints -1, where"));
  EXPECT_THAT(detail_of("print(a - b + (a <= b) * (10**9 + 7))"), HasSubstr("prints 1000000007,"));
  EXPECT_THAT(detail_of("print(a - b if a > b else float('nan'))"), HasSubstr(R"("nan")"));
  EXPECT_THAT(detail_of("if a > b: print(a - b)"), HasSubstr("prints 0 values"));
  passed_by(python("", "print((a - b) % (10**9 + 7))"));

  write_statement("For each test case, print `First`, `Second` or `Draw`.", "Second\nFirst");
  EXPECT_THAT(detail_of("print('First' if a > 2 else 'Second' if a > 0 else 'Tie')"),
              HasSubstr(R"("Tie")"));
}

TEST_F(NoReference, AFixHasToKeepTheRemainder) {
  write_statement("For each test case, print $a - b$ modulo $998244353$.", "1\n2");
  const json fix = failure({"fix", python("MOD = 998244353", "print(a - b)")}).at("fix");
  EXPECT_THAT(fix.at("diff").get<std::string>(), HasSubstr("(a - b) % MOD"));
  EXPECT_THAT(refute(2, {"fix", python("", "if a > b: print(a - b)"), "--no-saved"}).errors,
              HasSubstr("needs a reference"));
}

TEST_F(NoReference, WhatTheStatementAllowsIsNoFailure) {
  write_statement("Print $a - b$ modulo $998244353$, or $-1$ if it is negative.", "1\n2");
  passed_by(python("", "print(max(a - b, -1))"));
  write_statement("Print $a - b$ and then $b$ modulo $998244353$.", "1 1\n2 3");
  passed_by(python("", "print(a - b, b)"));
  write_statement("For each test case, print all the numbers from $b + 1$ to $a$.", "2\n4 5");
  passed_by(python("", "print(*range(b + 1, a + 1))"));
  write_statement("If $a > b$, print `No`. Otherwise print $b$ times the letter x.", "No\nNo");
  passed_by(python("", "print('No' if a > b else 'x' * b)"));
}

TEST_F(NoReference, TheFormatSaysWhatTheAnswerDoesNotDependOn) {
  write("input.format", "n; a[n]; b[n]; 1 <= n <= 50; 0 <= a, b <= 9; unordered(a, b)");
  const std::string read = "input(); a, b = ([*map(int, input().split())] for _ in 'ab')\n";
  passed_by(write("my.py", read + "print(sum(x * y for x, y in zip(a, b)))"));
  const json found = found_in(write("my.py", read + "print(max(a[1:], default=0))"));
  EXPECT_EQ(found.at("input"), "2\n1 0\n0 0\n");
  EXPECT_EQ(found.at("check").at("evidence").at(1).at("text"), "2\n0 1\n0 0\n");

  write("input.format",
        "n; w[n]; repeat n - 1 { u v }; 2 <= n <= 50; 1 <= u < v <= n; 0 <= w <= 9; tree(u, v);"
        "unlabelled(u, v)");
  const std::string edges =
      "n = int(input()); w = [0, *map(int, input().split())]\n"
      "edges = [[*map(int, input().split())] for _ in range(n - 1)]\n";
  passed_by(write("my.py", edges + "print(sum(w[u] * w[v] for u, v in edges))"));
  EXPECT_EQ(
      found_in(write("my.py", edges + "print(sum(w[u] for u, v in edges))")).at("check").at("kind"),
      "symmetry");
  EXPECT_THAT(
      refute(2, {"gen", "--format", "n m; a[n]; b[m]; 1 <= n, m, a, b <= 9; unordered(a, b)"})
          .errors,
      HasSubstr("differ in length"));
}

TEST_F(NoReference, AnUnsetVariableIsNamedEvenIfTheAnswerIsRight) {
  const std::string program = c("", R"(  int unused, i;
  volatile int seen[5000];
  for (i = 0; i < n; i++) seen[i]++;
  printf("%d\n", seen[0]);)");
  const Words words{"stress", program, "--ref", write("one.py", "print(1)")};
  const json found = failure(words);
  EXPECT_THAT(found.at("detail").get<std::string>(), HasSubstr("what seen holds"));
  EXPECT_EQ(found.at("line"), 7);
  refute(1, {"replay"});
}

TEST_F(NoReference, UnsetHeapAndOptimizationAreToldApart) {
  const json on_heap = found_in(c("", R"(  volatile int* block = malloc(4000);
  printf("%d\n", block[500]);)"));
  EXPECT_THAT(on_heap.at("detail").get<std::string>(), HasSubstr("heap memory"));
  EXPECT_EQ(on_heap.at("line"), 6);

  const std::string program =
      c("__attribute__((noinline)) int f(int* a, float* b) { *a = 1; *b = 0; return *a; }",
        R"(printf("%d\n", f(&n, (float*)&n));)");
  EXPECT_EQ(found_in(program).at("check").at("kind"), "optimisation");
}

TEST_F(NoReference, TheLastLinesSayWhatWasChecked) {
  const std::string report = refute(0, {"stress", c("", R"(printf("%d\n", n);)")}).output;
  EXPECT_THAT(report, HasSubstr("neither unset memory nor optimization"));
  EXPECT_THAT(report, HasSubstr("any other wrong answer, which cannot be seen"));
  const std::string program = c("#ifndef __OPTIMIZE__\n#error\n#endif", "");
  EXPECT_THAT(refute(0, {"stress", program}).output, HasSubstr("Not checked: unset memory"));
}

TEST_F(NoReference, SeveralReferencesBlameOnlyWhereTheyAgree) {
  write("input.format", "n; 1 <= n <= 9");
  write("right.py", "print(input())");
  write("odd.py", "n = int(input()); print(0 if n == 3 else n)");
  const auto against_both = [&](int code, std::string_view source) {
    return result(code, {"stress", write("my.py", source), "--ref", "odd.py", "--ref", "right.py"});
  };
  const json summary = against_both(0, "print(input())");
  EXPECT_THAT(summary.at("notes"),
              Contains(HasSubstr(R"(odd.py prints "0" where the reference right.py prints "3")")));
  EXPECT_EQ(summary.at("exhaustive"), false);
  EXPECT_EQ(against_both(1, "print(min(int(input()), 2))").at("failure").at("input"), "4\n");
  EXPECT_THAT(result(1, {"replay"}).at("notes"), IsEmpty());

  write("odd.py", "print(0)");
  EXPECT_THAT(refute(3, {"stress", "right.py", "--ref", "odd.py", "--ref", "right.py"}).errors,
              HasSubstr("agree on no input"));
}

}  // namespace
}  // namespace refute
