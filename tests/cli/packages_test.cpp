#include "tests/cli/sums.h"

namespace refute {
namespace {

using testing::ElementsAre;

class Packages : public SumsTest {
 protected:
  void kattis(std::string_view settings) const {
    write("k/problem.yaml", settings);
    write("k/data/sample/1.in", "1\n2\n");
    write("k/data/sample/1.ans", "2\n");
    write("k/data/secret/group/big.in", "3\n100 7 200\n");
    write("k/data/secret/group/big.ans", "307\n");
    python("k/submissions/accepted/a.py", "print(sum(a))");
  }

  // "name verdict as_expected" for each submission.
  Words table(int code, const fs::path& package) {
    Words rows;
    const json summary = result(code, {"judge", package});
    for (const json& row : summary.at("submissions")) {
      rows.push_back(replaced(fmt::format("{} {} {}", row.at("name").dump(),
                                          row.at("verdict").dump(), row.at("as_expected").dump()),
                              "\"", ""));
    }
    return rows;
  }
};

TEST_F(Packages, AKattisAnswerMayBeOnlyAHint) {
  kattis("problem_format_version: 2023-07-draft\nlimits:\n  time_limit: 1\n");
  write("k/output_validator/check.py", R"(import sys
n, *a = map(int, open(sys.argv[1]).read().split())
sys.exit(42 if sys.stdin.read().split() == [str(sum(a))] else 43))");
  write("k/data/secret/group/big.ans", "possible\n");
  EXPECT_EQ(failure({"judge", "k", python("my.py", "print(a[0])")}).at("verdict"), "wrong-answer");
}

TEST_F(Packages, KattisLinksAndModulesAreFollowed) {
  kattis("limits:\n  time_limit: 1\n");
  write("k/shared/1.in", "1\n5\n");
  write("k/shared/1.ans", "5\n");
  fs::create_directory_symlink(folder() / "k/shared", folder() / "k/data/secret/linked");
  fs::create_directory_symlink(folder() / "k/data", folder() / "k/data/secret/loop");
  python("k/submissions/accepted/folder/main.py", "import helper\nprint(helper.total(a))");
  write("k/submissions/accepted/folder/helper.py", "total = sum");
  EXPECT_EQ(result(0, {"judge", "k"}).at("cases"), 3);
}

TEST_F(Packages, AKattisFeatureThatWouldChangeVerdictsIsRefusedByName) {
  struct Feature {
    const char* file;
    const char* text;
    const char* words;
  };
  for (const auto& [file, text, words] :
       {Feature{"data/sample/1.yaml", "args: [x]", "arguments"},
        {"data/sample/1.yaml", "output_validator_args: [case_sensitive]", "other flags"},
        {"data/sample/1.files/table", "", "gives the submissions files"},
        {"problem.yaml", "constants: {max_n: 5}", "constants"},
        {"problem.yaml", "validator_flags: float_tolerance 1 space_change_sensitive",
         "tolerance"}}) {
    fs::remove_all(folder() / "k");
    kattis("name: Sums\n");
    write(fs::path("k") / file, text);
    EXPECT_THAT(refute(2, {"judge", "k"}).errors, HasSubstr(words));
  }
}

TEST_F(Packages, KattisSubmissionsGetATable) {
  kattis("name: Sums\nlimits:\n  time_multiplier: 2\n");
  write("k/input_validators/v.ctd", "");
  write("k/submissions/accepted/b.hs", "");
  python("k/submissions/accepted/folder/main.py", "print(' ', sum(a))");
  python("k/submissions/wrong_answer/w.py", "print(a[0])");
  python("k/submissions/time_limit_exceeded/t.py", "while n > 1: pass");
  python("k/submissions/run_time_error/r.py", "print(a[1])");
  EXPECT_THAT(table(0, "k"),
              ElementsAre("accepted/a.py accepted true", "accepted/b.hs null null",
                          "accepted/folder accepted true", "wrong_answer/w.py wrong-answer true",
                          "time_limit_exceeded/t.py time-limit true",
                          "run_time_error/r.py runtime-error true"));
  fs::remove_all(folder() / "k/submissions/time_limit_exceeded");
  python("k/submissions/accepted/a.py", ")");
  python("k/submissions/wrong_answer/w.py", "print(sum(a))");
  EXPECT_THAT(refute(1, {"judge", "k", "--junit", "j.xml"}).output,
              testing::AllOf(HasSubstr("✗ does not compile"), HasSubstr("✗ accepted"),
                             HasSubstr("Time limit: 1 s"), HasSubstr("Sums: 2 of 4 submissions")));
  EXPECT_THAT(read_file(folder() / "j.xml"), HasSubstr("failures=\"2\""));
}

TEST_F(Packages, KattisFlagsSetTheComparison) {
  const auto code_with = [&](std::string_view flags, std::string_view printed) {
    kattis(fmt::format("validator_flags: {}\n", flags));
    return run({REFUTE_PROGRAM, "judge", "k", python("my.py", fmt::format("print({})", printed)),
                "--shrink-time", "0"})
        .code;
  };
  EXPECT_EQ(code_with("float_absolute_tolerance 0.1", "sum(a) + 0.09"), 0);
  EXPECT_EQ(code_with("float_absolute_tolerance 0.1", "sum(a) * 1.01"), 1);
  EXPECT_EQ(code_with("float_relative_tolerance 0.02", "sum(a) * 1.01"), 0);
  EXPECT_EQ(code_with("float_relative_tolerance 0.02", "sum(a) + 0.09"), 1);
  EXPECT_EQ(code_with("space_change_sensitive", "'', sum(a)"), 1);
  EXPECT_EQ(code_with("float_tolerance", "sum(a)"), 2);
}

TEST_F(Packages, KattisValidatorsJudgeAndShrink) {
  kattis(
      "problem_format_version: 2025-09\nname: {en: Sums}\nlimits: {time_limit: 3, memory: 99}\n");
  write("k/data/test_group.yaml", "output_validator_args: [slack, '1']");
  write("k/output_validator/v.py", R"(import sys
off = abs(int(input()) - int(open(sys.argv[2]).read()))
sys.exit(42 if off <= int(sys.argv[5]) else 43))");
  python("k/input_validators/v.py", "assert len(a) == n > 0 and min(a) > 0\nexit(42)");
  const json passed = result(0, {"judge", "k", python("my.py", "print(sum(a) + 1)")});
  EXPECT_EQ(passed.at("limits").at("seconds"), 3);
  EXPECT_EQ(passed.at("tests").at(1).at("name"), "secret/group/big");
  const json found = failure({"stress", "k", python("my.py", "print(sum(a) - 7 * a.count(7))")});
  EXPECT_EQ(found.at("input"), "1\n7\n");
  EXPECT_EQ(found.at("validated"), true);
}

TEST_F(Packages, WhatCannotBeJudgedIsRefused) {
  for (const auto& [settings, cause] :
       {std::pair{"validation: custom", "has no checker"},
        {"validation: custom interactive", "give --interactor"},
        {"type: multi-pass", "k/problem.yaml:1:7: "},
        {"limits:\n  memory: lots", "k/problem.yaml:2:11: memory must be"}}) {
    kattis(settings);
    EXPECT_THAT(refute(2, {"judge", "k"}).errors, HasSubstr(cause));
  }
}

TEST_F(Packages, LibraryCheckerIsReadAsItIs) {
  const std::string info = R"(title = 'Sums'
timelimit = 1.0
tests = [{name = "example.in", number = 1}, {name = "random.cpp", number = 3}]
solutions = [{name = "wa.c", expect = "WA"}, {name = "small.c", allow_re = true}]
[params]
TOP = 1_000
)";
  const fs::path sums = "l/sample/sums";
  write(sums / "info.toml", info);
  write("l/common/shared.h", "#include <stdio.h>\n#include <stdlib.h>\n");
  write(sums / "gen/example_00.in", "1\n2\n");
  write(sums / "gen/random.cpp", R"(#include "shared.h"
#include "../params.h"
int main(int, char** v) { printf("2\n%lld %d\n", TOP, atoi(v[1])); })");
  write(sums / "verifier.cpp", "#include \"params.h\"\nint main() { return TOP != 1000; }");
  write(sums / "checker.cpp", R"(#include "shared.h"
int main(int, char** v) { return getc(fopen(v[2], "r")) != getc(fopen(v[3], "r")); })");
  c(sums / "sol/correct.cpp", "", R"(printf("%d\n", sum);)");
  c(sums / "sol/wa.c", "", R"(printf("%d\n", a[n - 1] == 2 ? 2 : sum);)");
  c(sums / "sol/small.c", "", R"(printf("%d\n", sum); return n > 1;)");
  EXPECT_THAT(table(0, sums), ElementsAre("correct.cpp accepted true", "wa.c wrong-answer true",
                                          "small.c runtime-error true"));
  const json judged = result(1, {"judge", sums, sums / "sol/wa.c", "--shrink-time", "0"});
  EXPECT_EQ(judged.at("tests").back().at("name"), "random_02");
  EXPECT_EQ(judged.at("failure").at("input"), "2\n1000 2\n");
  EXPECT_FALSE(fs::exists(folder() / sums / "params.h"));
  write(sums / "info.toml", replaced(info, "1.0", "'long'"));
  EXPECT_THAT(refute(2, {"judge", sums}).errors, HasSubstr("info.toml:2:13: timelimit"));
}

TEST_F(Packages, TestcaseAcHasSubmissionsToo) {
  write("t/1.in", "2\n1 2\n");
  EXPECT_THAT(refute(2, {"judge", "t"}).errors, HasSubstr("name a PROGRAM"));
  python("t/correct.py", "print(sum(a))");
  python("t/rejected_1.py", "print(max(a))");
  EXPECT_THAT(table(0, "t"),
              ElementsAre("correct.py accepted true", "rejected_1.py wrong-answer true"));
}

}  // namespace
}  // namespace refute
