#include "problems/layouts/layouts.h"

#include "base/errors.h"

namespace refute {

bool describes_problem(const fs::path& folder) {
  return fs::exists(folder / metadata_file_name) || fs::exists(folder / kattis_file_name) ||
         fs::exists(folder / library_checker_file_name);
}

ProblemFiles read_directory(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw UsageError(folder.string() + " is not a directory");
  }
  if (fs::exists(folder / kattis_file_name) && fs::is_directory(folder / "data")) {
    return read_kattis_package(folder);
  }
  if (fs::exists(folder / library_checker_file_name) && fs::is_directory(folder / "gen")) {
    return read_library_checker(folder);
  }
  return read_testcase_ac(folder);
}

}  // namespace refute
