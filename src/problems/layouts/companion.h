#pragma once

// A problem as the Competitive Companion browser extension sends it, and as cph stores it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/limits.h"
#include "process/command.h"

namespace refute {

inline constexpr std::size_t max_companion_bytes = 16 << 20;

struct CompanionProblem {
  struct Sample {
    std::string input;
    std::string output;
  };

  std::string name;
  std::string url;
  Limits limits;
  bool is_interactive = false;
  NamedFiles named_files;
  std::string checker;  // A path, which only cph adds.
  std::vector<Sample> samples;
  std::string batch;  // The problems of one contest share it.
  int batch_size = 1;

  // Those of a problem directory: the metadata and the samples.
  std::vector<NamedText> files() const;
  // One short part of a path, whatever the name holds.
  std::string folder_name() const;
};

// Throws UsageError.
CompanionProblem parse_companion_problem(std::string_view json);

// Where cph keeps the problem for that source, if it does.
std::optional<fs::path> cph_file_of(const fs::path& source);

struct InboxEntry {
  fs::path folder;
  bool is_new = true;
  bool has_draft = false;
};

// Writes a problem from the browser to a new directory in `inbox`, with a draft of its format. One
// that is there already is left as it is. Throws std::system_error if it cannot be written.
InboxEntry save_to_inbox(const CompanionProblem& problem, const fs::path& inbox);

}  // namespace refute
