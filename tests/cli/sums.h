#pragma once

#include "tests/cli/command.h"

namespace refute {

// The problem "sum n numbers", as loose files. About one input in 200 holds a 0.
class SumsTest : public CommandTest {
 protected:
  SumsTest() {
    write("gen.py", R"(import random, sys
random.seed(sys.argv[1])
n = random.randint(1, 5)
print(n)
print(*(random.randint(0, 600) for _ in range(n)))
)");
    python("ref.py", "print(sum(a))");
  }

  // A program that has read the numbers into `a`.
  fs::path python(const fs::path& name, std::string_view rest) const {
    return write(name,
                 fmt::format("n = int(input())\na = list(map(int, input().split()))\n{}\n", rest));
  }

  // The same, with their sum in `sum`.
  fs::path c(const fs::path& name, std::string_view before, std::string_view rest) const {
    return write(name, fmt::format(R"(#include <stdio.h>
{}
int main(void) {{
  int n, a[9], sum = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", a + i), sum += a[i];
  {}
}}
)",
                                   before, rest));
  }

  fs::path java(std::string_view rest) const {
    return write("Main.java", fmt::format(R"(public class Main {{
  public static void main(String[] arguments) throws Exception {{
    java.util.Scanner in = new java.util.Scanner(System.in);
    int[] a = new int[in.nextInt()];
    for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
    int sum = java.util.Arrays.stream(a).sum();
    boolean rare = java.util.Arrays.stream(a).anyMatch(value -> value == 0);
    {}
  }}
}}
)",
                                          rest));
  }

  static Words stress(const fs::path& program, const Words& more = {}) {
    return Words{"stress", "--gen", "gen.py",  program, "--seed",    "1",
                 "--jobs", "1",     "--cases", "1500",  "--no-saved"} +
           with_reference("ref.py", more);
  }

  // For a program whose every case is alike.
  static Words briefly(const fs::path& program, const Words& more = {}) {
    return stress(program, Words{"--cases", "5", "--shrink-time", "0"} + more);
  }

  // With these NAME=VALUE settings in the user's shell.
  ProcessResult refute_with(const Words& settings, int expected_code, const Words& arguments) {
    ProcessResult process = run(settings + Words{REFUTE_PROGRAM} + arguments);
    EXPECT_EQ(process.code, expected_code) << process.output << process.errors;
    return process;
  }

  static std::string notes_of(const json& found) { return found.at("notes").dump(); }
};

}  // namespace refute
