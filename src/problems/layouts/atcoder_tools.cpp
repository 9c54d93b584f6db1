// The metadata.json of atcoder-tools.

#include "base/encoding.h"
#include "base/text.h"
#include "problems/layouts/layouts.h"
#include "problems/layouts/settings.h"

namespace refute {

ProblemFiles read_atcoder_tools(const fs::path& folder) {
  const fs::path path = folder / "metadata.json";
  // Other tools have files of that name.
  if (!fs::is_regular_file(path) ||
      !contains(plain_text(read_file(path)), "\"sample_in_pattern\"")) {
    return {};
  }
  const Settings metadata(path);
  const Judge& judge = judge_named("atcoder");
  ProblemFiles files{
      .limits = {.seconds = metadata.number("timeout_ms", 2000) / 1000, .memory_mb = 1024},
      .judge = &judge,
      .comparison = judge.comparison};
  if (const Settings method = metadata.section("judge"); method.text("judge_type") == "decimal") {
    const double error = method.number("diff", files.comparison.tolerance);
    const std::string kind = method.text("error_type", "absolute_or_relative");
    files.comparison = {.mode = Comparison::Mode::floats,
                        .tolerance = kind == "relative" ? 0 : error};
    if (kind != "absolute_or_relative") {
      files.comparison.relative_tolerance = kind == "relative" ? error : 0;
    }
  }
  return files;
}

}  // namespace refute
