#include "input/text_edits.h"

#include <gmock/gmock.h>

#include "base/text.h"
#include "format/parse.h"
#include "format/read.h"

namespace refute {
namespace {

std::string numbered(int count, std::string_view separator) {
  std::string text = "0";
  for (int value = 1; value < count; ++value) {
    text.append(separator).append(std::to_string(value));
  }
  return text + "\n";
}

// The format stands for a validator. The cuts know nothing of it.
SharedText blindly_cut(std::string_view source, std::string input, std::size_t wanted_bytes = 0) {
  const format::Format format = format::parse_format(source);
  Shrinker shrinker({std::move(input), is_simpler_text, [&](const SharedText& text) {
                       return contains(text.str().substr(text.str().find('\n')), "613");
                     }});
  shrinker.require([&](const SharedText& text) {
    const std::optional<format::Instance> instance = format::try_reading(format, text);
    return instance && instance->print() == text;
  });
  cut_blindly(shrinker, 16, wanted_bytes);
  return shrinker.best();
}

TEST(BlindCuts, ShortenArraysTogether) {
  const std::string array = numbered(1000, " ");
  EXPECT_EQ(blindly_cut("n; a[n]; b[n]; 0 <= n, a, b <= 1000", "1000\n" + array + array),
            "1\n613\n6\n");
}

TEST(BlindCuts, DropLines) {
  const std::string lines = numbered(1000, "\n");
  EXPECT_EQ(blindly_cut("n; repeat n: a; 0 <= n, a <= 1000", "1000\n" + lines), "1\n613\n");
  EXPECT_EQ(count_tokens(blindly_cut("n; repeat 2*n: a; 0 <= n, a <= 1000", "500\n" + lines)), 3U);
  EXPECT_EQ(blindly_cut("\"x\" n; repeat n: a; 0 <= n, a <= 1000", "x 1000\n" + lines),
            "x 1\n613\n");
}

TEST(BlindCuts, DropRecordsWithinRecords) {
  EXPECT_EQ(blindly_cut("t; repeat t { n; repeat n { k; repeat k: a } }; 1 <= t, n, k, a <= 999",
                        "2\n1\n2\n7\n8\n2\n1\n9\n2\n613\n5\n"),
            "1\n1\n1\n613\n");
}

TEST(BlindCuts, StopNearTheWantedSize) {
  const std::string format = "n; a[n]; 0 <= n, a <= 1000";
  const std::string input = "1000\n" + numbered(1000, " ");
  EXPECT_EQ(blindly_cut(format, input, input.size()), input);
  EXPECT_THAT(count_tokens(blindly_cut(format, input, input.size() - 1)),
              testing::AllOf(testing::Gt(200U), testing::Lt(800U)));
}

}  // namespace
}  // namespace refute
