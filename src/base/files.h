#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/shared_text.h"

namespace refute {

namespace fs = std::filesystem;

struct NamedText {
  std::string name;
  SharedText text;
};

inline constexpr std::size_t max_file_bytes = 256 << 20;

// "-" is standard input. Throws UsageError if the file cannot be read or is over the size, which is
// known without reading much more than that.
std::string read_file(const fs::path& path, std::size_t max_bytes = max_file_bytes);

void write_file(const fs::path& path, std::string_view bytes);

// A reader sees the old file or the new one, never a part.
void write_file_atomically(const fs::path& path, std::string_view bytes);

// For a path that the user names after a flag, where a typo may name a source file. An existing
// file is only replaced if `signature` is near its start. Throws UsageError.
void write_named_file(const fs::path& path, std::string_view bytes, std::string_view signature);

// A name beside the path that no other thread or machine picks, hidden from listings.
fs::path draft_path(const fs::path& path);

// True for a broken link too, which a write would follow.
bool is_name_taken(const fs::path& path);

// "standard input" for "-".
std::string name_of_input(const std::string& file);

// The path itself if nothing is there, and else with the first number that makes it so.
fs::path unused_name(const fs::path& path);

// Absolute, without "." or ".." or a final slash.
fs::path clean_path(const fs::path& path);

// As the user would type it: from the current folder if it is inside that, and else whole.
std::string shown_path(const fs::path& path);

// Sorted, without hidden entries. Empty if there is no such folder.
std::vector<fs::path> list_folder(const fs::path& folder);

// A name without a slash is looked up in PATH.
std::optional<fs::path> find_executable(std::string_view name);

// A file that was installed with refute, in ../libexec/refute from the running program.
fs::path helper_path(std::string_view name);

// Changes whenever the file does, without reading it. Empty if there is no such file.
std::string file_stamp(const fs::path& path);

// 32 hexadecimal digits. For telling contents apart, not for security.
std::string fingerprint(std::string_view bytes);

}  // namespace refute
