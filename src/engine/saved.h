#pragma once

// Saved failures. docs/results.md describes a folder's files.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/failure.h"
#include "problems/problem.h"

namespace refute {

inline constexpr int saved_format_version = 1;

struct SavedFailure {
  fs::path folder;
  std::string problem_id;
  Setup setup;
  std::optional<std::string> seed;
  bool validated = true;
  bool unchecked_original = false;
  std::string dropped_guess;
  std::string check;  // The id of its breach, if it has one.
  TestCase original;  // Each with the answer that it had then.
  TestCase shrunk;
};

// The reference may have been corrected since, so its answer replaces the saved one. A large case
// that had no answer gets none.
inline TestCase for_todays_oracle(const TestCase& saved, const Oracle& oracle) {
  if (!oracle.reference) {
    return saved;
  }
  return {.input = saved.input,
          .compared = saved.compared || !saved.is_inspected,
          .answer_is_optional = saved.is_inspected || !saved.compared,
          .is_inspected = saved.is_inspected,
          .self_checks = saved.self_checks};
}

// Makes a folder under `out` atomically, and never overwrites one. If an identical failure is there
// already, its folder is reused. Returns the failure with its paths and its replay command, which
// is also what `page_of` gets. An empty `page_of` means no page. The suffix ends the folder's name.
Failure save_failure(const fs::path& out, const Failure& failure, const Problem& problem,
                     const ProgramSetup& program,
                     const std::function<std::string(const Failure&)>& page_of,
                     std::string_view suffix = "");

// A failure as it was found, saved without a page in a folder whose name ends with "-unshrunk". If
// that cannot be written, nothing is said: saving the shrunk failure meets the same error.
class UnshrunkFolder {
 public:
  UnshrunkFolder(const fs::path& out, const Failure& failure, const Problem& problem,
                 const ProgramSetup& program);
  UnshrunkFolder(const UnshrunkFolder&) = delete;
  UnshrunkFolder& operator=(const UnshrunkFolder&) = delete;
  // Removes it. It is renamed first, so that another refute never reads a half-deleted folder.
  ~UnshrunkFolder();

  // For when the shrunk failure could not be saved.
  void keep() { folder_.clear(); }

 private:
  fs::path folder_;
};

// Throws UsageError if the folder is not a saved failure that this refute can read.
SavedFailure load_failure(const fs::path& folder);

// The folders under `out` for one problem or for any, the newest first.
std::vector<fs::path> saved_folders(const fs::path& out,
                                    std::optional<std::string_view> problem_id = {});

// Saves an input that has no failure's folder as `out`/NAME-HASH.in, and gives that path. If it
// cannot, it tells the user, and the path is empty.
std::string save_input(const fs::path& out, std::string_view name, std::string_view input);

}  // namespace refute
