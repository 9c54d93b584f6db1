#include "tests/cli/command.h"

namespace refute {
namespace {

using Builtin = CommandTest;

const Words chain_reaction{"stress", "bomberman2", "--mistake", "chain-reaction", "--seed", "1"};

TEST_F(Builtin, StressChecksAllFourProblems) {
  const std::string output = refute(0, {"stress", "--cases", "250", "--json"}).output;
  Words problems;
  for (const std::string_view line : split_lines(output)) {
    const json result = json::parse(line);
    problems.push_back(result.at("problem"));
    EXPECT_EQ(result.at("cases"), 250);
    EXPECT_TRUE(result.at("failure").is_null());
  }
  EXPECT_EQ(problems, (Words{"8972", "16918", "16919", "21609"}));
  EXPECT_THAT(list_folder(folder()), testing::IsEmpty());
}

TEST_F(Builtin, NoCaseComparedIsNoPass) {
  refute(3, {"stress", "8972", "--cases", "0"});
}

TEST_F(Builtin, AFailureIsShrunkSavedAndReplayed) {
  const json found = failure(chain_reaction);
  EXPECT_EQ(found.at("verdict"), "wrong-answer");
  EXPECT_EQ(found.at("diagnosis"), "chain-reaction");
  EXPECT_EQ(found.at("input"), "1 3 3\n..O\n");
  EXPECT_EQ(found.at("expected"),
            refute(0, {"solve", "16919"}, found.at("input").get<std::string>()).output);

  const fs::path saved = folder() / found.at("path");
  EXPECT_EQ(found.at("input"), read_file(saved / "input.txt"));
  EXPECT_EQ(read_file(saved / "original-input.txt"), refute(0, {"gen", found.at("seed")}).output);
  EXPECT_THAT(read_file(saved / "report.html"), HasSubstr("chain-reaction"));
  EXPECT_EQ(failure({"replay", saved}).at("actual"), found.at("actual"));
  EXPECT_EQ(failure({"replay", found.at("seed"), "--mistake", "chain-reaction"}), found);
  refute(0, {"replay", found.at("seed")});
}

TEST_F(Builtin, TheReportIsPlainInAPipeAndItsCommandWorks) {
  const std::string report = refute(1, chain_reaction + Words{"--out", "it's here"}).output;
  EXPECT_THAT(report, Not(HasSubstr("\x1b")));
  const std::size_t start = report.find(REFUTE_PROGRAM);
  const std::size_t quoted_start = report[start - 1] == '\'' ? start - 1 : start;
  EXPECT_EQ(
      run({"sh", "-c", report.substr(quoted_start, report.find('\n', start) - quoted_start)}).code,
      1);
}

TEST_F(Builtin, SavedInputsAreTriedFirstAndNeverOverwritten) {
  const json first = failure(chain_reaction);
  const json again = result(1, {"stress", "16919", "--mistake", "chain-reaction"});
  EXPECT_EQ(again.at("cases"), 1);
  EXPECT_EQ(again.at("failure"), first);
  EXPECT_EQ(result(0, {"stress", "16919", "--cases", "5"}).at("saved_cases"), 2);

  const fs::path edited = write(fs::path(first.at("path")) / "actual.txt", "my notes");
  EXPECT_NE(failure(chain_reaction).at("path"), first.at("path"));
  EXPECT_EQ(read_file(edited), "my notes");
}

TEST_F(Builtin, DamagedOrIllegalSavedFilesAreNeverCounterexamples) {
  const fs::path saved = failure(chain_reaction).at("path");
  write(saved / "input.txt", "1 1 0\n.\n");
  EXPECT_EQ(result(0, {"stress", "16919", "--cases", "5"}).at("rejected"), 1);
  refute(2, {"replay", saved});
  write(saved / "failure.json", R"({"format": 2})");
  EXPECT_THAT(refute(2, {"replay", saved}).errors, HasSubstr("format version 2"));
  write(saved / "failure.json", "{");
  EXPECT_THAT(refute(0, {"stress", "16919", "--cases", "5"}).errors, HasSubstr("damaged"));
}

TEST_F(Builtin, AFailureIsPrintedEvenIfItCannotBeSaved) {
  const ProcessResult process =
      refute(1, chain_reaction + Words{"--out", write("file", "") / "out"});
  EXPECT_THAT(process.errors, HasSubstr("not saved"));
  EXPECT_THAT(process.output,
              testing::AllOf(HasSubstr("1 3 3"), HasSubstr("--mistake=chain-reaction")));
}

TEST_F(Builtin, ShrinkTakesTheUsersInput) {
  write("big.txt", "3 4 7\r\nO...\r\n....\r\n....\r\n");
  const Words shrink{"shrink", "16919", "--input", "big.txt"};
  refute(0, shrink);
  const json found = failure(shrink + Words{"--mistake", "diagonal-blast"});
  EXPECT_THAT(found.at("input").get<std::string>(), testing::StartsWith("2 2 3\n"));
  EXPECT_TRUE(found.at("seed").is_null());
}

TEST_F(Builtin, TyposGetAdvice) {
  const std::vector<std::pair<Words, std::string>> typos{
      {{"stress", "bombermen2"}, "did you mean bomberman2"},
      {{"stress", "8972", "--profile", "smal"}, "did you mean small"},
      {{"stress", "--mistake", "chain-reactoin"}, "did you mean chain-reaction"},
      {{"stres"}, "did you mean stress"},
      {{"stress", "--cases", "-1"}, "--cases takes a whole number"},
      {{"stress", "--time", "nan"}, "--time takes a number"},
      {{"stress", "--jobs", "0"}, "--jobs takes"},
      {{"stress", "--shard", "3/2"}, "--shard takes"},
      {{"stress", "16919", "absent.cpp"}, "absent.cpp does not exist"},
      {{"gen", "16919.small.v9.1"}, "no version 9"},
      {{"replay", "nonsense"}, "neither a saved folder nor a seed"},
      {{"solve", "16919", "/dev/zero"}, "larger than the limit of 1 MB"},
      {{"trace", "16919", "--steps", "5-2"}, "--steps takes a range"},
      {{"list", "\x1b[2J"}, "\\x1b[2J"},
      {{}, "a command is needed"},
  };
  for (const auto& [words, advice] : typos) {
    const ProcessResult process = refute(2, words);
    EXPECT_THAT(process.errors, HasSubstr(advice));
    EXPECT_EQ(process.output, "");
  }
}

TEST_F(Builtin, ValidateNamesTheFileAndThePlace) {
  refute(0, {"validate", "16918"}, "1 1 1\nO");
  write("bad.txt", "1 1 1\n0\n");
  EXPECT_THAT(refute(2, {"validate", "16918", "bad.txt"}).errors, HasSubstr("bad.txt:2:1: "));
  EXPECT_EQ(result(2, {"validate", "16918", "bad.txt"}).at("legal"), false);
}

TEST_F(Builtin, TraceShowsChosenStepsOrWritesAPage) {
  const std::string input = "2 1\n1 -1\n1 0\n";
  const std::string plain = refute(0, {"trace", "21609", "--plain", "--steps", "2"}, input).output;
  EXPECT_THAT(plain, HasSubstr("-2 -1\n-2 -2\n"));
  EXPECT_THAT(plain, Not(HasSubstr("1 0")));
  refute(0, {"trace", "21609", "--html", "steps.html"}, input);
  EXPECT_THAT(read_file(folder() / "steps.html"), HasSubstr("Shark Middle School"));
}

TEST_F(Builtin, ListAndCompletionKnowTheCatalog) {
  const json listed = result(0, {"list", "21609"});
  EXPECT_EQ(listed.at("name"), "shark-school");
  EXPECT_THAT(listed.at("profiles").get<Words>(), testing::IsSupersetOf({"small", "max"}));
  EXPECT_EQ(refute(0, {"_complete", "stress", "sha"}).output, "shark-school\n");
  EXPECT_EQ(refute(0, {"_complete", "stress", "21609", "--mistake", "clock"}).output,
            "clockwise-turn\n");
  EXPECT_EQ(refute(0, {"_complete", "gen", "8972", "--profile", "ma"}).output, "max\n");
  EXPECT_EQ(refute(0, {"_complete", "stress", "8972", ""}).output, "");
}

TEST_F(Builtin, EveryOptionIsInTheManualOfCommands) {
  const std::string page = read_file(REFUTE_SOURCE_DIR "/docs/commands.md");
  const std::string commands = refute(0, {"_complete", ""}).output;
  for (const std::string_view command : split_lines(commands)) {
    const std::string options = refute(0, {"_complete", std::string(command), "--"}).output;
    for (const std::string_view option : split_lines(options)) {
      EXPECT_NE(page.find(option), std::string::npos) << command << " " << option;
    }
  }
}

TEST_F(Builtin, FuzzTargetsFindPlantedMistakes) {
  if (!fs::exists(fs::path(REFUTE_PROGRAM).parent_path() / "../libexec/refute/fuzz_8972")) {
    GTEST_SKIP() << "the fuzz targets are not built; scripts/fuzz and .ci/run build them";
  }
  for (const auto& [problem, mistake] : {std::pair{"8972", "robots-merge"},
                                         {"16918", "diagonal-blast"},
                                         {"16919", "period-of-two"},
                                         {"21609", "clockwise-turn"}}) {
    const json found = failure(
        {"fuzz", problem, "--mistake", mistake, "--unseeded", "--seed", "1", "--cases", "100000"});
    EXPECT_EQ(found.at("diagnosis"), mistake);
    for (const fs::path& file : list_folder(folder() / "refute-out/corpus" / problem)) {
      refute(0, {"validate", problem, file});
    }
  }
}

}  // namespace
}  // namespace refute
