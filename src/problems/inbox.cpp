#include "problems/inbox.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "problems/samples.h"

namespace refute {
namespace {

bool holds_problem(const fs::path& folder, const std::vector<NamedText>& files) {
  return !fs::is_symlink(folder) && std::ranges::all_of(files, [&](const NamedText& file) {
    return fs::is_regular_file(folder / file.name) && read_file(folder / file.name) == file.text;
  });
}

bool add_draft(const fs::path& folder) {
  const std::vector<FixedCase> samples = fixed_cases_in(folder);
  try {
    if (!samples.empty()) {
      write_file(folder / format_file_name, draft_from(samples));
    }
    return !samples.empty();
  } catch (const UsageError&) {
    return false;  // The samples are worth having without one.
  }
}

}  // namespace

FiledProblem file_problem(const CompanionProblem& problem, const fs::path& inbox) {
  const std::vector<NamedText> files = problem.files();
  const std::string name = problem.folder_name();
  for (int copy = 1;; ++copy) {
    const fs::path folder = inbox / (copy == 1 ? name : fmt::format("{}-{}", name, copy));
    if (holds_problem(folder, files)) {
      return {.folder = folder, .is_new = false};
    }
    if (!fs::exists(fs::symlink_status(folder)) && fs::create_directory(folder)) {
      for (const NamedText& file : files) {
        write_file(folder / file.name, file.text);
      }
      return {.folder = folder, .has_draft = add_draft(folder)};
    }
  }
}

}  // namespace refute
