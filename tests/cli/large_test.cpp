#include <fmt/ranges.h>

#include "tests/cli/large.h"

namespace refute {
namespace {

class AtSize : public LargeSumsTest {};

TEST_F(AtSize, ShowAnOverflowWithItsLineAtItsLeastSize) {
  const Words words = large(summing("int sum;", "sum += x;"),
                            Words{"--ref", "brute.py", "--shrink-time", "60"} + little_patience);
  const json found = failure(words);
  EXPECT_EQ(found.at("verdict"), "runtime-error");
  EXPECT_EQ(found.at("line"), 9);
  EXPECT_EQ(found.at("expected"), json());
  EXPECT_EQ(found.at("description"), "n = 21,475; every a = 100,000");
  EXPECT_THAT(found.at("detail").get<std::string>(), HasSubstr("2147400000"));

  const std::string report = refute(1, {"replay", found.at("path")}).output;
  EXPECT_THAT(report, HasSubstr("my.c:9: sum += x;"));
  EXPECT_LT(report.size(), 2000U);
  refute(1, Words{"replay", found.at("seed"), "my.c", "--shrink-time", "0"} + little_patience);

  // The saved input comes first, and is no more given to the brute force than before.
  summing("long long sum;", "sum += x;");
  refute(0, {"replay", found.at("path")});
  EXPECT_EQ(result(0, {"stress", "my.c", "--format", format, "--ref", "brute.py", "--cases", "5"})
                .at("saved_cases"),
            2);
}

TEST_F(AtSize, StartAtTheLimitsWhereSanitizersRun) {
  const json found = failure({"stress", summing("long long sum;", "sum += n > 50 * 50 ? 0 : x;"),
                              "--format", "n; a[n]; 1 <= n <= 1e5; 1 <= a <= 9", "--ref", "ref.py",
                              "--time", "60", "--jobs", "1", "--shrink-time", "0"});
  EXPECT_THAT(found.at("input").get<std::string>(), testing::StartsWith("100000\n"));
}

TEST_F(AtSize, ShowASumThatIsNarrowed) {
  const json found =
      failure(large(summing("int sum;", "sum += (long long)x;"), {"--shrink-time", "0"}));
  EXPECT_EQ(found.at("line"), 9);
  EXPECT_THAT(found.at("detail").get<std::string>(),
              HasSubstr("2147500000 does not fit in type 'int'"));
}

TEST_F(AtSize, ShowAnArrayThatIsOneShortThoughTheAnswerIsRight) {
  const json found = failure(
      large(summing("long long sum; struct { int spare[9], a[30000]; } s;", "sum += s.a[i] = x;"),
            {"--ref", "ref.py"}));
  EXPECT_THAT(found.at("detail").get<std::string>(), HasSubstr("index 30000 out of bounds"));
  EXPECT_THAT(found.at("input").get<std::string>(), testing::StartsWith("30000\n"));
  EXPECT_EQ(found.at("expected"), found.at("actual"));
}

TEST_F(AtSize, NameTheValuesOfAnOverrun) {
  const auto detail = [&](const fs::path& program) {
    return failure(large(program, {"--shrink-time", "0"})).at("detail").get<std::string>();
  };
  EXPECT_THAT(
      detail(summing("long long sum; int* a;", "if (!a) a = malloc(4 * 30000); sum += a[i] = x;")),
      HasSubstr("a 4-byte write, 0 bytes past the end of a block of 120000 bytes"));
  write("vector.h", "#include <vector>\nstd::vector<int> a(30000);");
  EXPECT_THAT(detail(summing("#include \"vector.h\"", "a[i] = x;\n}\nint sum = 0; {", "my.cpp")),
              HasSubstr("index 30000 out of bounds for a size of 30000 at line 9"));
}

TEST_F(AtSize, NameTheLineAndTheValuesOfAnException) {
  const json found =
      failure(large(python("my.py", "seen = [0] * 30000\nseen[n] = 1"), {"--shrink-time", "0"}));
  EXPECT_EQ(found.at("line"), 4);
  EXPECT_THAT(notes_of(found), HasSubstr("len(seen) = 30000, n = 30000"));
  const json in_java = failure(
      large(java("a[Math.min(a.length, 30000) / 30000 * 30000]++;"), {"--shrink-time", "0"}));
  EXPECT_EQ(in_java.at("line"), 8);
}

TEST_F(AtSize, AreComparedWhereTheReferenceKeepsUp) {
  const json found = failure(
      large(python("my.py", "print(sum(a[:20000]))"), {"--ref", "ref.py", "--shrink-time", "60"}));
  EXPECT_EQ(found.at("verdict"), "wrong-answer");
  EXPECT_EQ(found.at("description"), "n = 20,001; every a = 1");
}

TEST_F(AtSize, ComeInEveryMagnitudeAndParity) {
  const json found =
      failure(large(python("my.py", "print(sum(a) + (n % 2 == 1 and 3000 < n < 20000))"),
                    {"--ref", "ref.py", "--cases", "1200", "--shrink-time", "60"}));
  EXPECT_EQ(found.at("description"), "n = 3,001; every a = 1");
}

TEST_F(AtSize, EndSmallWhereOnlyAnotherStyleFailsEarly) {
  const fs::path program =
      python("my.py", "print(sum(a) + (n == 30000 or (n >= 5 and a == sorted(set(a)))))");
  write("large.in", "30000\n" + fmt::to_string(fmt::join(std::vector(30000, 7), " ")) + "\n");
  const json found = failure({"shrink", program, "--input", "large.in", "--format", format, "--ref",
                              "ref.py", "--shrink-time", "20"});
  EXPECT_EQ(found.at("input"), "5\n1 2 3 4 5\n");
}

TEST_F(AtSize, ComeFromAGeneratorThatKeepsAPromise) {
  const fs::path program = summing("long long sum;", "if (x > 600) abort();");
  write("gen.py", replaced(read_file(folder() / "gen.py"), "randint(0,", "randint(1,"));
  EXPECT_EQ(result(0, large(program, {"--gen", "gen.py"})).at("large").at("inspected"), 2);
}

TEST_F(AtSize, AHangIsShrunkWithoutWaitingOutEachCandidate) {
  const fs::path program = summing("volatile long long sum;", "while (x == 3 && n > 2) sum = 0;");
  const json found = failure(large(program, {"--time-limit", "1", "--cases", "999"}));
  EXPECT_EQ(found.at("verdict"), "time-limit");
  EXPECT_THAT(found.at("detail").get<std::string>(), HasSubstr("never to end"));
  EXPECT_THAT(found.at("input").get<std::string>(), testing::StartsWith("3\n"));
}

TEST_F(AtSize, ASlowStartIsNoEndlessLoop) {
  const json found = failure(large(python("my.py", "sum(range(10**9))"), {"--time-limit", "0.3"}));
  EXPECT_THAT(found.at("detail").get<std::string>(), Not(HasSubstr("never")));
}

TEST_F(AtSize, ATimeOutThatDoesNotComeAgainIsNone) {
  const fs::path program = python("my.py", fmt::format(R"(import os
if n == 30000 and not os.path.exists("{0}"):
    open("{0}", "w").close()
    while True: pass)",
                                                       (folder() / "ran").string()));
  EXPECT_THAT(refute(0, large(program, {"--time-limit", "0.5", "--jobs", "1"})).output,
              HasSubstr("one of two runs"));
}

TEST_F(AtSize, FillEveryCountOfABuiltInProblem) {
  const std::string counts_lone_blocks = R"(
import subprocess, sys
text = sys.stdin.read()
rows = [line.split() for line in text.splitlines()[1:]]
def at(r, c): return rows[r][c] if 0 <= r < len(rows) and 0 <= c < len(rows) else "-1"
alone = [all(at(r + dr, c + dc) not in ("0", at(r, c)) for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)))
         for r in range(len(rows)) for c in range(len(rows)) if int(at(r, c)) > 0]
assert all(alone) or sum(alone) < 380
print(subprocess.run([REFUTE, "solve", "21609"], input=text, text=True, stdout=-1).stdout)
)";
  const fs::path program =
      write("my.py", replaced(counts_lone_blocks, "REFUTE", json(REFUTE_PROGRAM).dump()));
  const json found = failure(
      {"stress", "21609", program, "--from", "150", "--cases", "150", "--shrink-time", "0"});
  EXPECT_THAT(found.at("seed").get<std::string>(),
              testing::ContainsRegex(R"(^21609\.(extremes|last-group)\.v1\.)"));
}

TEST_F(AtSize, PutTheOneGroupAfterAllLoneBlocks) {
  const std::string input = refute(0, {"gen", "21609.last-group.v1.0"}).output;
  EXPECT_THAT(input, testing::EndsWith(" 5 5\n"));
  EXPECT_EQ(refute(0, {"solve", "21609"}, replaced(input, " 5 5\n", " 4 5\n")).output, "0\n");
  EXPECT_NE(refute(0, {"solve", "21609"}, input).output, "0\n");
}

}  // namespace
}  // namespace refute
