#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace refute::format {

struct Example {
  std::string format;
  std::string input;
};

// Those of docs/input-format.md.
inline std::vector<Example> documented_examples() {
  const std::string page = read_file(REFUTE_SOURCE_DIR "/docs/input-format.md");
  std::size_t at = 0;
  const auto next_block = [&](const std::string& kind) {
    const std::size_t start = page.find("```" + kind + "\n", at) + kind.size() + 4;
    at = page.find("```", start);
    return page.substr(start, at - start);
  };
  std::vector<Example> examples;
  while (page.find("```format", at) != std::string::npos) {
    const std::string format = next_block("format");
    examples.push_back({format, next_block("input")});
  }
  return examples;
}

}  // namespace refute::format
