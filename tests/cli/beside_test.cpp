#include "problems/generator.h"
#include "tests/cli/background.h"
#include "tests/cli/sums.h"

namespace refute {
namespace {

class Beside : public SumsTest {
 protected:
  static constexpr const char* format = "n; a[n]; 1 <= n <= 5; 0 <= a <= 9";
  static constexpr const char* skips_sevens = "print(sum(x for x in a if x != 7))";

  Beside() {
    fs::rename(folder() / "ref.py", folder() / "brute.py");
    python("my.py", skips_sevens);
  }
};

TEST_F(Beside, TheFilesNeedNoFlags) {
  write("input.format", "n; a[n]; 1 <= n <= 5; 0 <= a <= 600");
  write("test/sample-1.in", "1\n2\n");
  write("test/sample-1.out", "2\n");
  for (const Words& words : {Words{"my.py"}, Words{".", "my.py"}}) {
    const ProcessResult process = refute(1, Words{"stress", "--json"} + words);
    EXPECT_THAT(process.errors,
                HasSubstr("taking 1 sample, brute.py as the reference, gen.py as the "
                          "generator, input.format as the format"));
    EXPECT_EQ(json::parse(process.output).at("failure").at("input"), "1\n7\n");
  }
  EXPECT_EQ(result(0, {"judge", "my.py"}).at("tests").size(), 1U);
}

TEST_F(Beside, EveryToolsTestsAreFound) {
  const auto tests = std::to_array<std::pair<const char*, const char*>>(
      {{"test/sample_1.in", "test/sample_1.out"},
       {"test/extra_2.in", "test/extra_2.out"},
       {"tests/in/3.txt", "tests/out/3.txt"},
       {"input/input04.txt", "output/output04.txt"},
       {"in_5.txt", "out_5.txt"}});
  for (const auto& [input, answer] : tests) {
    write(input, "1\n2\n");
    write(answer, "2\n");
  }
  EXPECT_EQ(result(0, {"judge", "my.py"}).at("tests").size(), tests.size());
}

TEST_F(Beside, AProgramGetsOnlyItsOwnTests) {
  fs::remove(folder() / "gen.py");
  write("my_input0.txt", "1\n2\n");
  write("my_output0.txt", "2\n");
  write("B_1.in", "no numbers\n");
  write("B_1.ans", "none\n");
  EXPECT_THAT(refute(0, {"judge", "my.py"}).errors, HasSubstr("1 of the 2 samples"));
  refute(0, {"stress", "my.py", "--cases", "1"});
  EXPECT_TRUE(fs::exists(folder() / "my.format"));
}

TEST_F(Beside, ATestOutranksTheDraft) {
  fs::remove(folder() / "gen.py");
  write("sample_1.in", "2\n1 2\n");
  write("sample_1.out", "3\n");
  write("extra.in", "1\n-7000\n");
  write("extra.out", "0\n");
  python("brute.py", "print(sum(x for x in a if x > 0))");
  EXPECT_EQ(failure({"stress", "my.py", "--cases", "5"}).at("sample"), "extra.in");
}

TEST_F(Beside, TheSettingsOfOtherToolsAreUsed) {
  write("a/in_1.txt", "1\n2\n");
  write("a/out_1.txt", "2.001\n");
  write("a/metadata.json", R"({"sample_in_pattern": "in_*.txt", "timeout_ms": 3000, "judge":
      {"judge_type": "decimal", "error_type": "absolute", "diff": 0.01}})");
  EXPECT_EQ(result(0, {"judge", python("a/my.py", "print(sum(a))")}).at("limits").at("seconds"), 3);

  write("b/own.py", "import sys\nexit(open(sys.argv[2]).read() != '2\\n')");
  write("b/.cph/.my.py_0123456789abcdef0123456789abcdef.prob",
        R"({"name": "B", "url": "https://codeforc.es/b", "customCheckerPath": "own.py",
            "tests": [{"input": "1\n2\n", "output": "two"}]})");
  EXPECT_EQ(result(0, {"judge", python("b/my.py", "print(sum(a))")}).at("judge"), "codeforces");
}

TEST_F(Beside, ADamagedSavedFailureGetsANotice) {
  write("refute-out/my-000000/failure.json", "{");
  EXPECT_THAT(refute(0, {"stress", "my.py", "--cases", "1", "--seed", "1"}).errors,
              HasSubstr("damaged"));
}

TEST_F(Beside, AFlagForTheInputsTurnsThatOff) {
  write("check.py", "raise SystemExit(1)");
  refute(0, {"stress", "brute.py", "-g", "gen.py", "-r", "brute.py", "--cases", "5"});
  const ProcessResult process = refute(0, {"stress", "my.py", "-f", format, "--cases", "5"});
  EXPECT_THAT(process.output, HasSubstr("--cases 5 --ref brute.py"));
  EXPECT_THAT(process.errors, HasSubstr("add --checker check.py"));
}

TEST_F(Beside, GenAndValidateTakeTheFormatInTheFolder) {
  write("input.format", "x; 7 <= x <= 7");
  EXPECT_EQ(refute(0, {"gen"}).output, "7\n");
  EXPECT_THAT(refute(2, {"validate", write("1.in", "8\n")}).errors, HasSubstr("1.in:1:"));
  EXPECT_THAT(refute(0, {"stress", "--cases", "1"}).errors, HasSubstr("no PROGRAM"));
}

TEST_F(Beside, ANameWithoutItsExtensionOrAnInputGetsAdvice) {
  EXPECT_THAT(refute(2, {"stress", "my"}).errors, HasSubstr("did you mean my.py?"));
  EXPECT_THAT(refute(2, {"judge", "my.py", write("1.in", "1\n7\n").filename()}).errors,
              HasSubstr("shrink my.py --input 1.in"));
}

TEST_F(Beside, TwoCandidatesAreRefusedUnlessOneIsNamedAfterTheProgram) {
  c("brute.c", "", "");
  EXPECT_THAT(refute(2, {"stress", "my.py"}).errors, HasSubstr("both brute.c and brute.py"));
  refute(1, {"stress", "my.py", "--brute", "brute.py"});
  python("my_brute.py", skips_sevens);
  refute(0, {"stress", "my.py", "--cases", "500"});
}

TEST_F(Beside, ScratchFilesAreNoSamples) {
  write("input.txt", "1\n2\n");
  write("output.txt", "stale\n");
  write("a.in", "1\n2\n");
  write("a.out", "\177ELF");
  EXPECT_THAT(refute(0, {"stress", "my.py", "--cases", "1", "--seed", "1"}).errors,
              Not(HasSubstr("sample")));
}

TEST_F(Beside, CphGivesSamplesAndLimits) {
  fs::remove(folder() / "gen.py");
  const auto stored = [](std::string_view output) {
    return fmt::format(
        R"({{"name": "A", "url": "https://atcoder.jp/a", "timeLimit": 3000, "memoryLimit": 99,
      "tests": [{{"id": 1, "input": "2\n1 9", "output": "{}"}}]}})",
        output);
  };
  write(".cph/.my.py_" + std::string(32, 'a') + ".prob", stored("10"));
  write(".cph/.other.py_" + std::string(32, 'a') + ".prob", stored("11"));
  const json judged = result(0, {"judge", "my.py"});
  EXPECT_EQ(judged.at("judge"), "atcoder");
  EXPECT_EQ(judged.at("limits").at("seconds"), 3);
  EXPECT_FALSE(fs::exists(folder() / "my.format"));
  refute(1, {"stress", "my.py"});
  EXPECT_TRUE(fs::exists(folder() / "my.format"));
  EXPECT_EQ(result(1, {"replay"}).at("limits").at("memory_mb"), 99);
}

TEST_F(Beside, EveryWrongGuessShowsTheRightCommand) {
  python("alone/my.py", "");
  const std::vector<std::pair<Words, std::string>> guesses{
      {{"my.py", "brute.py", "gen.py"}, "stress my.py --ref brute.py --gen gen.py"},
      {{"stress", "gen.py", "slow.py", "my.py", "--time", "3"}, "--gen gen.py --time 3"},
      {{"stress", "my.py", "slow.py", "--gen", "g.py"}, "stress my.py --ref slow.py --gen g.py"},
      {{"stress", "alone/my.py"}, "stress alone/my.py --ref brute.py --gen gen.py"},
      {{"stress", "alone", "alone/my.py"}, "--ref brute.py --format"},
      {{"stress", "1002", "my.py"}, "stress my.py --ref brute.py --gen gen.py"},
      {{"stress", "my.py", "--gen", "python3 gen.py"}, "own file, here gen.py"},
      {{"stress", "absent.py"}, "absent.py does not exist"},
      {{"replay"}, "no failure is saved in refute-out"}};
  for (const auto& [words, advice] : guesses) {
    EXPECT_THAT(refute(2, words).errors, HasSubstr(advice));
  }
  EXPECT_THAT(refute(0, {"help"}).output, HasSubstr("listen"));
  EXPECT_THAT(refute(0, {"help", "stress"}).output, HasSubstr("--gen"));
}

TEST_F(Beside, ABareReplayTakesTheLatestFailure) {
  python("other.py", "print(sum(x for x in a if x != 8))");
  for (const auto& [program, input] :
       {std::pair{"my.py", "1\n7\n"}, {"other.py", "1\n8\n"}, {"my.py", "1\n7\n"}}) {
    refute(1, {"stress", program, "-f", format, "-r", "brute.py", "--seed", "1", "--no-saved"});
    EXPECT_EQ(failure({"replay"}).at("input"), input);
  }
  refute(0, {"replay", "brute.py"});
}

TEST_F(Beside, LinesAreInTheCompilersForm) {
  write("src/input.format", format);
  python("src/my.py", "print(1 // a[0])");
  EXPECT_THAT(refute(1, {"stress", "src/my.py"}).output,
              HasSubstr("\nsrc/my.py:3: print(1 // a[0])\n"));
  for (const char* const program : {"src/bad.py", "src/bad.c"}) {
    write(program, "\n)\n");
    EXPECT_THAT(refute(2, {"stress", program}).errors, HasSubstr(fmt::format("\n{}:2:", program)));
  }
  write("src/input.format", "n\na[n");
  EXPECT_THAT(refute(2, {"stress", "src/my.py"}).errors, HasSubstr("\nsrc/input.format:2:4: "));
}

TEST_F(Beside, WatchRunsAgainOnEachSave) {
  fs::remove(folder() / "gen.py");
  write("input.format", format);
  Background watching(folder(), {"stress", "my.py", "--watch", "--time", "1000"});
  EXPECT_THAT(watching.await("watching for changes"), HasSubstr("Wrong answer"));
  python("my.py", std::string(skips_sevens) + "  # Still wrong.");
  EXPECT_THAT(watching.await("watching for changes"), HasSubstr("that input was saved"));
  python("my.py", ")");
  EXPECT_THAT(watching.await("watching for changes"), HasSubstr("does not compile"));
  python("my.py", "print(sum(x for x in a if x != 11))");
  watching.await("taking");
  // That search would last for 1000 s.
  write("input.format", "n; a[n]; 1 <= n <= 5; 0 <= a <= 11");
  EXPECT_THAT(watching.await("watching for changes"),
              testing::AllOf(HasSubstr("Wrong answer"), Not(HasSubstr("interrupted"))));
  watching.interrupt();
  EXPECT_EQ(watching.await_exit_code(), 130);
}

TEST_F(Beside, AGeneratorTakesArguments) {
  write("g.py", "import sys\nprint(2)\nprint(sys.argv[1].split('=')[-1], len(sys.argv[2]))");
  write("g.c",
        "#include <stdio.h>\nint main(int n, char** v) { printf(\"2\\n%s %s\\n\", v[1], v[2]); }");
  write(
      "G.java",
      R"(class G { public static void main(String[] v) { System.out.println("2\n" + v[0] + " " + v[1]); } })");
  python("my.py", "print(sum(a) + (max(a) % 50 == 0))");
  for (const char* const command :
       {"g.py --seed={seed} '$(a b);'", "g.c 7", "g.c {seed} {seed}", "G.java 7 {seed}"}) {
    const ProcessResult process = refute(1, stress("my.py", {"--ref", "brute.py", "--gen", command,
                                                             "--shrink-time", "0", "--json"}));
    const Words words = split_words(command);
    Generator generator(folder() / words[0],
                        {.setup = {.generator_arguments = {words.begin() + 1, words.end()}}});
    const std::string_view fastest = generator.runner().runner_name();
    generator.find_seed_use();
    EXPECT_EQ(generator.runner().runner_name(), fastest) << command;
    const json found = json::parse(process.output).at("failure");
    EXPECT_EQ(found.at("input"), refute(0, {"gen", found.at("seed")}).output) << command;
  }
}

class ManyAnswers : public Beside {
 protected:
  ManyAnswers() {
    fs::remove(folder() / "gen.py");
    write("input.format", format);
    python("brute.py", "print(*sorted(a))");
    python("my.py", "print(*a)");
  }
};

TEST_F(ManyAnswers, AnotherOrderSuggestsAChecker) {
  EXPECT_THAT(notes_of(failure({"stress", "my.py"})), HasSubstr("init --checker"));
  write("1.in", "2\n2 1\n");
  write("1.out", "2 1\n");
  EXPECT_THAT(refute(3, {"stress", "my.py", "--no-saved"}).errors, HasSubstr("init --checker"));
}

TEST_F(ManyAnswers, InitWritesACheckerThatWorks) {
  python("wrong.py", "print(*set(a))");
  for (const auto& [language, file] :
       {std::pair{"python", "checker.py"}, {"cpp", "checker.cpp"}, {"java", "checker.java"}}) {
    refute(0, {"init", "--checker", "--lang", language});
    refute(2, {"init", "--checker", "--lang", language});
    refute(0, {"stress", "my.py", "--cases", "20"});
    refute(1, {"stress", "wrong.py", "--no-saved", "--shrink-time", "0"});
    fs::remove(folder() / file);
  }
}

TEST_F(ManyAnswers, ACheckerMayJudgeAlone) {
  fs::remove(folder() / "brute.py");
  write("check.py", R"(import sys
given, output = (open(name).read().split() for name in sys.argv[1:3])
assert sorted(given[1:]) == sorted(output))");
  EXPECT_EQ(result(0, {"stress", "my.py", "--cases", "20"}).at("uncompared_cases"), 0);
  python("wrong.py", "print(*set(a))");
  for (const Words& command : {Words{"stress", "wrong.py"}, Words{"replay"}}) {
    const json found = failure(command);
    EXPECT_EQ(found.at("input"), "2\n0 0\n");
    EXPECT_EQ(found.at("expected"), nullptr);
  }
}

TEST_F(ManyAnswers, ACheckerThatReadsTheAnswerMayNot) {
  fs::remove(folder() / "brute.py");
  refute(0, {"init", "--checker"});
  EXPECT_THAT(refute(3, {"stress", "my.py"}).errors, HasSubstr("cannot judge alone; give --ref"));
}

}  // namespace
}  // namespace refute
