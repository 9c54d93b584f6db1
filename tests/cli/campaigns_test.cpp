#include <csignal>
#include <thread>

#include "runtime/process_table.h"
#include "tests/cli/command.h"

namespace refute {
namespace {

using namespace std::chrono_literals;

template <class Condition>
bool eventually(Condition condition) {
  for (const Stopwatch clock; clock.seconds() < 60; std::this_thread::sleep_for(10ms)) {
    if (condition()) {
      return true;
    }
  }
  return false;
}

class Campaigns : public CommandTest {
 protected:
  // Leaves a scratch file and a grandchild in a session of its own, says which, and hangs.
  fs::path untidy_program() {
    return write("untidy.py", fmt::format(R"(import os, time
open("litter", "w").close()
if os.fork() == 0:
    os.setsid()
    open("{}", "a").write(f"{{os.getpid()}}\n")
    time.sleep(600)
while True: pass
)",
                                          (folder() / "grandchildren").string()));
  }

  bool has_grandchildren() const {
    return fs::exists(folder() / "grandchildren") && fs::file_size(folder() / "grandchildren") > 0;
  }

  bool is_tidy() const {
    const std::string ids = read_file(folder() / "grandchildren");
    return list_folder(folder() / "tmp").empty() &&
           std::ranges::none_of(split_lines(ids), [](auto id) {
             return process_facts(parse_number<int>(id).value()).has_value();
           });
  }

  // Under a parent that stays, since the test's own keeper would clean up after a refute that
  // ended.
  int start_in_background(const Words& arguments) {
    fs::create_directory(folder() / "tmp");
    const Descriptor null_device = open_null_device();
    background_.start(
        in_folder(
            Words{
                "TMPDIR=" + (folder() / "tmp").string(), "sh", "-c",
                R"("$@" >out 2>err & echo $! >pid.new; mv pid.new pid; wait $!; echo $? >code.new; mv code.new code; sleep 600)",
                "sh", REFUTE_PROGRAM} +
            arguments),
        {null_device.get(), null_device.get(), null_device.get()});
    EXPECT_TRUE(eventually([&] { return fs::exists(folder() / "pid"); }));
    return std::stoi(read_file(folder() / "pid"));
  }

  int start_slow_shrinking() {
    // Wrong at once on the board that it is given, and slow on any other.
    const fs::path program =
        write("my.py",
              fmt::format(
                  "import time\nif input() != '2 2 1':\n    open('{}', 'w')\n    time.sleep(600)\n",
                  (folder() / "shrinking").string()));
    const int process =
        start_in_background({"shrink", "16919", program, "--input", write("in", "2 2 1\n..\n..\n"),
                             "--json", "--time-limit", "100"});
    EXPECT_TRUE(eventually([&] { return fs::exists(folder() / "shrinking"); }));
    return process;
  }

  int await_exit_code() const {
    EXPECT_TRUE(eventually([&] { return fs::exists(folder() / "code"); }));
    return std::stoi(read_file(folder() / "code"));
  }

 private:
  Keeper background_;
};

TEST_F(Campaigns, NothingOutlivesATimeOut) {
  start_in_background(
      {"stress", "16919", untidy_program(), "--time-limit", "0.3", "--shrink-time", "0"});
  EXPECT_EQ(await_exit_code(), 1);
  EXPECT_TRUE(has_grandchildren());
  EXPECT_TRUE(is_tidy());
}

TEST_F(Campaigns, NothingOutlivesCtrlC) {
  const int process =
      start_in_background({"stress", "16919", untidy_program(), "--time-limit", "100"});
  ASSERT_TRUE(eventually([&] { return has_grandchildren(); }));
  kill(process, SIGINT);
  EXPECT_EQ(await_exit_code(), 130);
  EXPECT_TRUE(is_tidy());
}

TEST_F(Campaigns, NothingOutlivesRefuteBeingKilled) {
  const int process =
      start_in_background({"stress", "16919", untidy_program(), "--time-limit", "100"});
  ASSERT_TRUE(eventually([&] { return has_grandchildren(); }));
  kill(process, SIGKILL);
  EXPECT_TRUE(eventually([&] { return is_tidy(); }));
}

TEST_F(Campaigns, CtrlCWhileShrinkingSavesTheFailure) {
  const int process = start_slow_shrinking();
  kill(process, SIGINT);
  EXPECT_EQ(await_exit_code(), 130);
  const json found = json::parse(read_file(folder() / "out")).at("failure");
  EXPECT_EQ(read_file(folder() / found.at("path") / "input.txt"), "2 2 1\n..\n..\n");
  EXPECT_EQ(list_folder(folder() / "refute-out").size(), 1U);
}

TEST_F(Campaigns, BeingKilledWhileShrinkingLeavesTheUnshrunkFailure) {
  const int process = start_slow_shrinking();
  kill(process, SIGKILL);
  await_exit_code();
  const fs::path saved = list_folder(folder() / "refute-out").at(0);
  EXPECT_EQ(failure({"replay", saved, write("wrong.py", "")}).at("input"), "2 2 1\n..\n..\n");
}

TEST_F(Campaigns, AnInterruptedOneSaysHowToGoOn) {
  const int process =
      start_in_background({"stress", "16919", "--profile", "tiny", "--cases=900000000", "--json"});
  ASSERT_TRUE(eventually([&] { return process_facts(process).value().cpu_seconds > 0.5; }));
  kill(process, SIGINT);
  EXPECT_EQ(await_exit_code(), 130);
  const json stopped = json::parse(read_file(folder() / "out"));
  const std::string command = stopped.at("resume");
  EXPECT_THAT(read_file(folder() / "err"), HasSubstr(command));
  const std::uint64_t end = stopped.at("cases").get<std::uint64_t>() + 10;
  const json resumed =
      json::parse(run({"sh", "-c", fmt::format("{} --cases {}", command, end)}).output);
  EXPECT_EQ(resumed.at("cases"), 10);
  EXPECT_EQ(resumed.at("campaign_seed"), stopped.at("campaign_seed"));
}

TEST_F(Campaigns, KeepGoingCollectsDistinctFailuresForJUnit) {
  const std::string source = read_file(test_program("16919/correct.py"));
  const fs::path program = write("<&>.py", source + "assert N != 2\nassert N != 3\n");
  const json found =
      result(1, {"stress", "16919", program, "--keep-going", "--profile", "tiny", "--seed", "1",
                 "--cases", "40", "--shrink-time", "0.1", "--junit", "junit.xml"});
  EXPECT_EQ(found.at("cases"), 40);
  EXPECT_EQ(found.at("failures").size(), 2U);
  const std::string summary =
      "import xml.etree.ElementTree as t; s = t.parse('junit.xml').getroot()[0]; "
      "print(s.get('failures'), s[0].get('name'), len(s.findall('*/failure')))";
  EXPECT_EQ(run({"python3", "-c", summary}).output, "2 <&>.py 2\n");
}

TEST_F(Campaigns, AReportReplacesNoOtherKindOfFile) {
  const fs::path source = write("my.py", "print(1)\n");
  for (const Words& command : {Words{"stress", "16919", "--cases", "1", "--junit"},
                               {"merge", "--junit"},
                               {"trace", "16919", "--html"}}) {
    EXPECT_THAT(refute(2, command + Words{"my.py"}, "1 1 1\nO\n").errors,
                HasSubstr("my.py exists and is another kind of file"));
    EXPECT_EQ(read_file(folder() / source), "print(1)\n");
  }
  for (int twice = 0; twice < 2; ++twice) {
    refute(0, {"trace", "16919", "--html", "trace.html"}, "1 1 1\nO\n");
  }
}

TEST_F(Campaigns, ShardsRunUnderParallelAndMerge) {
  // Stands in for ssh, and runs the command on this machine.
  const fs::path ssh = write(
      "mock-ssh",
      "#!/bin/sh\nshift\n[ \"$1\" != -- ] || shift\ntouch used\nSHELL=/bin/sh exec sh -c \"$*\"\n");
  fs::permissions(ssh, fs::perms::owner_all);
  const Words recipe{"REFUTE=" REFUTE_PROGRAM, "HOME=" + folder().string(),
                     REFUTE_SOURCE_DIR "/packaging/refute-shards", "3"};

  const json passed =
      json::parse(run(recipe + Words{"--", "16919", "--cases", "100", "--json"}).output);
  EXPECT_EQ(passed.at("cases"), 100);
  EXPECT_EQ(passed.at("runs"), 3);

  const std::string out = "out {} {= $(touch x) =} :::";
  const ProcessResult failed =
      run(recipe + Words{"--ssh", "./mock-ssh", "--sshlogin", "2/mock", "--", "16919", "--mistake",
                         "chain-reaction", "--seed", "1", "--no-saved", "--out", out, "--json"});
  EXPECT_EQ(failed.code, 1) << failed.errors;
  EXPECT_EQ(json::parse(failed.output).at("failures").size(), 1U);
  EXPECT_EQ(list_folder(folder() / out).size(), 3U);
  EXPECT_TRUE(fs::exists(folder() / "used"));
}

TEST_F(Campaigns, ShardsShareOneJUnitReport) {
  const std::string shards = REFUTE_SOURCE_DIR "/packaging/refute-shards";
  // Only the first case is wrong, and the shards run in turn.
  const ProcessResult process =
      run({std::string("REFUTE=") + REFUTE_PROGRAM, "HOME=" + folder().string(), shards, "2", "-j1",
           "--", "--gen", write("gen.py", "import sys; print(int(sys.argv[1]) % 2)"), "--ref",
           write("ref.py", "print(input())"), write("my.py", "print(0)"), "--seed", "1", "--cases",
           "2", "--shrink-time", "0", "--junit", "junit.xml"});
  EXPECT_EQ(process.code, 1) << process.errors;
  EXPECT_THAT(read_file(folder() / "junit.xml"),
              testing::AllOf(HasSubstr("failures=\"1\""), HasSubstr("name=\"my.py\"")));
  refute(3, {"merge", "--junit", "junit.xml"}, "");
  EXPECT_THAT(read_file(folder() / "junit.xml"), HasSubstr("errors=\"1\""));
}

TEST_F(Campaigns, MergeRefusesShardsOfDifferentPrograms) {
  const auto shard = [&](const char* part, std::string_view comment, const Words& more = {}) {
    const std::string source = read_file(test_program("16919/correct.py")) + std::string(comment);
    return refute(0, Words{"stress", "16919", write("my.py", source), "--shard", part, "--cases",
                           "2", "--json"} +
                         more)
        .output;
  };
  const std::string first = shard("1/2", "");
  refute(0, {"merge"}, first + shard("2/2", ""));
  EXPECT_THAT(refute(2, {"merge"}, first + shard("2/2", "# edited")).errors,
              HasSubstr("different programs"));
  EXPECT_THAT(refute(2, {"merge"}, first + shard("2/2", "", {"--judge", "kattis"})).errors,
              HasSubstr("different judges"));
  // As the first release wrote it.
  refute(
      0, {"merge"},
      first +
          R"({"problem":"16919","cases":1,"seconds":0.1,"failure":null,"failures":[],"campaign_seed":0,"shard":"2/2"})");
}

TEST_F(Campaigns, MergeDoesNotPassWithAShardMissing) {
  const std::string one =
      refute(0, {"stress", "8972", "--shard", "1/2", "--cases", "9", "--json"}).output;
  EXPECT_THAT(refute(3, {"merge"}, one).output, HasSubstr("2/2"));
  const std::string other =
      refute(0, {"stress", "8972", "--shard", "2/2", "--cases", "9", "--seed", "5", "--json"})
          .output;
  refute(3, {"merge"}, one + other);
  EXPECT_THAT(refute(2, {"merge"}, one + one).errors, HasSubstr("twice"));
  EXPECT_THAT(refute(2, {"merge"}, one + "{}\n").errors, HasSubstr("line 2"));
}

}  // namespace
}  // namespace refute
