// What counts as a failure, and whose it is.

#include "tests/cli/large.h"

namespace refute {
namespace {

class Blame : public LargeSumsTest {
 protected:
  std::string warnings_of(const Words& words) { return result(0, words).at("warnings").dump(); }

  // Sums a vector `a` with the expression.
  fs::path with_vector(const fs::path& name, std::string_view sum) const {
    return write(name, fmt::format(R"(#include <cstdio>
#include <numeric>
#include <vector>
int main() {{
  int n;
  std::scanf("%d", &n);
  std::vector<int> a(n);
  for (int& x : a) std::scanf("%d", &x);
  std::printf("%lld\n", {});
}}
)",
                                   sum));
  }
};

TEST_F(Blame, APointerToTheEndIsNoOverrunInEitherProgram) {
  const fs::path right = with_vector("right.cpp", "std::accumulate(&a[0], &a[n], 0LL)");
  EXPECT_THAT(warnings_of(large(right)), HasSubstr("no memory outside the variable is touched"));
  const fs::path wrong = python("my.py", "print(sum(a) % 2**31)");
  EXPECT_EQ(failure(large(wrong, {"--ref", right, "--shrink-time", "0"})).at("verdict"),
            "wrong-answer");
}

TEST_F(Blame, AnIndexThatStaysInItsVariableIsAWarning) {
  const fs::path program =
      summing("long long sum; int table[3][9];", "sum += x + table[1][-(i == n)];");
  EXPECT_THAT(warnings_of(large(program, {"--ref", "ref.py"})),
              HasSubstr("index -1 out of bounds"));
}

TEST_F(Blame, AWrongAnswerOutranksAnOverrun) {
  const fs::path program =
      summing("long long sum; volatile int a[30000], last;",
              "if (n == 30000) last = a[i]; sum += x + (i == 29999 && n == i);");
  const json found =
      failure(large(program, {"--ref", "ref.py", "--cases", "600", "--shrink-time", "0"}));
  EXPECT_EQ(found.at("verdict"), "wrong-answer");
  EXPECT_THAT(notes_of(found), HasSubstr("Another input shows: index 30000 out of bounds"));
}

TEST_F(Blame, AnOverflowThatLeavesTheOutputAloneIsAWarning) {
  const fs::path program = summing("long long sum; volatile long long hash; int swing;",
                                   "hash = hash * 131 + x, swing = swing + 2000000000 + x - "
                                   "2000000000 - x, sum += x + swing;");
  EXPECT_THAT(warnings_of(large(program)), HasSubstr("it did not change the output"));
  const fs::path is_unsigned =
      summing("long long sum; volatile unsigned long hash; volatile int low;",
              "sum += x, low = hash = hash * 131 + x;");
  EXPECT_EQ(warnings_of(large(is_unsigned)), "[]");
}

TEST_F(Blame, AnOverflowThatIsMeantIsAWarning) {
  const fs::path program = summing("long long sum; volatile long long key; int low;",
                                   "key = (long long)i << 32 | x, low = key, sum += low;");
  EXPECT_THAT(warnings_of(large(program)), HasSubstr("does not fit in type 'int'"));
}

TEST_F(Blame, TheOverflowThatMattersIsTheOneThatIsNamed) {
  const fs::path program =
      summing("int sum; volatile int hash = 99999;", "hash = hash * 99991 + x;\nsum += x;");
  const json found = failure(large(program, {"--shrink-time", "0"}));
  EXPECT_EQ(found.at("line"), 10);
  EXPECT_THAT(notes_of(found), HasSubstr(R"(With wider integers it prints \"3000000000\")"));
}

TEST_F(Blame, AReferenceThatOverflowsAlikeHidesNothing) {
  const fs::path program = summing("int sum;", "sum += x;");
  const json found = failure(large(program, {"--ref", program, "--shrink-time", "0"}));
  EXPECT_THAT(notes_of(found), HasSubstr("The reference overflows too"));
}

TEST_F(Blame, AReferenceThatBreaksDownIsNamed) {
  const auto warnings = [&](const fs::path& reference) {
    const ProcessResult process = refute(0, large("ref.py", {"--ref", reference}));
    EXPECT_THAT(process.output, HasSubstr("the reference is wrong, but no other failure"));
    return process.output;
  };
  EXPECT_THAT(warnings(summing("int sum;", "sum += x;", "narrow.c")),
              HasSubstr("narrow.c has a fault of its own: signed integer overflow"));
  EXPECT_THAT(warnings(java("System.out.println(sum);")), HasSubstr("cut to 32 bits"));
  EXPECT_THAT(warnings(python("silent.py", "if n <= 20: print(sum(a))")),
              HasSubstr("prints nothing"));
  EXPECT_THAT(warnings(java(R"(long masks = 0;
    for (int mask = 0; mask < 1 << a.length; mask++) masks += Long.toString(mask).length();
    System.out.println(a.length < 31 ? sum + masks * 0 : 7);)")),
              HasSubstr("but not one of size"));
}

TEST_F(Blame, ASoundReferenceIsNotTakenForABrokenOne) {
  const auto notes = [&](std::string_view statement, const fs::path& reference) {
    return notes_of(
        failure(large(python("my.py", statement), {"--ref", reference, "--shrink-time", "0"})));
  };
  EXPECT_THAT(notes("print(2**32 - 1 if n > 3 else -1)", java("System.out.println(-1);")),
              Not(HasSubstr("overflow")));
  notes("print(int(n > 99))", python("shortcut.py", "while 25 < n < 64: pass\nprint(0)"));
  // Its hash overflows, and it cannot be built with wider integers to show that that is harmless.
  const fs::path hashing =
      summing("long long sum; volatile int hash; typedef char sized[sizeof(int) == 4 ? 1 : -1];",
              "sum += x, hash = hash * 131 + x;", "hashing.c");
  EXPECT_THAT(notes("print(sum(a) + (n > 5000))", hashing), HasSubstr("may be wrong itself"));
}

TEST_F(Blame, AWiderBuildThatMeansSomethingElseProvesNothing) {
  const fs::path program = summing("long long sum; volatile int unused;",
                                   "unused = n * n * 9; sum = n > 1000 ? sizeof(int) : 0;");
  EXPECT_THAT(warnings_of(large(program, {"--shrink-time", "60"})), HasSubstr("cannot tell"));
}

TEST_F(Blame, AReferenceThatIsWrongOnAGeneratorsInputStopsTheRun) {
  const fs::path reference =
      c("brute.c", "", R"(printf("%d\n", (int)((volatile int){sum * 99999999} / 99999999));)");
  EXPECT_THAT(refute(3, stress("ref.py", {"--ref", reference})).errors,
              HasSubstr("brute.c has a fault of its own"));
}

TEST_F(Blame, RoundingIsAWarningUnlessTheUserChoseAComparison) {
  const fs::path program = python("my.py", "print(f'{sum(a) / n:.9f}')");
  const Words words = large(program, {"--ref", python("mean.py", "print(sum(a) / n)")});
  EXPECT_THAT(warnings_of(words), HasSubstr("taken as right"));
  refute(1, words + Words{"--compare", "tokens"});
  refute(0, large(program, {"--ref", python("short.py", "print(f'{sum(a) / n:g}')")}));
  EXPECT_THAT(notes_of(failure(large(python("my.py", "print(sum(a) / 1)"), {"--ref", "ref.py"}))),
              HasSubstr("where the answer is the integer"));
}

}  // namespace
}  // namespace refute
