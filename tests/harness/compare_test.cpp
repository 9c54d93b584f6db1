#include "harness/search/compare.h"

#include <gtest/gtest.h>

namespace refute {
namespace {

using Mode = Comparison::Mode;

TEST(Comparison, TheJudgesForgivesOnlyTrailingWhitespace) {
  for (const char* output : {"1 2\n3", "1 2 \n3\n\n\n", "1 2\r\n3\r\n"}) {
    EXPECT_TRUE(Comparison{}.accepts("1 2\n3\n", output)) << output;
  }
  for (const char* output : {"\n1 2\n3\n", " 1 2\n3\n", "1  2\n3\n", "1 2 3\n", "1 2\n\n3\n",
                             "1 2\n", "", "1 2\n3\n4"}) {
    EXPECT_FALSE(Comparison{}.accepts("1 2\n3\n", output)) << output;
  }
  EXPECT_FALSE(Comparison{}.accepts("1\n", std::string_view("1\0", 2)));
}

TEST(Comparison, OtherModesDrawTheLineElsewhere) {
  EXPECT_FALSE(Comparison{Mode::exact}.accepts("1\n", "1"));
  EXPECT_TRUE(Comparison{Mode::spaces}.accepts("1\n2\n", "1 2 "));
  EXPECT_FALSE(Comparison{Mode::spaces}.accepts("1\n2\n", "1  2"));
  EXPECT_TRUE(Comparison{Mode::tokens}.accepts("1\n2\n", "\n1   2"));
  EXPECT_FALSE(Comparison{Mode::tokens}.accepts("1", "1.0"));
}

TEST(Comparison, FloatsMayDifferAbsolutelyOrRelatively) {
  const Comparison floats{Mode::floats, 1e-6};
  EXPECT_TRUE(floats.accepts("0 yes 1000000000", "0.0000005 yes 1.0000005e9"));
  for (const char* output : {"0.50001", "nan", "inf", "0.5x", "0.5 0.5", ""}) {
    EXPECT_FALSE(floats.accepts("0.5", output)) << output;
  }
}

}  // namespace
}  // namespace refute
