#include <gmock/gmock.h>

#include "base/words.h"
#include "format/edit/editor.h"
#include "format/parse.h"
#include "format/read.h"

namespace refute::format {
namespace {

TEST(DrawingOfInput, IsWhatTheFormatKnowsItToBe) {
  using enum Drawing::Kind;
  using Rows = std::vector<Words>;
  const auto drawn = [](std::string_view source, std::string_view input) {
    const Format format = parse_format(source);
    const Drawing drawing = drawing_of(read_instance(format, input));
    return std::pair(drawing.kind, drawing.rows);
  };
  EXPECT_EQ(
      drawn("n; repeat n-1: u v w; 1 <= u, v <= n <= 9; 1 <= w <= 9; tree(u, v)", "2\n2 1 7\n"),
      std::pair(tree, Rows{{"2", "1", "7"}}));
  EXPECT_EQ(drawn("n; p[i = 2..n]; 1 <= n <= 9; 1 <= p < i; tree(p, i)", "2\n1\n"),
            std::pair(tree, Rows{{"1", "2"}}));
  EXPECT_EQ(drawn("repeat 2: s; s ~ [.#]{2}", ".#\n..\n"),
            std::pair(grid, Rows{{".", "#"}, {".", "."}}));
  EXPECT_EQ(drawn("repeat 1: a[2]; 1 <= a <= 99", "5 10\n"), std::pair(grid, Rows{{"5", "10"}}));
  EXPECT_EQ(drawn("repeat 1: l r; 1 <= l <= r <= 9", "2 5\n"), std::pair(ranges, Rows{{"2", "5"}}));
  EXPECT_THAT(drawn("n; a[n]; 1 <= n, a <= 9", "1\n4\n").second, testing::IsEmpty());
}

}  // namespace
}  // namespace refute::format
