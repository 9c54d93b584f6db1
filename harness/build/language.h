#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/limits.h"
#include "harness/system/keeper.h"

namespace refute {

// Which fast runners a language has.
enum class Hosting : std::uint8_t { none, native, java, python };

struct Tool {
  std::string_view program;  // Empty if the language needs none.
  std::string_view package;  // Debian's name for it.
};

// What the judge adds to a problem's limits for a slower language.
struct Bonus {
  int time_factor = 1;
  int extra_seconds = 0;
  int memory_factor = 1;
  int extra_mb = 0;

  Limits applied_to(Limits limits) const;
};

// Commands are templates. {flags} stands for the user's further flags, {source} for the source's
// name, {built} for the folder of what the compiler made, {main} for Java's main class, and
// {memory} and {stack} for those limits in MB.
struct Language {
  std::string_view name;
  std::vector<std::string_view> extensions;  // The source is compiled under the first.
  Tool compiler;
  Words compile;  // Without a compiler, the interpreter runs this to check the syntax.
  Tool interpreter;
  Words run;
  Bonus bonus;
  // The runtime enforces the memory limit on its heap, and holds on to garbage until then.
  bool limits_own_heap = false;
  Hosting hosting = Hosting::none;
};

const std::vector<Language>& languages();

// Null if the extension is no language's.
const Language* language_of(const fs::path& path);

}  // namespace refute
