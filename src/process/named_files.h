#pragma once

#include <string>
#include <string_view>

#include "base/files.h"

namespace refute {

// The files that a problem has a program read and write, in its working directory. An empty name
// stands for the standard stream.
struct NamedFiles {
  std::string input;
  std::string output;

  // Throws UsageError unless each is empty or one part of a path.
  void require_plain_names() const;
  // The input is on standard input as well, so a reference need not open a file.
  void supply_input(const fs::path& folder, std::string_view text) const;
};

}  // namespace refute
