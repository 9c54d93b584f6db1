#pragma once

#include "tests/cli/sums.h"

namespace refute {

// "Sum n numbers" again, with limits that no small input comes near.
class LargeSumsTest : public SumsTest {
 protected:
  static constexpr const char* format = "n; a[n]; 1 <= n <= 30000; 1 <= a <= 1e5";

  // For a reference that is meant to time out.
  static inline const Words little_patience{"--jury-time-limit", "0.5"};

  LargeSumsTest() { python("brute.py", "while n > 100: pass\nprint(sum(a))"); }

  // A C program whose third line is `before`, and whose ninth is `each`, with `i` and `x` set.
  fs::path summing(std::string_view before, std::string_view each,
                   const fs::path& name = "my.c") const {
    return write(name, fmt::format(R"(#include <stdio.h>
#include <stdlib.h>
{}
int main(void) {{
  int n, x;
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) {{
    scanf("%d", &x);
    {}
  }}
  printf("%lld\n", (long long)sum);
}}
)",
                                   before, each));
  }

  // The 50 small cases bring two large inputs: the highest values, and random ones.
  static Words large(const fs::path& program, const Words& more = {}) {
    return Words{"stress", program,   "--format", format,      "--seed",
                 "1",      "--cases", "50",       "--no-saved"} +
           more;
  }
};

}  // namespace refute
