// --statement, --legalizer, --remember and --add-test.

#include "tests/cli/command.h"

namespace refute {
namespace {

class Statements : public CommandTest {
 protected:
  Statements() {
    write("brute.py", "input()\nprint(sum(map(int, input().split())))");
    write("my.py", "input()\nprint(sum(set(map(int, input().split()))))");
  }

  static std::string page() {
    return read_file(REFUTE_SOURCE_DIR "/tests/statement/pages/candles.html");
  }
  static std::string page_with(std::string_view constraint) {
    return replaced(page(), "All input values are integers.", constraint);
  }
  std::string saved(const fs::path& name) const { return read_file(folder() / name); }
};

TEST_F(Statements, AreAllThatStressNeeds) {
  write("problem.html", page());
  const json summary =
      result(1, {"stress", "my.py", "--ref", "brute.py", "--statement", "problem.html"});
  EXPECT_EQ(summary.at("judge"), "atcoder");
  EXPECT_EQ(summary.at("limits").at("seconds"), 3);
  EXPECT_EQ(summary.at("failure").at("input"), "2\n1 1\n");
  EXPECT_THAT(saved("input.format"), HasSubstr("N\nA[N]\n1 <= N <= 2*10^5\n"));
  EXPECT_EQ(result(1, {"stress", "my.py"}).at("limits").at("memory_mb"), 512);
  fs::remove(folder() / "problem.html");
  EXPECT_EQ(failure({"replay"}).at("input"), "2\n1 1\n");
}

TEST_F(Statements, BringTheirSamples) {
  write("statement.html", page());
  EXPECT_EQ(result(0, {"judge", "my.py"}).at("cases"), 2);
  EXPECT_THAT(refute(1, {"stress", write("wrong.py", "print(7)")}).output, HasSubstr("sample 2"));
}

TEST_F(Statements, LeaveLegalityAGuessWhileASentenceIsUnread) {
  write("statement.html", page_with("No candle outlasts its neighbours."));
  const json read = result(0, {"infer", "--statement", "statement.html"});
  EXPECT_EQ(read.at("sure"), false);
  EXPECT_EQ(read.at("unread"), json::array({"No candle outlasts its neighbours."}));
  const ProcessResult unsure = refute(1, {"stress", "my.py", "--add-test"});
  EXPECT_THAT(unsure.output, HasSubstr("guessed"));
  EXPECT_THAT(unsure.output + unsure.errors, HasSubstr("No candle outlasts its neighbours."));
  EXPECT_FALSE(fs::exists(folder() / "test"));
  write("input.format", replaced(saved("input.format"), "# unread:", "#"));
  EXPECT_THAT(refute(1, {"stress", "my.py", "--no-saved"}).output, Not(HasSubstr("guessed")));
}

TEST_F(Statements, NeverGetTheFormatOfAnEarlierProblem) {
  write("statement.html", page());
  refute(1, {"stress", "my.py"});
  const std::string first = saved("input.format");
  write("statement.html", page_with("<var>A_i</var> are distinct."));
  refute(0, {"stress", "my.py", "--cases", "200", "--no-large"});
  EXPECT_EQ(saved("input.format.old"), first);
  EXPECT_THAT(saved("input.format"), HasSubstr("distinct(A)"));
}

TEST_F(Statements, StayWithTheirOwnPrograms) {
  write("my_statement.html", page());
  refute(1, {"stress", "my.py"});
  EXPECT_THAT(refute(2, {"stress", write("other.py", "")}).errors, HasSubstr("nothing says"));
}

TEST_F(Statements, TakeTheLegalizerBesideTheProgram) {
  write("problem.html", page());
  write("legalizer.py", "input()\na = sorted(set(input().split()))\nprint(len(a))\nprint(*a)");
  refute(0, {"stress", "my.py", "--statement", "problem.html", "--cases", "100", "--no-large"});
}

TEST_F(Statements, ComeFromStandardInput) {
  EXPECT_THAT(refute(0, {"infer", "--statement", "-"}, page()).output, HasSubstr("A[N]"));
  refute(1, {"stress", "my.py", "--ref", "brute.py", "--statement", "-"}, page());
  EXPECT_EQ(saved("my_statement.txt"), page());
  EXPECT_THAT(refute(2, {"infer", "--statement", "my.py"}).errors,
              HasSubstr("my.py: this is no statement"));
}

TEST_F(Statements, WithSeveralAnswersNeedAChecker) {
  write("statement.html", replaced(page(), "Print the number of minutes.", "Print any of them."));
  EXPECT_THAT(refute(2, {"stress", "my.py"}).errors, HasSubstr("--checker"));
}

TEST_F(Statements, WithSeveralAnswersStillTellWhetherThereIsOne) {
  const auto ask = [&](std::string_view output) {
    write("statement.html", replaced(page(), "Print the number of minutes.", output));
  };
  const auto picking = [&](const fs::path& name, std::string_view choice) {
    return write(name,
                 fmt::format("input()\nlong = [x for x in map(int, input().split()) if x > 1]\n"
                             "print({} else -1)",
                             choice));
  };
  ask("If there is no long candle, print <code>-1</code>. Otherwise print any of them.");
  picking("brute.py", "long[0] if long");
  EXPECT_THAT(
      refute(0, {"stress", picking("last.py", "long[-1] if long"), "--cases", "300", "--no-large"})
          .output,
      HasSubstr("Not checked: any answer but -1"));
  const fs::path wrong = picking("wrong.py", "long[0] if long and long != [2]");
  EXPECT_EQ(failure({"stress", wrong}).at("input"), "1\n2\n");
  EXPECT_THAT(refute(2, {"fix", wrong}).errors, HasSubstr("needs a checker"));

  ask("Light any of them. Print Yes for each lit candle, and No for the others, in any order.");
  EXPECT_THAT(refute(2, {"stress", "last.py"}).errors, HasSubstr("has no checker"));
}

TEST_F(Statements, BecomeADirectoryAndOverwriteNothing) {
  write("problem.html", page());
  refute(0, {"init", "b", "--statement", "problem.html"});
  EXPECT_EQ(saved("b/sample_2.out"), "90\n");
  EXPECT_THAT(saved("b/metadata.yaml"), HasSubstr("timeLimitMs: 3000"));
  write("b/statement.html", page_with("<var>A_i</var> are distinct."));
  EXPECT_THAT(refute(2, {"stress", "b", "my.py"}).errors, HasSubstr("for the old problem"));
  write("b/input.format", "n; a[n]; 1 <= n <= 3; 1 <= a <= 90; a[1] >= 3");
  refute(2, {"init", "b", "--statement", "problem.html"});
  EXPECT_EQ(failure({"stress", "b", "my.py", "--ref", "brute.py"}).at("input"), "2\n3 3\n");
}

TEST_F(Statements, MayBePastedIntoAFormat) {
  const std::string format = R"(n m; 2 \le n \le 9; 1 \le m \le \min(5, \frac{n(n-1)}{2}))";
  refute(0, {"validate", "--format", format}, "3 3\n");
  refute(2, {"validate", "--format", format}, "3 4\n");
}

TEST_F(Statements, ALegalizerKeepsItsPromiseInShrinkingAndReplay) {
  write("input.format", "n; a[n]; 1 <= n <= 50; 1 <= a <= 99");
  // The last value repeats the first, plus 10.
  write("legalize.py", R"(input()
a = [min(int(x), 80) for x in input().split()]
a = a[:max(1, len(a) - 1)]
print(len(a) + 1)
print(*a, a[0] + 10))");
  const json found = failure({"stress", "my.py"});
  EXPECT_EQ(found.at("input"), "3\n1 1 11\n");
  EXPECT_EQ(refute(0, {"gen", found.at("seed")}).output,
            saved(fs::path(found.at("path")) / "original-input.txt"));
  write("legalize.py", "print(0)");
  refute(3, {"stress", "my.py", "--no-saved"});
}

TEST_F(Statements, AFolderRemembersItsJudgeAndLimits) {
  write("input.format", "n; a[n]; 1 <= n, a <= 3");
  refute(1, {"stress", "my.py", "--judge", "codeforces", "--time-limit", "4", "--remember"});
  const json summary = result(1, {"stress", "my.py"});
  EXPECT_EQ(summary.at("judge"), "codeforces");
  EXPECT_EQ(summary.at("limits").at("seconds"), 4);
  EXPECT_EQ(result(1, {"stress", "my.py", "--time-limit", "1"}).at("limits").at("seconds"), 1);
}

TEST_F(Statements, ACounterexampleJoinsTheTestsOnce) {
  write("input.format", "n; a[n]; 1 <= n, a <= 3");
  write("test/sample-1.in", "1\n2\n");
  write("test/sample-1.out", "2\n");
  for (int run = 0; run < 2; ++run) {
    refute(1, {"stress", "my.py", "--add-test"});
  }
  EXPECT_EQ(saved("test/sample-2.in"), "2\n1 1\n");
  EXPECT_EQ(saved("test/sample-2.out"), "2\n");
  EXPECT_FALSE(fs::exists(folder() / "test/sample-3.in"));
}

TEST_F(Statements, ACounterexampleJoinsTheTestsOfCph) {
  const fs::path file = write(".cph/.my.py_" + std::string(32, 'a') + ".prob",
                              R"({"name": "Sum", "timeLimit": 1000, "memoryLimit": 256, "own": 5,
                                  "tests": [{"id": 1, "input": "1\n2\n", "output": "2\n"}]})");
  write("input.format", "n; a[n]; 1 <= n, a <= 3");
  refute(1, {"stress", "my.py", "--add-test"});
  const json stored = json::parse(read_file(file));
  EXPECT_EQ(stored.at("own"), 5);
  ASSERT_EQ(stored.at("tests").size(), 2U);
  EXPECT_EQ(stored.at("tests")[1].at("input"), "2\n1 1\n");
}

}  // namespace
}  // namespace refute
