#include "tests/cli/command.h"

namespace refute {
namespace {

struct Labelled {
  std::string path;
  std::string verdict;
  std::string kind;
  std::string diagnosis;
};

std::vector<Labelled> labelled_programs() {
  const std::string table = read_file(REFUTE_SOURCE_DIR "/tests/programs/programs.tsv");
  const std::vector<std::string_view> lines = split_lines(table);
  std::vector<Labelled> programs;
  for (std::size_t at = 1; at < lines.size(); ++at) {
    const std::vector<std::string_view> cells = split_at(lines[at], '\t');
    programs.push_back({std::string(cells[0]), std::string(cells[1]), std::string(cells[2]),
                        std::string(cells[3])});
  }
  return programs;
}

void PrintTo(const Labelled& program, std::ostream* out) {
  *out << program.path;
}

class ContestProgram : public CommandTest, public testing::WithParamInterface<Labelled> {};

TEST_P(ContestProgram, GetsItsVerdictWithinTheOpening) {
  const Labelled& program = GetParam();
  Words words{"stress",
              fs::path(program.path).parent_path(),
              test_program(program.path),
              "--seed",
              "1",
              "--jobs",
              "1",
              "--cases",
              program.kind == "correct" ? "60" : "200"};
  if (program.kind == "correct") {
    EXPECT_NE(result(0, words).at("runner"), "process");
    return;
  }
  // These are many times over the limit, so a lower one only saves waiting.
  if (program.verdict == "time-limit") {
    words = words + Words{"--time-limit", "0.5", "--shrink-time", "0"};
  } else if (program.verdict == "any") {
    words = words + Words{"--shrink-time", "0"};
  }
  const json found = failure(words);
  if (program.verdict != "any") {
    EXPECT_EQ(found.at("verdict"), program.verdict);
    EXPECT_EQ(found.at("diagnosis"), program.diagnosis == "-" ? json() : json(program.diagnosis));
  }
}

INSTANTIATE_TEST_SUITE_P(All, ContestProgram, testing::ValuesIn(labelled_programs()));

constexpr const char* rare_bugs = REFUTE_SOURCE_DIR "/bench/harness/rare_bugs.cpp";

class UsersProgram : public CommandTest {
 protected:
  // A right solution of 16919, with a line before it and one after.
  fs::path solution_with(std::string_view before, std::string_view after = "") {
    return write("my.py", fmt::format("{}\n{}\n{}\n", before,
                                      read_file(test_program("16919/correct.py")), after));
  }

  static std::string notes_of(const json& found) { return found.at("notes").dump(); }
};

TEST_F(UsersProgram, ThatReadsALocalFileIsToldSo) {
  EXPECT_THAT(notes_of(failure(
                  {"stress", "16919", solution_with("import sys; sys.stdin = open('input.txt')")})),
              HasSubstr("reads the file input.txt"));
  write("input.txt", "1 1 1\n.\n");
  const fs::path program =
      write("my.c",
            "#include <stdio.h>\nint main() { int n = 0; freopen(\"input.txt\", \"r\", stdin); "
            "freopen(\"output.txt\", \"w\", stdout); scanf(\"%d\", &n); printf(\"%d\", n); }");
  EXPECT_THAT(notes_of(failure({"stress", "21609", program})),
              testing::AllOf(HasSubstr("reads the file input.txt"),
                             HasSubstr("writes to the file output.txt")));
  EXPECT_FALSE(fs::exists(folder() / "output.txt"));
}

TEST_F(UsersProgram, ThatPrintsDebugLinesIsToldSo) {
  const json found = failure({"stress", "16919", solution_with("print('here')  # 'input.txt'")});
  EXPECT_THAT(notes_of(found), HasSubstr("debug output"));
  EXPECT_THAT(notes_of(found), Not(HasSubstr("input.txt")));
}

TEST_F(UsersProgram, CannotReachTheTerminalOrBreakTheJson) {
  const fs::path program =
      write("my.py", R"(import sys; sys.stdout.buffer.write(b"\x1b[2J\xff\0"))");
  EXPECT_THAT(refute(1, {"stress", "16919", program}).output,
              testing::AllOf(HasSubstr("\\x1b[2J\\xff"), Not(HasSubstr("\x1b"))));
  const json found = failure({"stress", "16919", program});
  EXPECT_EQ(read_file(folder() / found.at("path") / "actual.txt"), std::string("\x1b[2J\xff\0", 6));
}

TEST_F(UsersProgram, ThatFloodsItsOutputIsStopped) {
  const json found = failure(
      {"stress", "16919", write("my.py", "while True: print('x' * 9999)"), "--shrink-time", "0"});
  EXPECT_EQ(found.at("verdict"), "output-limit");
  EXPECT_LT(found.at("actual").get<std::string>().size(), 100'000U);
}

TEST_F(UsersProgram, ThatFailsEveryOtherTimeIsFlaky) {
  const std::string count_runs =
      fmt::format("runs = open('{}', 'a')\nruns.write('x')", (folder() / "runs").string());
  const json found =
      failure({"stress", "16919", solution_with(count_runs, "if runs.tell() % 2: print('?')"),
               "--jobs", "1", "--runner", "process"});
  EXPECT_EQ(found.at("verdict"), "flaky");
  EXPECT_THAT(notes_of(found), HasSubstr("uninitialised memory"));
}

TEST_F(UsersProgram, ThatFailsOnlyInAFastRunnerIsNotBlamed) {
  // Only a batch's streams are files with no number.
  const fs::path program = solution_with("import os\nassert os.fstat(0).st_ino != 0");
  EXPECT_EQ(result(0, {"stress", "16919", program, "--cases", "20", "--jobs", "1"}).at("runner"),
            "warm interpreter with files");
}

TEST_F(UsersProgram, WithAHarmlessLookingOverrunFailsUnderSanitize) {
  const std::string source =
      replaced(read_file(rare_bugs), "  if (hits_bug()) {",
               "  volatile char* copy = new char[rows];\n  copy[rows % 3 == 0 ? rows : 0] = 1;\n  "
               "if (hits_bug()) {");
  const Words words{"stress",    "16919", write("my.cpp", source), "--cases", "100",
                    "--profile", "small"};
  refute(0, words);
  const json found = failure(words + Words{"--sanitize"});
  EXPECT_EQ(found.at("verdict"), "runtime-error");
  EXPECT_THAT(found.at("detail").get<std::string>(),
              testing::ContainsRegex("heap-buffer-overflow at line [0-9]+: copy"));
}

TEST_F(UsersProgram, IsHeldToItsLimitsUnderSanitizeToo) {
  const fs::path program = write(
      "my.c", "#include <string.h>\nchar a[50 << 20];\nint main() { memset(a, 1, sizeof a); }");
  EXPECT_EQ(failure({"stress", "21609", program, "--sanitize", "--memory-limit", "32",
                     "--shrink-time", "0"})
                .at("verdict"),
            "memory-limit");
}

TEST_F(UsersProgram, WhoseThreadDiesIsShownTheException) {
  const fs::path program = write(
      "my.py", "import threading\ndef main():\n    [][1]\nthreading.Thread(target=main).start()");
  EXPECT_THAT(notes_of(failure({"stress", "21609", program, "--shrink-time", "0"})),
              HasSubstr("IndexError: list index out of range at line 3"));
}

TEST_F(UsersProgram, WithAnOverrunIsShownTheLine) {
  const fs::path program =
      write("my.c",
            "#include <stdio.h>\nvolatile int a[1];\nint n;\nint main() {\n  scanf(\"%d\", "
            "&n);\n  printf(\"%d?\", a[n] & 0);\n}");
  EXPECT_THAT(notes_of(failure({"stress", "21609", program})),
              HasSubstr("out of bounds for type 'int [1]' at line 6"));
}

TEST_F(UsersProgram, IsJudgedOnAFixedSet) {
  const json passed = result(0, {"judge", "21609", test_program("21609/correct.cpp")});
  EXPECT_GE(passed.at("tests").size(), 40U);
  EXPECT_EQ(passed.at("test_set_version"), 1);
  EXPECT_GT(passed.at("tests")[0].at("memory_kb"), 0);
  const json failed =
      result(1, {"judge", "21609", test_program("21609/short_score.cpp"), "--shrink-time", "0"});
  EXPECT_EQ(failed.at("tests").size(), passed.at("tests").size());
  refute(0, {"replay", failed.at("failure").at("path"), test_program("21609/correct.cpp")});
}

TEST_F(UsersProgram, IsFuzzedThroughExactTests) {
  const Words words{"fuzz", "16919", rare_bugs, "--seed", "1", "--shrink-time", "0"};
  const json found = failure(words + Words{"--flags=-DBUG=3", "--cases", "200000"});
  EXPECT_THAT(found.at("input").get<std::string>(), testing::StartsWith("137 59 424243\n"));
  EXPECT_THAT(list_folder(folder() / "refute-out/corpus/16919-rare_bugs"), Not(testing::IsEmpty()));

  const std::string report = refute(0, words + Words{"--cases", "500", "--out", "other"}).output;
  EXPECT_THAT(report, HasSubstr("board[1][1] ="));
  EXPECT_THAT(report, Not(HasSubstr("explode();")));
  EXPECT_THAT(refute(2, {"fuzz", "16919", test_program("16919/correct.py")}).errors,
              HasSubstr("use stress"));
}

}  // namespace
}  // namespace refute
