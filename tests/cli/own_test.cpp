#include "tests/cli/command.h"

namespace refute {
namespace {

// The example of `refute init`, with the bug that its comment suggests.
class OwnProblem : public CommandTest {
 protected:
  OwnProblem() {
    refute(0, {"init", "sums", "--lang", "python"});
    fs::remove(folder() / "sums/input.format");
    fs::copy(REFUTE_SOURCE_DIR "/tests/cli/programs", folder() / "sums");
    write("wrong.py",
          replaced(read_file(folder() / "sums/solution.py"), "best = -1000", "best = 0"));
  }

  static Words loose(const std::string& program, const Words& more = {}) {
    return Words{"stress", "--gen", "sums/generator.py", program, "--seed", "1", "--cases", "300"} +
           with_reference("sums/correct.py", more);
  }

  std::string jury_complaint(const Words& more) {
    return refute(3, loose("sums/solution.py", more)).errors;
  }
};

TEST_F(OwnProblem, InitWritesAWorkingDirectoryInEachLanguage) {
  for (const auto& [language, solution] :
       {std::pair{"cpp", "solution.cpp"}, {"java", "solution.java"}}) {
    refute(0, {"init", language, "--lang", language});
    EXPECT_EQ(result(0, {"stress", language, fs::path(language) / solution, "--cases", "50",
                         "--jobs", "1", "--no-large"})
                  .at("cases"),
              50);
  }
  refute(0, {"judge", "sums", "sums/solution.py"});
  refute(2, {"init", "sums"});
}

TEST_F(OwnProblem, ShrinksFullyUnderAValidator) {
  const json found = failure({"stress", "sums", "wrong.py", "--seed", "1"});
  EXPECT_EQ(found.at("input"), "1\n-1\n");
  EXPECT_EQ(found.at("validated"), true);
  EXPECT_EQ(refute(0, {"gen", found.at("seed")}).output,
            read_file(folder() / found.at("path") / "original-input.txt"));
  refute(1, {"replay", found.at("seed"), "wrong.py"});
}

TEST_F(OwnProblem, SaysWhenAShrunkInputIsNotValidated) {
  write("long.py",
        "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(3, "
        "30)\nprint(n)\nprint(*(random.randint(-99, 9) for _ in range(n)))");
  const json found = failure(loose("wrong.py", {"--gen", "long.py"}));
  EXPECT_EQ(found.at("validated"), false);
  EXPECT_EQ(found.at("original_input"), refute(0, {"gen", found.at("seed")}).output);
  EXPECT_THAT(refute(1, {"replay", found.at("path")}).output, HasSubstr("not validated"));
}

TEST_F(OwnProblem, AnUnvalidatedInputAloneRefutesNothing) {
  // Wrong only on a value that the generator never prints.
  const fs::path picky =
      write("picky.py", replaced(read_file(folder() / "sums/solution.py"), "print(best)",
                                 "print(best if best < 999 else 0)"));
  const json brought = failure({"shrink", "--gen", "sums/generator.py", "--ref", "sums/correct.py",
                                picky, "--input", write("mine", "1\n999\n")});
  EXPECT_EQ(brought.at("validated"), false);
  refute(0, loose(picky));

  const fs::path saved = failure(loose("wrong.py")).at("path");
  write(saved / "input.txt", "1\n999\n");
  json record = json::parse(read_file(folder() / saved / "failure.json"));
  record["validated"] = false;
  write(saved / "failure.json", record.dump());
  EXPECT_THAT(refute(0, {"replay", saved, picky}).errors, HasSubstr("may be illegal"));
}

TEST_F(OwnProblem, AFailureIsReportedEvenIfTheJuryFailsLater) {
  write("sums/a.in", "1\n-1\n");
  write("sums/z.in", "illegal\n");
  EXPECT_EQ(result(3, {"judge", "sums", "wrong.py"}).at("failure").at("input"), "1\n-1\n");
  EXPECT_EQ(
      result(3, {"stress", "sums", "wrong.py", "--keep-going", "--no-saved"}).at("failures").size(),
      1U);
}

TEST_F(OwnProblem, NotesSayWhyNothingShrankAndNothingFalse) {
  const json found = failure({"shrink", "--ref", write("silent.py", ""), "wrong.py", "--input",
                              write("mine", "2\n1 1\n")});
  EXPECT_THAT(found.at("notes").dump(), HasSubstr("Shrinking needs --validator or --gen"));
  // An empty answer is contained in any output.
  EXPECT_THAT(found.at("notes").dump(), Not(HasSubstr("debug output")));
}

TEST_F(OwnProblem, ANeighbouringFileDoesNotShadowAHeader) {
  write("stdio.h", "not C");
  refute(0, loose("sums/solution.py",
                  {"--validator", write("any.c", "#include <stdio.h>\nint main() {}"), "--cases",
                   "1"}));
}

TEST_F(OwnProblem, ASavedFailureOutlivesItsGeneratorAndReference) {
  const json found = failure(loose("wrong.py"));
  write("sums/generator.py", "print(1); print(5)");
  EXPECT_THAT(refute(2, {"gen", found.at("seed")}).errors, HasSubstr("no longer prints the same"));
  // The files may now be another problem's, for which the old input is not legal.
  EXPECT_EQ(result(0, loose("wrong.py")).at("saved_cases"), 0);
  fs::remove_all(folder() / "sums");
  EXPECT_EQ(failure({"replay", found.at("path")}).at("input"), found.at("input"));
}

TEST_F(OwnProblem, NoticesAGeneratorThatIgnoresItsSeed) {
  const ProcessResult constant =
      refute(0, loose("wrong.py", {"--gen", write("same.py", "print(1); print(5)"), "--json"}));
  EXPECT_THAT(constant.errors, HasSubstr("same case every time"));
  EXPECT_EQ(json::parse(constant.output).at("cases"), 1);

  const json found = failure(loose(
      "wrong.py",
      {"--gen", write("own.py", "import random; print(1); print(random.randint(-999, 999))")}));
  EXPECT_TRUE(found.at("seed").is_null());
  refute(1, {"replay", found.at("path")});
}

TEST_F(OwnProblem, BlamesTheJuryForItsOwnFailures) {
  const fs::path crash = write("crash.py", "raise KeyError('oops')");
  EXPECT_THAT(jury_complaint({"--ref", crash}),
              testing::AllOf(HasSubstr("the reference crash.py failed: KeyError"),
                             HasSubstr("The input:")));
  EXPECT_THAT(jury_complaint({"--gen", crash}),
              HasSubstr("the generator crash.py failed with seed"));
  EXPECT_THAT(jury_complaint({"--checker", crash}), HasSubstr("the checker crash.py failed"));
  EXPECT_THAT(jury_complaint({"--validator", crash}),
              HasSubstr("the validator crash.py exits with 1"));
  EXPECT_THAT(jury_complaint({"--checker", write("fail.py", "exit(3)")}), HasSubstr("exit code 3"));
  EXPECT_THAT(jury_complaint({"--checker", write("harsh.py", "exit(1)")}),
              HasSubstr("rejects the reference's own answer"));
  EXPECT_THAT(jury_complaint({"--ref", write("dice.py", "import random; print(random.random())")}),
              HasSubstr("different answers"));
  EXPECT_THAT(
      jury_complaint({"--ref", write("hang.py", "while True: pass"), "--jury-time-limit", "0.2"}),
      HasSubstr("--jury-time-limit"));
  write("sums/sample_1.out", "6\n");
  EXPECT_THAT(refute(3, {"stress", "sums", "sums/solution.py"}).errors,
              HasSubstr("disagrees with sample_1.out"));
}

TEST_F(OwnProblem, ComparesAsItIsTold) {
  write("inexact.py",
        replaced(read_file(folder() / "sums/solution.py"), "print(best)", "print(best + 1e-8)"));
  refute(0, loose("inexact.py", {"--tolerance", "1e-6"}));
  refute(1, loose("inexact.py", {"--compare", "tokens", "--shrink-time", "0"}));
  write("testlib.py",
        "import sys\nout, ans = (float(open(f).read()) for f in sys.argv[2:4])\nif abs(out - ans) "
        "> 0.1: sys.exit('too far')");
  write("kattis.py",
        "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w')\nexit(42 if abs(float(input()) - "
        "float(open(sys.argv[2]).read())) < 0.1 else 43)");
  for (const Words& checker :
       {Words{"--checker", "testlib.py"},
        Words{"--checker", "kattis.py", "--validator", write("42.py", "exit(42)"), "--kattis"}}) {
    refute(0, loose("inexact.py", checker + Words{"--cases", "20"}));
    refute(1, loose("wrong.py", checker + Words{"--shrink-time", "0"}));
  }
}

TEST_F(OwnProblem, JudgesPairsOfFilesAsOjLeavesThem) {
  write("oj/test/sample-10.in", "1\r\n-5");
  write("oj/test/sample-10.out", "\xef\xbb\xbf-5\r\n");
  write("oj/test/sample-2.in", "1\n5\n");
  write("oj/test/sample-2.out", "5\n");
  refute(0, {"judge", "oj/test", "sums/solution.py"});
  const json judged = result(1, {"judge", "oj", "wrong.py"});
  EXPECT_EQ(judged.at("tests")[1].at("name"), "sample-10.in");
  refute(1, {"replay", judged.at("failure").at("path")});
  EXPECT_EQ(failure({"stress", "oj", "wrong.py"}).at("input"), "1\n-5\n");
}

TEST_F(OwnProblem, RunsFixedCasesFirstAndThenEveryGenerator) {
  write("sums/testcase_1.txt", "1 \n7\n\n");
  write("sums/singlegen_big.py", "print(1); print(8)");
  write("sums/singlegen_big.py.out", "8");
  write("sums/generator_two.py", "import sys; print(1); print(int(sys.argv[1]) % 100)");
  Words names;
  const json judged = result(0, {"judge", "sums", "sums/solution.py"});
  for (std::size_t at = 0; at < 5; ++at) {
    names.push_back(judged.at("tests")[at].at("name"));
  }
  EXPECT_EQ(names, (Words{"sample_1.in", "testcase_1.txt", "singlegen_big.py", "generator.py 1",
                          "generator_two.py 1"}));
}

TEST_F(OwnProblem, SaysWhatItCannotServe) {
  const auto refusal_with = [&](const fs::path& name, std::string_view text) {
    const fs::path file = write("sums" / name, text);
    std::string errors = refute(2, {"stress", "sums", "wrong.py"}).errors;
    fs::remove(file);
    return errors;
  };
  EXPECT_THAT(refusal_with("metadata.yaml", "interactive: true"), HasSubstr("--interactor"));
  EXPECT_THAT(refusal_with("metadata.yaml", "isSpecialJudge: true"), HasSubstr("has no checker"));
  EXPECT_THAT(refusal_with("metadata.yaml", "title: a\ntimeLimitMs: soon"),
              HasSubstr("metadata.yaml:2:14: timeLimitMs must be"));
  EXPECT_THAT(refusal_with("checker.cpp", "#include \"testlib.h\""), HasSubstr("--testlib"));
}

TEST_F(OwnProblem, HandsADirectorysCheckerTidyOutputs) {
  write("sums/checker.py",
        "import sys\nexit(open(sys.argv[2]).read() != open(sys.argv[3]).read().strip())");
  write("spaced.py",
        replaced(read_file(folder() / "sums/solution.py"), "print(best)", "print(best, '\\n')"));
  refute(0, {"stress", "sums", "spaced.py", "--cases", "5"});
}

TEST_F(OwnProblem, KeepsABlankLastLineThatTheValidatorWants) {
  write("lists/correct.py", "print(input())");
  write("lists/generator.py", "import sys\nprint(int(sys.argv[1]) % 7)\nprint()");
  const fs::path reader = write("reader.py", "print(input() + input())");
  EXPECT_THAT(refute(0, {"stress", "lists", "lists/correct.py", "--cases", "3"}).errors,
              HasSubstr("blank lines at the end of the output of the generator generator.py"));

  write("lists/validator.py", "import sys\nexit(sys.stdin.read()[1:] != '\\n\\n')");
  const fs::path fixed = write("lists/a.in", "9\n\n");
  refute(0, {"stress", "lists", reader, "--cases", "20"});
  refute(0, {"validate", "lists", fixed});
  refute(0, {"shrink", "lists", reader, "--input", fixed});

  const json found = failure({"stress", "lists", write("nine.py", "print(9)"), "--seed", "1"});
  EXPECT_THAT(refute(0, {"gen", found.at("seed")}).output, testing::EndsWith("\n\n"));
}

TEST_F(OwnProblem, FindsTestlibInTheCheckout) {
  write("third_party/testlib/testlib.h", "#define ACCEPTED 0\n");
  write("sums/checker.c", R"(#include <stdio.h>
#include "testlib.h"
int main(int count, char** words) {
  int sum;
  return fscanf(fopen(words[2], "r"), "%d", &sum) == 1 ? ACCEPTED : 1;
})");
  refute(0, {"stress", "sums", "wrong.py", "--cases", "100"});
}

TEST_F(OwnProblem, FuzzingFindsAValueThatTheGeneratorNeverPrints) {
  const fs::path program = write("my.cpp", R"(#include <cstdio>
int main() {
  long long x, y;
  std::scanf("%lld %lld", &x, &y);
  std::printf("%lld\n", x == 987654321987 ? 0 : x + y);
})");
  const Words fuzz{"fuzz",    program,
                   "--seed",  "1",
                   "--cases", "20000",
                   "--gen",   write("pair.py", "import sys\nprint(int(sys.argv[1]) % 99, 5)"),
                   "--ref",   write("add.py", "print(sum(map(int, input().split())))")};
  EXPECT_THAT(refute(2, fuzz).errors, HasSubstr("--validator"));
  const fs::path validator =
      write("validator.py", "x, y = map(int, input().split())\nassert min(x, y) >= 0");
  EXPECT_EQ(failure(fuzz + Words{"--validator", validator}).at("input"), "987654321987 0\n");
}

TEST_F(OwnProblem, ASavedInputIsSkippedOnceAnImportOfTheGeneratorChanges) {
  const Words words{
      "stress",  write("my.py", "print(input())"),
      "--cases", "20",
      "--gen",   write("one.py", "import limits, sys\nprint(limits.LOW + int(sys.argv[1]) % 9)"),
      "--ref",   write("abs.py", "print(abs(int(input())))")};
  write("limits.py", "LOW = -100");
  refute(1, words);
  write("limits.py", "LOW = 1");
  EXPECT_EQ(result(0, words).at("rejected"), 1);
}

}  // namespace
}  // namespace refute
