// Ordinary programs whose result could depend on the cases before, or on how a process ends. Each
// fast runner has to give what a fresh process gives, or refuse the program before it differs.

#include <set>

#include "base/text.h"
#include "runner/abnormal_end.h"
#include "runner/runner.h"
#include "tests/runner/one_case.h"
#include "tests/support/workspace.h"
#include "toolchain/toolchain.h"

namespace refute {
namespace {

struct Ordinary {
  std::string name;
  std::string source;
  bool suits_every_runner = true;
};

void PrintTo(const Ordinary& program, std::ostream* out) {
  *out << program.name;
}

// Each program reads one number into `n`.
Ordinary in_c(const std::string& name, std::string_view before, std::string_view body,
              bool suits_every_runner = true) {
  return {name + ".c",
          fmt::format("#include <stdio.h>\n#include <stdlib.h>\n{}\nint main(void) {{ "
                      "int n; scanf(\"%d\", &n); {} }}",
                      before, body),
          suits_every_runner};
}

Ordinary in_cpp(const std::string& name, std::string_view before, std::string_view body) {
  return {name + ".cpp", fmt::format("#include <iostream>\nusing namespace std;\n{}\nint main() {{ "
                                     "int n; cin >> n; {} }}",
                                     before, body)};
}

Ordinary in_java(const std::string& name, std::string_view body, bool suits_every_runner = true) {
  return {name + ".java",
          fmt::format("import java.io.*; class Main {{ public static void main(String[] a) throws "
                      "Exception {{ int n = new java.util.Scanner(System.in).nextInt(); {} }} }}",
                      body),
          suits_every_runner};
}

Ordinary in_python(const std::string& name, std::string_view body, bool suits_every_runner = true) {
  return {name + ".py", fmt::format("n = int(input())\n{}\n", body), suits_every_runner};
}

std::vector<Ordinary> ordinary_programs() {
  return {
      in_c("unset_arrays", "", R"(volatile int near[100], far[300000];
        printf("%d %d\n", far[5], far[295000]);
        far[5] = far[295000] = near[0] = n;)"),
      // Start-up leaves addresses there, which differ from process to process. So this asks only
      // whether they are there at all, and whether anything of the last case is.
      in_cpp("unset_local", "", R"(volatile long garbage[200];
        const long mark = -123456789;
        int used = 0, marked = 0;
        for (int i = 0; i < 200; i++) {
          used += garbage[i] != 0;
          marked += garbage[i] == mark;
          garbage[i] = mark;
        }
        cout << (used > 20) << ' ' << marked;)"),
      in_c("unset_heap", "", R"(volatile int* block = malloc(4000);
        printf("%d\n", block[500]);
        block[500] = n;
        free((void*)block);)"),
      in_c("quick_exit", "#include <unistd.h>", R"(printf("%d\n", n); if (n == 0) _exit(0);)"),
      in_c("library_state", "#include <string.h>", R"(char words[] = "a b c";
        printf("%d %s\n", rand() % 1000, strtok(words, " "));
        srand(n);)"),
      in_cpp("mixed_streams", "#include <cstdio>", R"(if (n != 0) ios::sync_with_stdio(false);
        cout << "a";
        printf("b");
        cout << "c" << boolalpha << (n > 0);)"),
      in_cpp("tables", R"(#include <vector>
        vector<long> table(1000000, 1);
        vector<int> lists[200000];
        struct SetUp { SetUp() { for (int i = 1; i < 1000000; i++) table[i] += table[i - 1]; } } set_up;)",
             R"(lists[n].push_back(n);
        cout << table[n * 1000]++ << ' ' << table[7000] << ' ' << lists[7].size();)"),
      in_c("large_blocks", "", R"(volatile char* first = calloc(1 << 20, 1);
        printf("%d", first[70000]++);
        if (n == 7) free((void*)first);
        volatile char* second = realloc(calloc(3 << 20, 1), 5 << 20);
        printf("%d", second[70000]++);
        for (int i = 0; i < 3000 * n; i++) printf("%d", (*(volatile char*)calloc(100, 1))++);)"),
      {"prints_first.c",
       "#include <stdio.h>\nint main() { puts(\"n?\"); fflush(stdout); "
       "putchar(getchar()); }"},
      {"reads_nothing.c", "int main() { return 3; }"},
      in_c("own_file", "", R"(printf("%d", fopen("seen", "r") != NULL);
        freopen("seen", "w", stdout);)",
           false),
      {"statics.java", R"(import java.util.*;
        class Main {
          enum Colour { RED, BLUE }
          static final int LIMIT = 5;
          static final Scanner in = new Scanner(System.in);
          static final List<Integer> seen = new ArrayList<>(List.of(Counter.next()));
          static long total;
          static class Counter { static int count = 10; static int next() { return count++; } }
          static class Late { static int uses; }
          static class Broken { static int value = 1 / (int) total; }
          public static void main(String[] a) {
            int n = in.nextInt();
            seen.add(n);
            total += n;
            System.out.print(seen + " " + total + LIMIT + Counter.next() + Colour.valueOf("RED"));
            System.out.print(n > 0 ? Late.uses++ : Broken.value);
          }
        })"},
      in_java("unflushed_byte", "System.out.print(n); System.out.write('x');"),
      in_java(
          "unflushed_writer",
          "PrintWriter out = new PrintWriter(System.out); out.println(n); if (n > 0) out.flush();"),
      in_java("two_streams",
              "System.out.print(n); new FileOutputStream(FileDescriptor.out).write('x');", false),
      in_java(
          "full_heap_in_thread",
          "new Thread(() -> System.out.print(new long[n > 0 ? 1 : 99_000_000].length)).start();"),
      in_java("shutdown_hook",
              "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(n)));",
              false),
      in_java("daemon", R"(Thread late = new Thread(() -> {
          java.util.concurrent.locks.LockSupport.parkNanos(30_000_000);
          System.out.print(n);
        });
        late.setDaemon(true);
        late.start();)",
              false),
      in_java("property", R"(System.out.print(System.setProperty("last", "" + n));)", false),
      in_python("own_attributes",
                "class Node: pass\nnode = Node()\nnode.value = n\nprint(node.value)"),
      in_python("class_attribute",
                "from fractions import Fraction\nprint(hasattr(Fraction, 'n'))\nFraction.n = n"),
      in_python("function_attribute",
                "import heapq\nprint(hasattr(heapq.merge, 'n'))\nheapq.merge.n = n"),
      in_python("module_path", "import sys\nprint('lib' in sys.path)\nsys.path.append('lib')"),
      in_python("two_layers", "import sys\nprint(n)\nsys.stdout.buffer.write(b'x')\nprint(1)"),
      in_python("closed_streams",
                "import sys\nprint(n)\nsys.stdout.close()\nsys.stdin.close()\nn or print()"),
      in_python("closed_errors", "import sys\nprint(n, file=sys.stderr)\nsys.stderr.close()"),
      in_python("new_encoding",
                "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'cp949')\n"
                "print(chr(0xAC00 + n))",
                false),
      in_python("end_of_input", "import sys\nprint(sys.stdin.buffer.read(), n)\nn or input()"),
      in_python("descriptors", "import sys\nprint(sys.stdin.fileno(), n, file=open(1, 'w'))"),
      in_python("own_file", "print(open('seen', 'x').write('x'))", false),
      in_python("collector", "import gc\nprint(gc.isenabled())\ngc.disable()"),
      in_python("one_frame_too_deep",
                "def down(depth):\n    return depth and down(depth - 1)\nprint(down(n or 999))"),
      in_python("quick_exit", "import os\nprint(n)\nif n == 0:\n    os._exit(0)"),
      in_python("exit_handler", "import atexit\natexit.register(print, n)"),
      in_python("decimals",
                "import decimal\nprint(decimal.Decimal(1) / 7)\n"
                "decimal.getcontext().prec = n + 1"),
      in_python("late_import",
                "import collections\nprint(collections.Counter([n]).most_common(1))"),
      in_python("large_list",
                "a = [n] * 300000\nb = [i * n for i in range(90000)]\nprint(sum(a + b))"),
      {"tables.py",
       "table = [i * i for i in range(300000)]\nn, = map(int, open(0))\n"
       "table[7] += n\nprint(table[7])"},
  };
}

class Conformance : public WorkspaceTest, public testing::WithParamInterface<Ordinary> {};

TEST_P(Conformance, IsTheSameInEveryRunner) {
  const Executable executable = build({write(GetParam().name, GetParam().source), {10, 256, 8}});
  const auto result_of = [&](const ProcessResult& process) {
    const auto failure = abnormal_end(executable, process);
    return std::pair(failure ? failure->verdict : Verdict::accepted, process.output);
  };
  ASSERT_FALSE(executable.hosts.empty());
  Runner program(executable);
  for (const HostCommand& command : executable.hosts) {
    const auto host = make_host(command, executable.enforced, -1);
    for (const char* input : {"7\n", "0\n", "3\n"}) {
      const auto fast = run_one(*host, input);
      if (const auto* unfit = std::get_if<Unfit>(&fast)) {
        EXPECT_FALSE(GetParam().suits_every_runner) << command.runner << ": " << unfit->reason;
        break;
      }
      EXPECT_EQ(result_of(std::get<ProcessResult>(fast)),
                result_of(program.run({input}, RunMode::fresh)))
          << command.runner << " on " << input;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, Conformance, testing::ValuesIn(ordinary_programs()));

TEST(LinkedRuntime, UsesNoNameThatAProgramMayDefine) {
  Keeper keeper;
  const ProcessResult listed =
      run_tool(keeper, {{find_executable("nm").value(), "--undefined-only", "--portability",
                         helper_path("libnative_host.a"), helper_path("libcoverage_hooks.a"),
                         helper_path("libseeded_clock.a")}});
  std::set<std::string_view> names;
  for (std::string_view line : split_lines(listed.output)) {
    if (!line.ends_with(':') && !line.starts_with('_')) {
      names.insert(take_token(line));
    }
  }
  // The C library itself calls these in every program.
  EXPECT_THAT(names, testing::AllOf(testing::Contains("memcpy"),
                                    testing::IsSubsetOf({"memcpy", "memmove", "memset", "memcmp",
                                                         "bcmp", "strlen"})));
}

TEST(FreshChecks, TakeTheFirstCasesAndThenAFifthOfTheTime) {
  constexpr double fast_seconds = 1e-5;
  constexpr double fresh_seconds = 1e-3;
  constexpr int cases = 1'000'000;
  FreshChecks checks;
  int checked = 0;
  for (int index = 0; index < cases; ++index) {
    if (checks.is_due(10, fast_seconds, 2)) {
      checks.record(fresh_seconds);
      ++checked;
    }
    ASSERT_TRUE(index >= 32 || checked == index + 1);
  }
  EXPECT_NEAR(checked * fresh_seconds / (checked * fresh_seconds + cases * fast_seconds), 0.2,
              0.01);
}

}  // namespace
}  // namespace refute
