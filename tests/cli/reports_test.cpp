// What a report says, and that it says all there is.

#include "tests/cli/sums.h"

namespace refute {
namespace {

class Reports : public SumsTest {
 protected:
  json all_failures(const Words& words) {
    return result(1, words + Words{"--keep-going"}).at("failures");
  }

  Words large_inputs(std::size_t values) const {
    return {"--gen",
            write("large.c", fmt::format(R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) {{
  printf("%d\n", {0});
  for (int i = 0; i < {0}; i++) printf("%09d ", atoi(words[1]));
}})",
                                         values)),
            "--ref",
            write("one.py", "print(1)"),
            "--cases",
            "1"};
  }
};

TEST_F(Reports, TwoCrashesAreTwoFailures) {
  const json found = all_failures(stress(c("my.c", "", R"(volatile int* volatile nowhere = 0;
  if (a[0] % 50 == 1) *nowhere = 1;
  if (a[0] % 50 == 2) sum += *nowhere;
  printf("%d\n", sum);)"),
                                         {"--cases", "100", "--shrink-time", "0"}));
  ASSERT_EQ(found.size(), 2U);
  EXPECT_THAT(found.dump(), testing::AllOf(HasSubstr("at line 8"), HasSubstr("at line 9")));
}

TEST_F(Reports, TwoWrongAnswersAreTwoFailures) {
  const json found = all_failures(stress(
      python("my.py", "print(sum(a) + (0 in a) + (n == 5 and max(a) < 250))"), {"--cases", "400"}));
  EXPECT_EQ(found.size(), 2U) << found.dump(1);
  const json one =
      all_failures(stress(python("my.py", "print(sum(a) + (max(a) > 595))"), {"--cases", "400"}));
  EXPECT_EQ(one.size(), 1U) << one.dump(1);
}

TEST_F(Reports, ADiagnosedMistakeDoesNotHideAnother) {
  // Takes the first second for the fifth, and has a rarer bug as well.
  const fs::path program = write(
      "my.cpp",
      replaced(read_file(test_program("16919/first_second_like_fifth.cpp")), "  switch (N % 4) {",
               "  if (R == 4 && C == 3 && N == 11) cout << '?';\n  switch (N % 4) {"));
  const json found = all_failures({"stress", "16919", program, "--profile", "small", "--seed", "1",
                                   "--cases", "3000", "--jobs", "1"});
  ASSERT_EQ(found.size(), 2U) << found.dump(1);
  EXPECT_EQ(found[0].at("diagnosis"), "first-second-like-fifth");
  EXPECT_THAT(found[1].at("actual").get<std::string>(), testing::StartsWith("?"));
}

TEST_F(Reports, AFullHeapInAJavaThreadIsAMemoryLimit) {
  const json found = failure(briefly(java(
      R"(new Thread(null, () -> System.out.println(new long[99_000_000].length), "", 1 << 26).start();)")));
  EXPECT_EQ(found.at("verdict"), "memory-limit");
}

TEST_F(Reports, AnUnshrunkInputSaysWhyAndThatItIsUnchecked) {
  const fs::path wrong = write("my.py", "print(2)");
  EXPECT_THAT(
      notes_of(failure(briefly(wrong))),
      testing::AllOf(HasSubstr("--shrink-time is 0"), HasSubstr("No validator has checked")));
  EXPECT_THAT(notes_of(failure(stress(wrong, large_inputs(100'000)))),
              testing::AllOf(HasSubstr("It did not shrink"), HasSubstr("also prints small cases"),
                             HasSubstr("No validator has checked")));
  EXPECT_THAT(notes_of(failure({"shrink", "--ref", "ref.py", wrong, "--shrink-time", "0", "--input",
                                write("mine", "1\n1\n")})),
              HasSubstr("the input that you gave"));
}

TEST_F(Reports, ALargeFailureIsHeldAndSavedOnce) {
  constexpr std::size_t input_bytes = 50'000'000;
  const ProcessResult process = refute(
      1, stress(write("my.py", "print(2)"), large_inputs(input_bytes / 10) + Words{"--json"}));
  EXPECT_EQ(json::parse(process.output).at("failures").size(), 1U);
  const fs::path saved = list_folder(folder() / "refute-out").at(0);
  EXPECT_GT(fs::file_size(saved / "input.txt"), input_bytes);
  EXPECT_TRUE(fs::equivalent(saved / "input.txt", saved / "original-input.txt"));
  EXPECT_LT(fs::file_size(saved / "report.html"), 1U << 20);
  EXPECT_LT(process.memory_kb * 1024, 5 * input_bytes);
}

TEST_F(Reports, AnInputTooLargeToAnalyseShrinksUnderAValidator) {
  const fs::path validator =
      write("validator.py", "n = int(input())\nassert input().count(' ') == n");
  const json found = failure(
      stress(write("my.py", "print(2)"),
             large_inputs(900'000) + Words{"--validator", validator, "--shrink-time", "100"}));
  EXPECT_LT(found.at("input").get<std::string>().size(), 20U);
}

TEST_F(Reports, AFuzzRunRepeats) {
  const std::string program = REFUTE_SOURCE_DIR "/bench/harness/rare_bugs.cpp";
  const Words words{"fuzz", "16919",   program,  "--flags=-DBUG=3", "--seed",
                    "4",    "--cases", "200000", "--shrink-time",   "0"};
  const json first = result(1, words);
  const json second = result(1, words);
  EXPECT_EQ(second.at("cases"), first.at("cases"));
  EXPECT_EQ(second.at("failure").at("input"), first.at("failure").at("input"));
}

TEST_F(Reports, ARowOfJudgeAgreesWithItself) {
  // Slow on its first run alone, as a busy machine would make it.
  const fs::path program = python("my.py", fmt::format(R"(import os
if not os.path.exists("{0}"):
    open("{0}", "w").close()
    while True: pass
print(sum(a)))",
                                                       (folder() / "ran").string()));
  write("oj/a.in", "1\n2\n");
  write("oj/a.out", "2\n");
  const json row = result(0, {"judge", "oj", program, "--time-limit", "0.5"}).at("tests")[0];
  EXPECT_EQ(row.at("verdict"), "accepted");
  EXPECT_LE(row.at("seconds"), 0.5);
}

TEST_F(Reports, ReadAsAPersonWouldWriteThem) {
  python("my.py", "import sys\nprint('thinking', file=sys.stderr)\nprint(sum(a) + (a[0] > 9))");
  const std::string report = refute(1, stress("my.py")).output;
  const fs::path saved = list_folder(folder() / "refute-out").at(0).lexically_relative(folder());
  EXPECT_THAT(saved.string(), testing::MatchesRegex("refute-out/my-[0-9a-f]{6}"));
  EXPECT_THAT(
      report,
      testing::AllOf(HasSubstr("Wrong answer  my.py against ref.py"), HasSubstr("thinking"),
                     HasSubstr(saved.string() + "/report.html"), Not(HasSubstr("from 2 lines"))));
  const std::string mended =
      refute(0, {"stress", "--gen", "gen.py", "--ref", "ref.py", "ref.py", "--cases", "5"}).output;
  EXPECT_THAT(mended, HasSubstr("after 1 input that failed before"));
}

TEST_F(Reports, NameADigitThatStandsForALetter) {
  EXPECT_THAT(
      notes_of(failure({"stress", "16918", test_program("16918/digit_zero.c"), "--seed", "1"})),
      HasSubstr("the digit 0 where the answer has the letter O"));
}

}  // namespace
}  // namespace refute
