#pragma once

// The files that a contestant keeps beside a solution.

#include <cstdint>
#include <vector>

#include "problems/setup.h"

namespace refute {

struct FileRole {
  std::string ProblemSetup::*field;
  std::string_view flag;
  std::string_view words;
  std::vector<std::string_view> stems;  // The first is the usual one.

  bool judges() const {
    return field == &ProblemSetup::checker || field == &ProblemSetup::interactor;
  }
};

const std::vector<FileRole>& file_roles();

// The role that a source's name gives it, as for brute.py, or for a_brute.py beside a.cpp. Null if
// there is none.
const FileRole* role_of(const fs::path& source, const fs::path& program);

enum class Wanted : std::uint8_t { everything, samples };

// Fills in what the setup leaves open from the files in the folder, and tells the user what it
// took. Throws UsageError if two files have the same role.
void take_files_in(const fs::path& folder, const fs::path& program, Wanted wanted,
                   ProblemSetup& setup);

// The same for a problem whose statement is named: only its reference, checker and the like.
void take_programs_beside(const fs::path& program, ProblemSetup& setup);

// The sources in the folder for that role, other than the program. Those that are named after the
// program hide the rest.
std::vector<fs::path> sources_for(const FileRole& role, const fs::path& folder,
                                  const fs::path& program);

// Gives samples with no generator the format that is saved with them, or else drafts and saves one.
void find_format_of_samples(const fs::path& program, ProblemSetup& setup);

}  // namespace refute
