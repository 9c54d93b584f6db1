#pragma once

#include <optional>
#include <string>

#include "base/files.h"

namespace refute {

// Puts a case among the tests that the program has, named as those are, and returns the file that
// holds it. `folder` is where they are. Throws UsageError or std::system_error.
fs::path add_test(const fs::path& folder, const fs::path& program, const std::string& input,
                  const std::optional<std::string>& answer);

}  // namespace refute
