#pragma once

// The ways in which problems are kept on disk. Each reader fills in the same description, and
// throws UsageError for a file that it cannot make sense of.

#include "problems/problem_files.h"

namespace refute {

inline constexpr const char* metadata_file_name = "metadata.yaml";
inline constexpr const char* kattis_file_name = "problem.yaml";
inline constexpr const char* library_checker_file_name = "info.toml";

// Whether it has one of those three files.
bool describes_problem(const fs::path& folder);

// With the reader that its files call for.
ProblemFiles read_directory(const fs::path& folder);

// Also for a folder of samples, and for those that `init` and `listen` write.
ProblemFiles read_testcase_ac(const fs::path& folder);
ProblemFiles read_kattis_package(const fs::path& folder);
ProblemFiles read_library_checker(const fs::path& folder);
// The limit and the tolerance that atcoder-tools notes beside its samples, if it has.
ProblemFiles read_atcoder_tools(const fs::path& folder);
ProblemFiles read_cph_file(const fs::path& file);
ProblemFiles read_statement_file(const fs::path& file);

}  // namespace refute
