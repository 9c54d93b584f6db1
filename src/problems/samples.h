#pragma once

// A folder of samples, and the format that is drafted from them.

#include <string>
#include <vector>

#include "problems/problem_files.h"

namespace refute {

inline constexpr const char* format_file_name = "input.format";

// For a folder that holds several problems: a.format for a.cpp.
fs::path own_format(const fs::path& program);

// Numbers in names count as numbers, so that sample_2 comes before sample_10.
std::vector<fs::path> files_in(const fs::path& folder);

// The inputs in a folder and in its test/, each with its answer if that is there.
std::vector<FixedCase> fixed_cases_in(const fs::path& folder);

struct FoundSamples {
  std::vector<FixedCase> own;  // The program's, or all if none is given.
  std::size_t all_count = 0;
  std::size_t answered_count = 0;  // Of its own, without scratch files such as input.txt.
};

// The tests in a folder and in the usual ones within it, however the common tools name them.
FoundSamples find_samples(const fs::path& folder, const fs::path& program);
// Only the program's own. Throws UsageError if there is none.
std::vector<FixedCase> samples_in(const fs::path& folder, const fs::path& program = {});

// For a file, the sample with the answer that lies beside it.
FixedCase sample_at(const fs::path& file);

// Throws UsageError if no layout fits all the samples.
std::string draft_from(const std::vector<FixedCase>& samples);

// Shows a format that refute has written from that origin, and saves it for the user to edit.
void show_and_save(const std::string& format, std::string_view origin, const fs::path& path);

// Drafts one, and does the same.
std::string draft_and_save(const std::vector<FixedCase>& samples, const fs::path& path);

}  // namespace refute
