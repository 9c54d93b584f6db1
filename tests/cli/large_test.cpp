#include "tests/cli/large.h"

namespace refute {
namespace {

class AtSize : public LargeSumsTest {};

TEST_F(AtSize, ShowAnOverflowWithItsLineAtItsLeastSize) {
  const Words words =
      large(summing("int sum;", "sum += x;"), {"--ref", "brute.py", "--shrink-time", "60"});
  const json found = failure(words);
  EXPECT_EQ(found.at("verdict"), "runtime-error");
  EXPECT_EQ(found.at("line"), 9);
  EXPECT_EQ(found.at("expected"), json());
  EXPECT_EQ(found.at("description"), "n = 21,475; every a = 100,000");
  EXPECT_THAT(found.at("detail").get<std::string>(), HasSubstr("2147400000"));

  const std::string report = refute(1, {"replay", found.at("path")}).output;
  EXPECT_THAT(report, HasSubstr("my.c:9: sum += x;"));
  EXPECT_LT(report.size(), 2000U);
  refute(1, {"replay", found.at("seed"), "my.c", "--shrink-time", "0"});

  // The saved input comes first, and is no more given to the brute force than before.
  summing("long long sum;", "sum += x;");
  refute(0, {"replay", found.at("path")});
  EXPECT_EQ(result(0, {"stress", "my.c", "--format", format, "--ref", "brute.py", "--cases", "5"})
                .at("saved_cases"),
            2);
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
      large(summing("long long sum; struct { int a[30000], spare[9]; } s;", "sum += s.a[i] = x;"),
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

TEST_F(AtSize, LetAKeyBeUnpackedWithNoReference) {
  const json passed =
      result(0, large(summing("long long sum; volatile long long key; int low;",
                              "key = (long long)i << 32 | x, low = key, sum += low;")));
  EXPECT_THAT(passed.at("notes").dump(), HasSubstr("does not fit in type 'int'"));
}

TEST_F(AtSize, LetAHashWrapOnPurpose) {
  const json is_signed = result(0, large(summing("long long sum; volatile long long hash;",
                                                 "sum += x, hash = hash * 131 + x;"),
                                         {"--ref", "brute.py"}));
  EXPECT_THAT(is_signed.at("notes").dump(), HasSubstr("my.c:9: note: signed integer overflow"));
  const json is_unsigned =
      result(0, large(summing("long long sum; volatile unsigned long hash; volatile int low;",
                              "sum += x, low = hash = hash * 131 + x;")));
  EXPECT_EQ(is_unsigned.at("notes"), json::array());
  EXPECT_EQ(is_unsigned.at("large").at("inspected"), 2);
}

TEST_F(AtSize, ASampleShowsThatAWrapIsHarmless) {
  write("samples/1.in", "3\n1 2 3\n");
  write("samples/1.out", "6\n");
  const fs::path program =
      summing("long long sum; volatile int hash;", "sum += x, hash = hash * 1000003 + 99991;");
  refute(1, large(program, {"--shrink-time", "0"}));
  refute(0, large(program, {"--samples", "samples"}));
}

TEST_F(AtSize, AreComparedWhereTheReferenceKeepsUp) {
  const json found = failure(
      large(python("my.py", "print(sum(a[:20000]))"), {"--ref", "ref.py", "--shrink-time", "60"}));
  EXPECT_EQ(found.at("verdict"), "wrong-answer");
  EXPECT_EQ(found.at("description"), "n = 20,001; every a = 1");
}

TEST_F(AtSize, TheLastLineSaysWhatWasOnlyRun) {
  EXPECT_THAT(
      refute(0, large("ref.py", {"--ref", "ref.py"})).output,
      testing::ContainsRegex(R"(all compared, and 2 large inputs in .* s \(all compared\))"));
  EXPECT_THAT(refute(0, large("ref.py", {"--ref", "brute.py"})).output,
              testing::ContainsRegex(R"(and 2 large inputs in .* s \(only run, none compared\))"));
  EXPECT_EQ(result(0, large("ref.py")).at("uncompared_cases"), 50);
  EXPECT_EQ(result(0, large("ref.py", {"--no-large"})).at("large").at("cases"), 0);
}

TEST_F(AtSize, DoNotBlameTheProgramForAReferenceThatBreaksDown) {
  const auto notices = [&](const fs::path& reference) {
    return refute(0, large("ref.py", {"--ref", reference})).errors;
  };
  EXPECT_THAT(notices(summing("int sum;", "sum += x;", "narrow.c")),
              HasSubstr("the reference itself has a fault"));
  // As one whose bit mask is shifted out.
  EXPECT_THAT(notices(python("mask.py", "assert not 25 < n < 64\nprint(sum(a) if n < 64 else 0)")),
              HasSubstr("but not one of size"));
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
  EXPECT_THAT(found.at("input").get<std::string>(), testing::StartsWith("3\n"));
}

TEST_F(AtSize, ATimeOutThatDoesNotComeAgainIsNone) {
  const fs::path program = python("my.py", fmt::format(R"(import os
if n == 30000 and not os.path.exists("{0}"):
    open("{0}", "w").close()
    while True: pass)",
                                                       (folder() / "ran").string()));
  EXPECT_THAT(refute(0, large(program, {"--time-limit", "0.5"})).errors, HasSubstr("not twice"));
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
  EXPECT_THAT(found.at("seed").get<std::string>(), testing::StartsWith("21609.extremes.v1."));
}

}  // namespace
}  // namespace refute
