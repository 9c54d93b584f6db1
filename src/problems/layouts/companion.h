#pragma once

// A problem as it comes from the browser: from Competitive Companion, from the file in which cph
// stores that, or from its statement.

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

  // Only a statement gives these.
  std::string judge;
  double tolerance = 0;
  bool ignores_case = false;
  bool allows_many_answers = false;
  bool lacks_limits = false;
  NamedText statement;

  // Those of a problem directory: the metadata and the samples.
  std::vector<NamedText> files() const;
  // One short part of a path, whatever the name holds.
  std::string folder_name() const;
};

// These throw UsageError. The JSON is Competitive Companion's, or a page from refute's userscript.
CompanionProblem parse_companion_problem(std::string_view json);
CompanionProblem problem_of_statement(const std::string& file_name, std::string bytes);

// Where cph keeps the problem for that source, if it does.
std::optional<fs::path> cph_file_of(const fs::path& source);

// Adds the test to that file. Throws UsageError if the file is damaged.
void add_to_cph_file(const fs::path& file, std::string_view input, std::string_view output);

// Writes the problem's files, and returns its format, which is empty if none could be drafted.
// Throws std::system_error.
std::string write_problem(const CompanionProblem& problem, const fs::path& folder);

struct InboxEntry {
  fs::path folder;
  bool is_new = true;
  std::string format;
};

// The same in a new directory in `inbox`. A problem that is there already is left as it is.
InboxEntry save_to_inbox(const CompanionProblem& problem, const fs::path& inbox);

}  // namespace refute
