#include "base/compare.h"

#include <gtest/gtest.h>

namespace refute {
namespace {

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
  EXPECT_FALSE(Comparison{Comparison::Mode::exact}.accepts("1\n", "1"));
  EXPECT_TRUE(Comparison{Comparison::Mode::spaces}.accepts("1\n2\n", "1 2 "));
  EXPECT_FALSE(Comparison{Comparison::Mode::spaces}.accepts("1\n2\n", "1  2"));
  EXPECT_TRUE(Comparison{Comparison::Mode::tokens}.accepts("1\n2\n", "\n1   2"));
  EXPECT_FALSE(Comparison{Comparison::Mode::tokens}.accepts("1", "1.0"));
}

TEST(Comparison, FloatsMayDifferAbsolutelyOrRelatively) {
  const Comparison floats{Comparison::Mode::floats, 1e-6};
  EXPECT_TRUE(floats.accepts("0 yes 1000000000", "0.0000005 yes 1.0000005e9"));
  for (const char* output : {"0.50001", "nan", "inf", "0.5x", "0.5 0.5", ""}) {
    EXPECT_FALSE(floats.accepts("0.5", output)) << output;
  }
}

TEST(Comparison, FloatsAreReadAsTheJudgesReadThem) {
  const Comparison floats{Comparison::Mode::floats, 1e-6};
  for (const char* output : {"+1.5", "15e-1", "1.5E+0", "01.50", "1.5000015"}) {
    EXPECT_TRUE(floats.accepts("1.5", output)) << output;
  }
  EXPECT_TRUE(floats.accepts("0.5 5", ".5 5."));
  EXPECT_FALSE(floats.accepts("-1.5", "+-1.5"));
}

TEST(Comparison, NamesTheFlagsThatWouldAcceptANearMiss) {
  const auto flags = [](const Comparison& strict, const char* expected, const char* actual) {
    const std::string note = strict.near_miss(expected, actual).value_or("give none.");
    return note.substr(note.find("give ") + 5);
  };
  EXPECT_EQ(flags({}, "YES", "Yes"), "--ignore-case.");
  EXPECT_EQ(flags({}, "1 2", "1\n2"), "--compare tokens.");
  EXPECT_EQ(flags({}, "YES 2", "yes  2"), "--compare tokens --ignore-case.");
  EXPECT_EQ(flags({Comparison::Mode::exact}, "1\n", "1"), "--compare judge.");
  EXPECT_EQ(flags({}, "0.3333333", "0.333333"), "--tolerance 1e-6.");
  EXPECT_EQ(flags({Comparison::Mode::floats, 1e-9}, "0.3333333", "0.3333"), "none.");
  EXPECT_EQ(flags({}, "2", "2.0"), "--tolerance 1e-9.");
  EXPECT_EQ(flags({}, "1000000007", "1000000008"), "none.");
  EXPECT_EQ(flags({}, "0.5", "0.6"), "none.");
  EXPECT_EQ(flags({}, "1 2", "12"), "none.");
}

}  // namespace
}  // namespace refute
