#pragma once

// What a program that refute starts is given: its arguments, its environment and its files.

#include <string>
#include <string_view>

#include "base/files.h"
#include "base/words.h"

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

// Never seen by a shell. The first word is the path of an executable.
struct Command {
  Words words;
  Words environment;   // NAME=VALUE, on top of the user's.
  fs::path directory;  // Where it runs; by default in the scratch folder.
  // Standard output is then a pipe, which opening /dev/stdout does not empty as it does a file.
  bool pipes_output = false;
  NamedFiles files;
};

// The given settings, and then the user's, as NAME=VALUE. A judge has none of the variables that
// change how a runtime behaves, such as PYTHONUNBUFFERED, so those of the user's are left out.
Words full_environment(const Words& overrides);

// The user's settings that say where this language's libraries are, with the paths made absolute.
// Those of all languages if it is empty.
Words library_paths(std::string_view language);

// Tells the user of them, once each.
void mention_library_paths(std::string_view language);

}  // namespace refute
