#include <csignal>
#include <map>

#include "base/text.h"
#include "runner/runner.h"
#include "tests/support/workspace.h"

namespace refute {
namespace {

class Batches : public WorkspaceTest {
 protected:
  // The program has read a number into `n`.
  Executable c_program(std::string_view globals, std::string_view body) const {
    const std::string source = fmt::format(R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
{}
int main(void) {{ int n; scanf("%d", &n); {} }})",
                                           globals, body);
    return build({write("batched.c", source), {0.5, 256, 64}});
  }

  // With no checks in fresh processes, so that every result is the host's own where it can be.
  static std::vector<ProcessResult> results_of(const Executable& executable, const Words& inputs,
                                               std::string_view runner_name = "snapshot") {
    Runner runner(executable);
    runner.stop_fresh_checks();
    std::vector<Request> requests;
    for (const std::string& input : inputs) {
      requests.push_back({input});
    }
    std::vector<ProcessResult> results;
    runner.run_batch(requests, RunMode::fast, [&](ProcessResult& result) {
      results.push_back(std::move(result));
      return true;
    });
    EXPECT_TRUE(executable.hosts.at(0).takes_batches);
    EXPECT_EQ(runner.runner_name(), runner_name);
    EXPECT_EQ(results.size(), inputs.size());
    return results;
  }

  // The program prints its n, hangs on 255, and first prints 5 MB on 256. The input of 400 is 5 MB.
  // `ends` has the other cases that do not exit with 0; all but 299 end before they print.
  static void expect_trouble_pinned(const Executable& executable, std::string_view runner_name,
                                    const std::map<int, std::pair<Ending, int>>& ends) {
    Words inputs;
    inputs.reserve(600);
    for (int n = 0; n < 600; ++n) {
      inputs.push_back(std::to_string(n) + std::string(n == 400 ? 5 << 20 : 0, ' '));
    }
    const std::vector<ProcessResult> results = results_of(executable, inputs, runner_name);
    for (int n = 0; n < std::ssize(results); ++n) {
      SCOPED_TRACE(n);
      const ProcessResult& result = results[n];
      if (n == 255) {
        EXPECT_EQ(result.ending, Ending::out_of_time);
        continue;
      }
      EXPECT_EQ(std::pair(result.ending, result.code),
                ends.contains(n) ? ends.at(n) : std::pair(Ending::exited, 0));
      if (n == 299 || !ends.contains(n)) {
        EXPECT_EQ(result.output.substr(n == 256 ? 5'000'000 : 0), std::to_string(n));
        EXPECT_EQ(result.fresh, n == 256 || n == 400);
      }
    }
  }
};

TEST_F(Batches, TroubleIsPinnedOnItsOwnCase) {
  const Executable executable = c_program("", R"(
      if (n == 3) *(volatile int*)0 = 1;
      if (n == 100) abort();
      if (n == 255) for (volatile int i = 0;; i = 0);
      if (n == 256) for (int i = 0; i < 5000; i++) printf("%999s\n", "");
      printf("%d", n);
      return n == 299;)");
  expect_trouble_pinned(executable, "snapshot",
                        {{3, {Ending::signalled, SIGSEGV}},
                         {100, {Ending::signalled, SIGABRT}},
                         {299, {Ending::exited, 1}}});
}

TEST_F(Batches, TroubleInPythonIsPinnedOnItsOwnCase) {
  const fs::path program = write("batched.py", R"(n = int(input())
if n == 100: 1 / 0
while n == 255: pass
if n == 256: print(" " * 4_999_999)
print(n, end="")
exit(7 * (n == 299))
)");
  expect_trouble_pinned(build({program, {1, 256, 64}}), "warm interpreter",
                        {{100, {Ending::exited, 1}}, {299, {Ending::exited, 7}}});
}

TEST_F(Batches, NoCaseSeesWhatAnotherWrote) {
  // Each case counts the marks that it finds in n pages of every kind of memory, and leaves its
  // own.
  const Executable executable = c_program(
      R"(
      char zeroed[400 << 12], set[400 << 12] = {1};
      __thread char local[400 << 12];
      int marks(volatile char* pages, int count) {
        int found = 0;
        for (int i = 0; i < count; i++) found += pages[i << 12 | 77] == 9, pages[i << 12 | 77] = 9;
        return found;
      }
      __attribute__((noinline)) int on_stack(int count, long gap) { char pages[gap + (400 << 12)]; return marks(pages, count); })",
      R"(int found = marks(zeroed, n) + marks(set, n) + marks(local, n) + on_stack(n, n % 7 == 6 ? 20 << 20 : 0);
      for (int i = 0; i < n; i++) found += marks(malloc(4096), 1);
      printf("%d", found);)");
  Words inputs;
  for (int index = 0; index < 5000; ++index) {
    inputs.push_back(std::to_string(index % 997 == 500 ? 400 : (index % 331 == 9 ? 6 : index % 5)));
  }
  for (const ProcessResult& result : results_of(executable, inputs)) {
    ASSERT_EQ(std::pair(result.output, result.fresh), std::pair(std::string("0"), false));
  }
}

// Each program prints the time of its set-up, and then that of its case.
TEST_F(Batches, SetUpRunsOnce) {
  const fs::path in_c = write("once.c", R"(#include <stdio.h>
#include <time.h>
long now() { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_sec * 1000000000 + t.tv_nsec; }
int main() { long set_up = now(); getchar(); printf("%ld %ld", set_up, now()); })");
  const fs::path in_python = write("once.py", R"(from time import monotonic_ns as now
set_up = now()
open(0).read()
print(set_up, now()))");
  for (const auto& [program, runner] :
       {std::pair(in_c, "snapshot"), {in_python, "warm interpreter"}}) {
    const auto results = results_of(build({program, {1, 256, 64}}), {"1", "2"}, runner);
    const auto first = split_tokens(results.at(0).output);
    const auto second = split_tokens(results.at(1).output);
    EXPECT_EQ(first.at(0), second.at(0));
    EXPECT_NE(first.at(1), second.at(1));
  }
}

TEST_F(Batches, TroubleInJavaIsPinnedOnItsOwnCase) {
  const fs::path program = write("Main.java", R"(class Main { public static void main(String[] a) {
    int n = new java.util.Scanner(System.in).nextInt();
    if (n == 100) throw new Error();
    while (n == 255);
    System.out.print(" ".repeat(n == 256 ? 5_000_000 : 0) + n);
    System.exit(n == 299 ? 7 : 0); } })");
  expect_trouble_pinned(build({program, {2, 256, 64}}), "warm JVM",
                        {{100, {Ending::exited, 1}}, {299, {Ending::exited, 7}}});
}

TEST_F(Batches, TheStreamsAreFilesByAnySystemCall) {
  const Executable executable = c_program(
      "#include <sys/ioctl.h>\n#include <sys/stat.h>\n#include <sys/syscall.h>\n#include "
      "<sys/uio.h>\n#include <unistd.h>",
      R"(struct stat file; char text[9] = ""; int left = -1;
      fstat(0, &file); lseek(0, -3, SEEK_END); ioctl(0, FIONREAD, &left);
      struct iovec pieces[] = {{text + 2, 1}, {text, 2}};
      readv(0, pieces, 2); writev(1, pieces, 2); syscall(SYS_write, 1, text, 3);
      printf("%ld %d %d %ld", file.st_size, left, isatty(0), read(0, text, 9));
      close(0); printf(" %ld %ld", read(0, text, 1), write(2, text, 1));)");
  for (const ProcessResult& result : results_of(executable, {"1 abc", "2 abc"})) {
    EXPECT_EQ(result.output, "abcbca5 3 0 0 -1 1");
    EXPECT_FALSE(result.fresh);
  }
  EXPECT_EQ(Runner(executable).run({"1 abc"}, RunMode::fresh).output, "abcbca5 3 0 0 -1 1");
}

}  // namespace
}  // namespace refute
