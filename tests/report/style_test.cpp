
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

#include "report/console.h"
#include "report/layout.h"

namespace refute {
namespace {

class StyleOfTerminal : public testing::Test {
 protected:
  void SetUp() override {
    terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ASSERT_GE(terminal, 0);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
  }
  void TearDown() override { close(terminal); }

  int terminal = -1;
};

TEST_F(StyleOfTerminal, HasColourAndItsWidth) {
  EXPECT_EQ(style_for(terminal).width, 80) << "while it has no size";
  const winsize size{.ws_row = 30, .ws_col = 132};
  ASSERT_EQ(ioctl(terminal, TIOCSWINSZ, &size), 0);
  EXPECT_TRUE(style_for(terminal).colour);
  EXPECT_EQ(style_for(terminal).width, 132);
}

TEST_F(StyleOfTerminal, ObeysNoColorUnlessItIsEmpty) {
  setenv("NO_COLOR", "1", 1);
  EXPECT_FALSE(style_for(terminal).colour);
  setenv("NO_COLOR", "", 1);
  EXPECT_TRUE(style_for(terminal).colour);
}

TEST_F(StyleOfTerminal, HasNoColourIfDumb) {
  setenv("TERM", "dumb", 1);
  EXPECT_FALSE(style_for(terminal).colour);
}

TEST(Style, OfAPipeHasNeitherColourNorWidth) {
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  EXPECT_FALSE(style_for(ends[1]).colour);
  EXPECT_EQ(style_for(ends[1]).width, 0);
  close(ends[0]);
  close(ends[1]);
}

TEST(Style, PaintsOnlyWithColour) {
  EXPECT_EQ(paint({}, Ink::bad, "no"), "no");
  EXPECT_EQ(paint({.colour = true}, Ink::bad, "no"), "\x1b[1;31mno\x1b[0m");
}

TEST(Layout, MeasuresWhatATerminalShows) {
  EXPECT_EQ(display_width(paint({.colour = true}, Ink::bad, "mm")), 2);
  EXPECT_EQ(display_width("봄버맨…"), 7);
}

TEST(Layout, WrapsOnlyOnATerminalAndNeverInsideAWord) {
  const std::string text = "one two three four five an-unbreakably-long-word six";
  EXPECT_EQ(wrapped(text, 0, {.width = 18}),
            (Panel{"one two three four", "five", "an-unbreakably-long-word", "six"}));
  EXPECT_EQ(wrapped(text + text + text, 0, {}).size(), 1);
}

}  // namespace
}  // namespace refute
