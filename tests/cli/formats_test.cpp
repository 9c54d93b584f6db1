#include "tests/cli/sums.h"
#include "tests/format/examples.h"

namespace refute {
namespace {

constexpr const char* array_format = "n; a[n]; 1 <= n <= 1e5; 0 <= a <= 1e9";

class Formats : public SumsTest {
 protected:
  static Words with_format(const fs::path& program, const Words& more = {}) {
    return Words{"stress",     program,  "--ref", "ref.py",  "--format",
                 array_format, "--seed", "1",     "--cases", "1500"} +
           more;
  }

  // Sums for several tests.
  fs::path tests(const fs::path& name, std::string_view after_each) const {
    return write(name, fmt::format("total = 0\nfor _ in range(int(input())):\n    total += "
                                   "sum(map(int, input().split()))\n"
                                   "    print(total)\n    {}\n",
                                   after_each));
  }
};

TEST_F(Formats, EveryExampleFindsAndShrinksAFailure) {
  write("size.py", "import sys\nprint(len(sys.stdin.read()))");
  write("my.py", "import sys\nprint(min(len(sys.stdin.read()), 30))");
  for (const format::Example& example : format::documented_examples()) {
    write("input.format", example.format);
    const json found = failure({"stress", "my.py", "--ref", "size.py", "--format", "input.format",
                                "--seed", "1", "--shrink-time", "0.2", "--jobs", "1"});
    EXPECT_EQ(found.at("validated"), true);
    refute(0, {"validate", "--format", "input.format"}, found.at("input").get<std::string>());
  }
}

TEST_F(Formats, ASeedAndAFolderOutliveTheFormatsFile) {
  const fs::path program = python("my.py", "print(sum(a) % 2**31)");
  write("sums.format", array_format);
  const json found =
      failure({"stress", program, "--ref", "ref.py", "--format", "sums.format", "--seed", "1"});
  EXPECT_THAT(found.at("input").get<std::string>(), testing::StartsWith("3\n"));
  EXPECT_EQ(found.at("expected"), "2147483648\n");
  fs::remove(folder() / "sums.format");
  EXPECT_EQ(refute(0, {"gen", found.at("seed")}).output,
            read_file(folder() / found.at("path").get<std::string>() / "original-input.txt"));
  refute(1, {"replay", found.at("seed"), program});
  refute(1, {"replay", found.at("path")});
}

TEST_F(Formats, InputsStayWithinWhatTheBruteForceCanTake) {
  // Past 31 elements its mask would wrap, and its answers be wrong.
  write("ref.c", R"(#include <stdio.h>
int main(void) {
  static long long a[100000];
  long long best = 0;
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lld", a + i);
  for (unsigned mask = 0; mask < 1u << n % 32; mask++) {
    long long sum = 0;
    for (int i = 0; i < n; i++) sum += mask >> i % 32 & 1 ? a[i] : 0;
    if (sum > best) best = sum;
  }
  printf("%lld\n", best);
})");
  EXPECT_EQ(result(0, {"stress", "ref.py", "--ref", "ref.c", "--format", array_format, "--cases",
                       "1000", "--jury-time-limit", "0.5"})
                .at("cases"),
            1000);
}

TEST_F(Formats, AReferenceThatNeverAnswersIsNoPass) {
  python("ref.py", "raise ValueError");
  EXPECT_THAT(refute(3, with_format(python("my.py", "print(0)"))).errors, HasSubstr("ValueError"));
}

TEST_F(Formats, TheBruteForceNeedsItsFlag) {
  const Words words{"stress", python("my.py", "print(0)"), "ref.py", "--format", array_format};
  EXPECT_THAT(refute(2, words).errors, HasSubstr("after --ref"));
}

TEST_F(Formats, AValidatorDropsInputs) {
  const fs::path odd_only = python("validator.py", "assert sum(a) % 2 == 1");
  const fs::path program = python("my.py", "print(sum(a) if sum(a) % 2 == 1 and n < 3 else 0)");
  EXPECT_THAT(
      failure(with_format(program, {"--validator", odd_only})).at("input").get<std::string>(),
      testing::AnyOf("3\n0 0 1\n", "3\n0 1 0\n", "3\n1 0 0\n"));
  EXPECT_THAT(
      refute(2, with_format(program, {"--no-saved", "--validator", python("none.py", "exit(1)")}))
          .errors,
      HasSubstr("rejects"));
}

TEST_F(Formats, OneThatNoInputMeetsBlamesNoInnocentName) {
  const char* const source = R"(n; s; 1 <= n <= 9; s ~ [ab]{n}; count(s, "ab") == n)";
  EXPECT_THAT(refute(2, {"gen", "-f", source}).errors,
              testing::AllOf(HasSubstr("no input was found"), Not(HasSubstr("--format:1:1:"))));
}

TEST_F(Formats, CheckAndShrinkWhatAGeneratorMakes) {
  const fs::path program = python("my.py", "print(sum(a) - (max(a) > 300))");
  EXPECT_EQ(failure(with_format(program, {"--gen", "gen.py"})).at("input"), "1\n301\n");
  const Words too_strict{"stress", program,  "--gen",    "gen.py",
                         "--ref",  "ref.py", "--format", "n; a[n]; 1 <= n, a <= 5"};
  EXPECT_THAT(refute(3, too_strict).errors, HasSubstr("breaks `1 <= n, a <= 5`"));
}

TEST_F(Formats, NameTheTestThatOnlyFailsAfterAnother) {
  const Words problem{"--ref", tests("ref.py", "total = 0"), "--format",
                      "t; repeat t: a b; 1 <= t, a, b <= 99"};
  const json found = failure(Words{"stress", tests("my.py", "pass")} + problem);
  EXPECT_EQ(found.at("input"), "2\n1 1\n1 1\n");
  EXPECT_THAT(found.at("notes").dump(),
              HasSubstr("Test 2 of the 2 in this input passes on its own"));
  // Rows that only make up one answer together are no tests.
  write("ref.py", "print(int(input()) > 1)");
  EXPECT_THAT(
      failure({"stress", write("my.py", "print(False)"), "--ref", "ref.py", "--format", problem[3]})
          .at("notes")
          .dump(),
      Not(HasSubstr("Test")));
}

TEST_F(Formats, SamplesAreEnough) {
  write("samples/1.in", "3\r\n1 5 9\r\n");
  write("samples/1.out", "15\r\n");
  write("samples/2.in", "2\n7 2\n");
  write("samples/2.out", "9\n");
  const Words words{
      "stress",    python("my.py", "print(sum(set(a)))"), "--ref", "ref.py", "--samples", "samples",
      "--no-saved"};
  const std::string draft = refute(0, {"infer", "samples"}).output;
  EXPECT_THAT(draft, testing::AllOf(HasSubstr("a[n]\n"), HasSubstr("2 <= n <= 8  # guess")));
  const json guessed = failure(words);
  EXPECT_THAT(guessed.at("input").get<std::string>(), testing::MatchesRegex("[23]\n[0-9 ]{3,5}\n"));
  EXPECT_EQ(guessed.at("validated"), false);
  EXPECT_THAT(guessed.at("notes").dump(), HasSubstr("only a draft"));
  EXPECT_EQ(read_file(folder() / "samples/input.format"), draft);
  EXPECT_THAT(refute(1, words).output, HasSubstr("Wrong answer on a guessed input"));
  EXPECT_THAT(refute(2, {"infer", write("blank.in", "\n")}).errors, HasSubstr("blank.in is empty"));

  write("samples/input.format", array_format);
  EXPECT_EQ(failure(words).at("validated"), true);
  write("samples/2.out", "8\n");
  EXPECT_THAT(refute(3, words).errors, HasSubstr("disagrees with 2.out"));
}

TEST_F(Formats, SteerTheFuzzer) {
  const fs::path program = write("my.cpp", R"(#include <cstdio>
int main() {
  long long n, x, sum = 0;
  std::scanf("%lld", &n);
  for (int i = 0; i < n; i++) std::scanf("%lld", &x), sum += x == 987654321987 && n > 7 ? 0 : x;
  std::printf("%lld\n", sum);
})");
  const std::string input =
      failure({"fuzz", program, "--ref", "ref.py", "--format",
               "n; a[n]; 1 <= n <= 1e5; 0 <= a <= 1e13", "--seed", "1", "--cases", "20000"})
          .at("input");
  EXPECT_EQ(replaced(input, "987654321987", "0"), "8\n0 0 0 0 0 0 0 0\n");
}

}  // namespace
}  // namespace refute
