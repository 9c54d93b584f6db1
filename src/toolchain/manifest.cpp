#include "toolchain/manifest.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/text.h"

namespace refute {
namespace {

// The state, and then the inputs' paths, each ended by a NUL.
constexpr const char* manifest_name = ".manifest";

// A precompiled header is too large to read on every use, and the compiler checks it itself.
bool is_hashed(const fs::path& file) {
  constexpr std::uintmax_t max_bytes = 16 << 20;
  return file.extension() != ".gch" && fs::file_size(file) <= max_bytes;
}

// By contents, since the folder is copied into the cache.
std::string own_state(const fs::path& folder) {
  std::string state;
  for (const fs::path& path : list_folder(folder)) {
    state += path.filename();
    if (fs::is_directory(path)) {
      state += own_state(path);
    } else if (fs::is_regular_file(path)) {
      const std::uintmax_t size = fs::file_size(path);
      state += fmt::format(" {} {} {}\n", size, static_cast<int>(fs::status(path).permissions()),
                           is_hashed(path) ? std::hash<std::string>()(read_file(path)) : 0);
    }
  }
  return state;
}

std::string state_of(const fs::path& folder, const std::vector<fs::path>& inputs) {
  std::string state = own_state(folder);
  for (const fs::path& input : inputs) {
    state += file_stamp(input) + "\n";
  }
  return fingerprint(state);
}

bool has_changed_since(const fs::path& path, std::chrono::system_clock::time_point start) {
  using namespace std::chrono;
  struct stat status {};
  stat(path.c_str(), &status);
  const auto changed =
      sys_seconds(seconds(status.st_ctim.tv_sec)) + nanoseconds(status.st_ctim.tv_nsec);
  return changed > start && changed <= system_clock::now();
}

}  // namespace

void write_manifest(const fs::path& folder, std::vector<fs::path> inputs,
                    std::chrono::system_clock::time_point started) {
  std::erase_if(inputs, [&](const fs::path& input) {
    return input.string().starts_with(folder.string()) || !fs::is_regular_file(input);
  });
  std::string text = state_of(folder, inputs);
  if (std::ranges::any_of(inputs,
                          [&](const auto& path) { return has_changed_since(path, started); })) {
    text = "outdated";
  }
  text += '\0';
  for (const fs::path& input : inputs) {
    text += input.string() + '\0';
  }
  write_file(folder / manifest_name, text);
}

ManifestCheck check_manifest(const fs::path& folder) {
  const fs::path path = folder / manifest_name;
  const std::string text = fs::is_regular_file(path) ? read_file(path) : "";
  std::vector<std::string_view> parts = split_at(text, '\0');
  if (parts.size() < 2) {
    return {.state = "damaged"};
  }
  const std::string state = state_of(folder, {parts.begin() + 1, parts.end() - 1});
  return {state == parts.front(), state};
}

}  // namespace refute
