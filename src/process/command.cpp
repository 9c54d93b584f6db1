#include "process/command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/files.h"
#include "base/notice.h"
#include "base/text.h"

namespace refute {
namespace {

struct LibraryPath {
  std::string_view name;
  std::string_view languages;
};

constexpr std::array<LibraryPath, 10> known_library_paths{{
    {"CPATH", "c cpp"},
    {"C_INCLUDE_PATH", "c"},
    {"CPLUS_INCLUDE_PATH", "cpp"},
    {"LIBRARY_PATH", "c cpp"},
    {"LD_LIBRARY_PATH", "java python pypy rust javascript csharp"},
    {"PYTHONPATH", "python pypy"},
    {"PYTHONHOME", "python pypy"},
    {"PYTHONUSERBASE", "python pypy"},
    {"NODE_PATH", "javascript"},
    {"MONO_PATH", "csharp"},
}};

// Beginnings of NAME=VALUE.
constexpr std::array withheld{
    // The C library, the compilers and the sanitizers.
    "LD_", "MALLOC_", "GLIBC_TUNABLES=", "GLIBCXX_", "OMP_", "POSIXLY_CORRECT=", "LANGUAGE=", "TZ=",
    "DEPENDENCIES_OUTPUT=", "ASAN_OPTIONS=", "LSAN_OPTIONS=", "UBSAN_OPTIONS=", "GCOV_",
    // The other runtimes.
    "PYTHON", "PYPY", "JAVA_TOOL_OPTIONS=", "_JAVA_", "JDK_JAVA", "CLASSPATH=", "NODE_", "RUST_",
    "MONO_ENV_OPTIONS=", "MONO_GC_", "MONO_DEBUG=", "GOGC=", "GOMAXPROCS=", "GOMEMLIMIT=",
    "GODEBUG=", "GOTRACEBACK=", "GOFLAGS=", "GOOS=", "GOARCH=",
    // Colour would hide what an error message says.
    "FORCE_COLOR=", "CLICOLOR_FORCE=",
    // refute sets this itself, for its hosts.
    "REFUTE_HOST="};

// Programs run in a scratch folder, where a relative path would mean something else.
std::string from_current_folder(std::string_view path_list) {
  Words paths;
  for (const std::string_view path : split_at(path_list, ':')) {
    paths.push_back(path.starts_with('/') ? fs::path(path) : fs::current_path() / path);
  }
  return fmt::to_string(fmt::join(paths, ":"));
}

}  // namespace

void NamedFiles::require_plain_names() const {
  constexpr std::size_t max_bytes = 200;
  for (const std::string& name : {input, output}) {
    if (contains(name, "/") || name == "." || name == ".." || name.size() > max_bytes ||
        printable(name) != name) {
      throw UsageError(fmt::format(
          "'{}' cannot be the problem's input or output file; give a name with no folder, such as "
          "input.txt",
          excerpt(name, max_bytes)));
    }
  }
  if (!input.empty() && input == output) {
    throw UsageError("the problem's input and output files need different names");
  }
}

void NamedFiles::supply_input(const fs::path& folder, std::string_view text) const {
  if (!input.empty()) {
    write_file(folder / input, text);
  }
}

Words full_environment(const Words& overrides) {
  Words settings = overrides;
  const auto add_unless_overridden = [&](std::string_view setting) {
    const std::string_view name = setting.substr(0, setting.find('=') + 1);
    if (std::ranges::none_of(overrides, [&](const auto& own) { return own.starts_with(name); })) {
      settings.emplace_back(setting);
    }
  };
  std::ranges::for_each(library_paths(""), add_unless_overridden);
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view setting = *inherited;
    const std::string_view name = setting.substr(0, setting.find('='));
    if (std::ranges::count(known_library_paths, name, &LibraryPath::name) == 0 &&
        std::ranges::none_of(withheld, [&](auto start) { return setting.starts_with(start); })) {
      add_unless_overridden(setting);
    }
  }
  return settings;
}

Words library_paths(std::string_view language) {
  Words settings;
  for (const auto& [name, languages] : known_library_paths) {
    const char* const value = std::getenv(name.data());
    if (value != nullptr && *value != '\0' &&
        (language.empty() || std::ranges::count(split_tokens(languages), language) > 0)) {
      settings.push_back(fmt::format("{}={}", name, from_current_folder(value)));
    }
  }
  return settings;
}

void mention_library_paths(std::string_view language) {
  for (const std::string& setting : library_paths(language)) {
    const std::string name = setting.substr(0, setting.find('='));
    // That one only tells the linker where the libraries are that the flags ask for.
    if (name != "LIBRARY_PATH") {
      notice_once(
          fmt::format("programs inherit {} from your shell; it is not set on a judge", name));
    }
  }
}

}  // namespace refute
