#include "base/text.h"
#include "base/words.h"

#include <gmock/gmock.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/random.h"

namespace refute {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Random, KeepsItsPinnedValues) {
  // SplitMix64's published first outputs for the seed 0.
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
  // FNV-1a's published value for "a".
  EXPECT_EQ(hash_text("a"), scramble(0xaf63dc4c8601ec8c));
}

TEST(Printable, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\x7f"), "a\\x1b[2J\\r\\n\\x7f");
  EXPECT_EQ(printable("\xc2\x9b \xe2\x80\xae\xe2\x80\xac"), "\\u009b \\u202e\\u202c");
  EXPECT_EQ(printable("\xff\xc0\x80\xed\xa0\x80"), "\\xff\\xc0\\x80\\xed\\xa0\\x80");
  EXPECT_EQ(printable("봄버맨"), "봄버맨");
  EXPECT_EQ(printable_lines("a\n\tb"), "a\n\\tb");
}

TEST(Printable, AlwaysGivesUtf8ThatItLeavesAlone) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random.below(12), ' ');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random.below(256)); });
    const std::string shown = printable(bytes);
    ASSERT_EQ(as_utf8(shown), shown);
    ASSERT_EQ(printable(shown), shown);
  }
}

TEST(Text, Splits) {
  EXPECT_THAT(split_lines("a\n\nb\n"), ElementsAre("a", "", "b"));
  EXPECT_THAT(split_lines(""), ElementsAre());
  EXPECT_THAT(split_tokens(" a\t b\r\n"), ElementsAre("a", "b"));
  EXPECT_EQ(counted(1234567, "case"), "1,234,567 cases");
}

TEST(UnknownName, OffersTheNearestOrElseAll) {
  const std::vector<std::string_view> known{"small", "max", "word-edges"};
  EXPECT_THAT(unknown_name("profile", "smal", known).what(), HasSubstr("did you mean small?"));
  EXPECT_THAT(unknown_name("profile", "edges", known).what(),
              HasSubstr("did you mean word-edges?"));
  EXPECT_THAT(unknown_name("profile", "zzzzzz", known).what(),
              HasSubstr("choose from small, max, word-edges"));
}

TEST(Text, QuotesKeepSpacesInAWord) {
  using Words = std::vector<std::string>;
  EXPECT_EQ(split_words(R"( -I 'my lib'  -I"a b"/c d\ e '' )"),
            (Words{"-I", "my lib", "-Ia b/c", "d e", ""}));
  EXPECT_EQ(split_words(R"(-DNAME="a" -DN=1'000'000 -DT='long long')"),
            (Words{R"(-DNAME="a")", "-DN=1'000'000", "-DT=long long"}));
  EXPECT_EQ(split_words("-I/o'brien $HOME *"), (Words{"-I/o'brien", "$HOME", "*"}));
}

}  // namespace
}  // namespace refute
