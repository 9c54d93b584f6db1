#include "base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <random>

#include "base/descriptor.h"
#include "base/errors.h"
#include "base/random.h"
#include "base/text.h"

namespace refute {

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const bool is_standard_input = path == "-";
  const auto refuse = [&](std::string_view cause) {
    return UsageError(fmt::format("cannot read {}: {}",
                                  is_standard_input ? "standard input" : path.string(), cause));
  };
  const Descriptor file(is_standard_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) {
    throw refuse(std::strerror(errno));
  }
  std::error_code not_a_plain_file;
  const std::uintmax_t known_size = fs::file_size(path, not_a_plain_file);
  bool too_large = !not_a_plain_file && known_size > max_bytes;
  std::string bytes;
  bytes.reserve(not_a_plain_file || too_large ? 0 : known_size);
  std::array<char, 1 << 16> block;
  while (!too_large) {
    const ssize_t size = read(file.get(), block.data(), block.size());
    if (size < 0) {
      throw refuse(std::strerror(errno));
    }
    if (size == 0) {
      return bytes;
    }
    bytes.append(block.data(), size);
    too_large = bytes.size() > max_bytes;
  }
  throw refuse(fmt::format("it is larger than the limit of {} MB", max_bytes >> 20));
}

void write_file(const fs::path& path, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file.is_open() || !write_all(file.get(), bytes)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
  // Renaming would replace a device, a pipe or a link instead of writing to it.
  if (const auto status = fs::symlink_status(path);
      fs::exists(status) && !fs::is_regular_file(status)) {
    write_file(path, bytes);
    return;
  }
  const fs::path draft = draft_path(path);
  try {
    write_file(draft, bytes);
    fs::rename(draft, path);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
}

void write_named_file(const fs::path& path, std::string_view bytes, std::string_view signature) {
  constexpr std::size_t start_bytes = 512;
  try {
    if (fs::is_regular_file(path) && !fs::is_empty(path)) {
      std::string start(start_bytes, '\0');
      std::ifstream(path).read(start.data(), std::ssize(start));
      if (!contains(start, signature)) {
        throw UsageError(fmt::format(
            "{} exists and is another kind of file, so it is not replaced; name a new file",
            path.string()));
      }
    }
    write_file_atomically(path, bytes);
  } catch (const std::system_error& error) {
    throw UsageError(error.what());
  }
}

fs::path draft_path(const fs::path& path) {
  std::random_device entropy;
  return path.parent_path() / fmt::format(".draft-{:08x}{:08x}", entropy(), entropy());
}

bool is_name_taken(const fs::path& path) {
  return fs::exists(fs::symlink_status(path));
}

std::string name_of_input(const std::string& file) {
  return file == "-" ? "standard input" : file;
}

fs::path unused_name(const fs::path& path) {
  fs::path name = path;
  for (int number = 2; is_name_taken(name); ++number) {
    name = path.string() + std::to_string(number);
  }
  return name;
}

fs::path clean_path(const fs::path& path) {
  // The last part keeps its name even if it is a link, since that name tells the language.
  const fs::path whole = fs::absolute(path);
  const fs::path clean = fs::is_directory(whole)
                             ? fs::canonical(whole)
                             : fs::weakly_canonical(whole.parent_path()) / whole.filename();
  return clean.has_filename() ? clean : clean.parent_path();
}

std::string shown_path(const fs::path& path) {
  const fs::path relative = clean_path(path).lexically_relative(fs::current_path());
  return relative.empty() || *relative.begin() == ".." ? clean_path(path) : relative;
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (!entry.path().filename().string().starts_with('.')) {
      paths.push_back(entry.path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::optional<fs::path> find_executable(std::string_view name) {
  const auto if_executable = [](const fs::path& path) -> std::optional<fs::path> {
    if (access(path.c_str(), X_OK) == 0 && !fs::is_directory(path)) {
      return fs::absolute(path);
    }
    return std::nullopt;
  };
  if (name.find('/') != std::string_view::npos) {
    return if_executable(name);
  }
  const char* const variable = std::getenv("PATH");
  for (const auto folder : split_at(variable != nullptr ? variable : "/usr/bin:/bin", ':')) {
    if (auto found = if_executable(fs::path(folder) / name)) {
      return found;
    }
  }
  return std::nullopt;
}

fs::path helper_path(std::string_view name) {
  static const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  return prefix / "libexec/refute" / name;
}

std::string file_stamp(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    return "";
  }
  // Unlike the time of modification, the time of the last change cannot be set back.
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

std::string fingerprint(std::string_view bytes) {
  return fmt::format("{:016x}{:016x}", hash_text(bytes),
                     hash_text(bytes, scramble(bytes.size() + 1)));
}

}  // namespace refute
