#include "toolchain/source.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "runner/inspector.h"
#include "tests/support/workspace.h"

namespace refute {
namespace {

class Widening : public WorkspaceTest {};

TEST_F(Widening, LeavesAllButSignedIntegersAlone) {
  for (const std::string line : {R"(unsigned long long x = 1u + 2.5e-3 + .5 + 7_km; )",
                                 R"(long double y; signed char c = '1'; "int \" 2"; )"}) {
    EXPECT_EQ(split_tokens(with_wider_integers(line)), split_tokens(line));
  }
}

TEST_F(Widening, KeepsTheUsualHabitsOfContestPrograms) {
  const fs::path source = write("my.cpp", R"(#include <cstdio>
#include <iostream>
#include <numeric>
#include <vector>
#define rep(i, n) for (int i = 0; i < (n); ++i)
using namespace std;
struct Counter {
  int operator++(int) { return 0; }
};
void show(int x) { printf("%d %03d %c ", x, 7, 'k'); }
void show(long long x) { cout << x << ' ' << to_string(x).size() << ' '; }
signed main() {
  int n;
  long long big;
  scanf("%d", &n);
  cin >> big;
  vector<int> a(n, 1 << 30);
  show(max(0, accumulate(a.begin(), a.end(), 0)));
  show(big * big * 1LL);
  rep(i, 1) cout << min(n, "9"[i] - '0') << endl;
}
)");
  Inspector inspector({.path = source}, [] { return true; });
  EXPECT_EQ(inspector.widened_output({.input = "4 10000000000\n"}),
            "4294967296 007 k 100000000000000000000 21 4\n");
}

}  // namespace
}  // namespace refute
