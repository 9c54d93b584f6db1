// Every fast runner has to give what a fresh process gives, case after case, or say that it cannot.

#include "base/notice.h"
#include "runner/abnormal_end.h"
#include "runner/runner.h"
#include "tests/runner/one_case.h"
#include "tests/support/workspace.h"

namespace refute {
namespace {

using testing::HasSubstr;

class Runners : public WorkspaceTest {
 protected:
  static Executable built(std::string_view name) {
    return build({.path = fs::path(REFUTE_SOURCE_DIR "/tests/runner/programs") / name,
                  .limits = {10, 256, 8}});
  }

  // Each of the programs does what the first word of its input says.
  static void expect_agreement(const Executable& executable, const Words& habits) {
    Runner program(executable);
    ASSERT_FALSE(executable.hosts.empty());
    for (const std::string& habit : habits) {
      const std::string input = habit + " 7\n";
      const ProcessResult fresh = program.run({input}, RunMode::fresh);
      EXPECT_THAT(fresh.output, HasSubstr("state")) << habit;
      for (const HostCommand& command : executable.hosts) {
        const auto host = make_host(command, executable.enforced, -1);
        for (int round = 0; round < 3; ++round) {
          const auto result = run_one(*host, input);
          const auto* fast = std::get_if<ProcessResult>(&result);
          ASSERT_NE(fast, nullptr)
              << habit << " in " << command.runner << ": " << std::get<Unfit>(result).reason;
          // What a crash has printed is only shown from a fresh process.
          const std::string& output = fresh.ending == Ending::exited ? fast->output : fresh.output;
          EXPECT_EQ(std::tie(fast->ending, fast->code, output),
                    std::tie(fresh.ending, fresh.code, fresh.output))
              << habit << " in " << command.runner << ", round " << round;
          // Something else in between, with a longer input and output.
          run_one(*host, "plain 123456789\n");
        }
      }
    }
  }

  // Why a few fast runs, all of which have to be right, made it leave its fastest runner. The user
  // is not told, since that is no fault of the program.
  static std::string reason_to_step_down(const Executable& executable, const std::string& habit) {
    listen_to_notices([](std::string_view line) { ADD_FAILURE() << line; });
    Runner program(executable);
    const std::string input = habit + " 7\n";
    const std::string expected = program.run({input}, RunMode::fresh).output;
    for (int round = 0; round < 3; ++round) {
      const ProcessResult fast = program.run({input}, RunMode::fast);
      EXPECT_TRUE(fast.succeeded()) << habit;
      EXPECT_EQ(fast.output, expected) << habit;
    }
    listen_to_notices({});
    const HostCommand& fastest = executable.hosts.front();
    if (program.runner_name() == fastest.runner) {
      return "";
    }
    const auto result = run_one(*make_host(fastest, executable.enforced, -1), input);
    const auto* const unfit = std::get_if<Unfit>(&result);
    return unfit != nullptr ? unfit->reason : "a fresh process gave another result";
  }
};

TEST_F(Runners, AgreeOnCpp) {
  expect_agreement(built("habits.cpp"), {"plain", "exit", "exit-code", "close", "recurse",
                                         "globals", "throw", "catch", "read-all", "raw-exit"});
}

TEST_F(Runners, AgreeOnLargeBlocks) {
  expect_agreement(built("habits.cpp"), {"heap"});
  Runner program(built("habits.cpp"));
  program.run({"plain 123456789\n"}, RunMode::fast);
  EXPECT_EQ(program.run({"stale 7\n"}, RunMode::fast).ending, Ending::signalled);
  EXPECT_EQ(program.runner_name(), "snapshot");
}

TEST_F(Runners, AgreeOnC) {
  expect_agreement(built("habits.c"), {"plain", "exit"});
}

TEST_F(Runners, AgreeOnJava) {
  expect_agreement(built("Habits.java"), {"plain", "exit", "close", "recurse", "thread", "throw"});
}

TEST_F(Runners, AgreeOnPython) {
  expect_agreement(built("habits.py"), {"plain", "exit", "close", "recurse", "too-deep", "patch",
                                        "own-files", "throw"});
}

TEST_F(Runners, StepDownWithAReason) {
  const Executable native = built("habits.cpp");
  EXPECT_THAT(reason_to_step_down(native, "plain"), testing::IsEmpty());
  EXPECT_THAT(reason_to_step_down(native, "thread"), HasSubstr("thread"));
  EXPECT_THAT(reason_to_step_down(native, "file"), HasSubstr("opens a file"));
  EXPECT_THAT(reason_to_step_down(native, "notice-runner"),
              HasSubstr("fresh process gave another result"));
  EXPECT_THAT(reason_to_step_down(built("Habits.java"), "daemon"), HasSubstr("thread"));
}

TEST_F(Runners, ForkPythonThatUsesThreads) {
  const Executable executable = build(
      {write("threads.py", "import threading\nthreading.Timer(0.01, print, [input()]).start()\n")});
  EXPECT_THAT(reason_to_step_down(executable, "plain"), HasSubstr("thread"));
}

TEST_F(Runners, TellTheVerdictsApart) {
  Executable executable = built("habits.cpp");
  executable.enforced = {{.seconds = 0.3, .memory_mb = 32, .output_mb = 1}, 32};
  const std::vector<std::pair<std::string, Verdict>> verdicts{
      {"spin", Verdict::time_limit},        {"sleep", Verdict::time_limit},
      {"hoard", Verdict::memory_limit},     {"flood", Verdict::output_limit},
      {"segfault", Verdict::runtime_error}, {"exit-code", Verdict::runtime_error}};
  for (const auto& [habit, verdict] : verdicts) {
    for (const RunMode mode : {RunMode::fast, RunMode::fresh}) {
      const ProcessResult process = Runner(executable).run({habit + " 7\n"}, mode);
      EXPECT_EQ(abnormal_end(executable, process).value().verdict, verdict) << habit;
      EXPECT_LE(process.output.size(), 1U << 20);
    }
  }
}

TEST_F(Runners, TakeMoreOutputThanAPipeHolds) {
  const ProcessResult process = Runner(built("habits.cpp")).run({"chatter 7\n"}, RunMode::fresh);
  EXPECT_TRUE(process.succeeded());
  EXPECT_GT(process.output.size(), 1'000'000U);
  EXPECT_LT(process.errors.size(), 100'000U);
}

TEST_F(Runners, NameTheCauseOfACrash) {
  const auto detail = [](std::string_view name, std::string_view input) {
    Runner program(built(name));
    return abnormal_end(program.executable(), program.run({input}, RunMode::fresh)).value().detail;
  };
  EXPECT_THAT(detail("habits.cpp", "segfault 1"), HasSubstr("SIGSEGV"));
  EXPECT_THAT(detail("habits.cpp", "throw 1"), HasSubstr("std::runtime_error"));
  EXPECT_THAT(detail("Habits.java", "throw 1"),
              testing::ContainsRegex("IllegalStateException.* at line [0-9]+: .*throw new"));
  EXPECT_THAT(detail("habits.py", "throw 1"),
              testing::ContainsRegex("ValueError.* at line [0-9]+: raise"));
}

}  // namespace
}  // namespace refute
