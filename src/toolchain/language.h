#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/words.h"

namespace refute {

// Which fast runners a language has.
enum class Hosting : std::uint8_t { none, native, java, python };

struct Tool {
  std::string_view program;  // Empty if the language needs none.
  std::string_view package;  // Debian's name for it.
};

// Commands are templates. {flags} stands for the judge's flags and then the user's, {source} for
// the source's name, {built} for the folder that holds it and what the compiler makes, {main} for
// Java's main class, {memory} and {stack} for those limits in MB, and {stack_kb} for that in KB.
struct Language {
  std::string_view name;
  std::vector<std::string_view> extensions;  // The source is compiled under the first.
  Tool compiler;
  Words compile;  // Without a compiler, the interpreter runs this to check the syntax.
  Tool interpreter;
  Words run;
  Words idle;  // In place of the last word of `run`, it starts the interpreter and no program.
  // The runtime enforces the memory limit on its heap, and holds on to garbage until then.
  bool limits_own_heap = false;
  Hosting hosting = Hosting::none;
  std::string_view flush_call;  // How a program flushes its output, for a hint.

  bool is_prebuilt() const { return name.empty(); }
  bool is_native() const { return hosting == Hosting::native; }
  bool is_python() const { return hosting == Hosting::python; }
};

// The "language" of a file that is executable as it is.
inline const Language prebuilt;

const std::vector<Language>& languages();

// Null if the extension is no language's.
const Language* language_of(const fs::path& path);

// The name of a language that contests allow and refute does not run. Empty for any other file.
std::string_view unsupported_language_of(const fs::path& path);

}  // namespace refute
