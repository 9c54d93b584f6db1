#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/files.h"
#include "base/text.h"
#include "format/format_generator.h"
#include "format/parse.h"

namespace refute::format {
namespace {

TEST(Seeds, KeepGivingTheSameBytes) {
  const std::string pinned = read_file(REFUTE_SOURCE_DIR "/tests/format/seeds.txt");
  std::optional<FormatGenerator> inputs;
  std::string_view source;
  int seeds = 0;
  for (const std::string_view line : split_lines(pinned)) {
    if (line.starts_with(' ')) {
      const std::vector<std::string_view> words = split_tokens(line);
      const std::string input = inputs.value().input_of(parse_recipe(words[0]).value());
      EXPECT_EQ(fmt::format("{:016x}", hash_text(input)), words[1]) << words[0] << " of " << source;
      ++seeds;
    } else if (!line.empty() && !line.starts_with('#')) {
      source = line;
      inputs.emplace(std::make_shared<Format>(parse_format(source)));
    }
  }
  EXPECT_GT(seeds, 400);
}

}  // namespace
}  // namespace refute::format
