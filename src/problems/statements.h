#pragma once

// A statement as a file of the user's, and the format that is saved from it.

#include <string>
#include <string_view>

#include "problems/problem_files.h"
#include "statement/statement.h"

namespace refute {

// A statement, with the name that messages and the saved format give it.
struct NamedStatement {
  // Throws UsageError, as every function here does, with the name in the message.
  NamedStatement(std::string file_name, std::string_view bytes);

  // Its first line says which statement it was read from.
  std::string format() const;
  std::string heading() const;

  std::string name;
  statement::Statement parts;
};

// "-" is standard input.
std::string statement_bytes(const fs::path& path);

// Standard input as a file that later commands can name: beside the program, if there is one.
fs::path keep_pasted_statement(const fs::path& program);

// The one that the format was read from, or else statement.* or a_statement.* for a.cpp. Empty if
// there is none.
fs::path statement_beside(const fs::path& folder, const fs::path& program, const fs::path& format);

// True for a format that was not read from a statement, and has no guess.
bool is_written_by_user(const fs::path& format);

// Gives the setup the format that was saved from its statement, with the user's changes. If there
// is none, it reads one and, given a program, saves it beside that.
void find_format_of_statement(const fs::path& program, ProblemSetup& setup);

}  // namespace refute
