#include "toolchain/cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/text.h"

namespace refute {
namespace {

// A build's record of its own files and of its inputs: a fingerprint of them all, and then the
// inputs' paths, each ended by a NUL.
constexpr const char* manifest_name = ".manifest";

// A precompiled header is too large to read on every use, and the compiler checks it itself.
bool is_hashed(const fs::path& file) {
  constexpr std::uintmax_t max_bytes = 16 << 20;
  return file.extension() != ".gch" && file.extension() != ".pch" &&
         fs::file_size(file) <= max_bytes;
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

// If an input has changed since `started`, the manifest never matches: the compiler may have read
// either version.
void write_manifest(const fs::path& folder, std::vector<fs::path> inputs,
                    std::chrono::system_clock::time_point started) {
  std::erase_if(inputs, [&](const fs::path& input) {
    return input.string().starts_with(folder.string()) || !fs::is_regular_file(input);
  });
  const auto has_changed = [&](const fs::path& input) { return has_changed_since(input, started); };
  std::string text =
      std::ranges::any_of(inputs, has_changed) ? "outdated" : state_of(folder, inputs);
  text += '\0';
  for (const fs::path& input : inputs) {
    text += input.string() + '\0';
  }
  write_file(folder / manifest_name, text);
}

// Nothing if the manifest still holds; else the fingerprint of its files as they are now.
std::optional<std::string> changed_state(const fs::path& folder) {
  const fs::path path = folder / manifest_name;
  const std::string text = fs::is_regular_file(path) ? read_file(path) : "";
  std::vector<std::string_view> parts = split_at(text, '\0');
  if (parts.size() < 2) {
    return "damaged";
  }
  const std::string state = state_of(folder, {parts.begin() + 1, parts.end() - 1});
  return state == parts.front() ? std::nullopt : std::optional(state);
}

using namespace std::chrono_literals;

fs::path cache_root() {
  const char* const chosen = std::getenv("XDG_CACHE_HOME");
  if (chosen != nullptr && chosen[0] == '/') {
    return fs::path(chosen) / "refute";
  }
  const char* const home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : "/nonexistent") / ".cache/refute";
}

std::uintmax_t cache_limit_bytes() {
  const char* const chosen = std::getenv("REFUTE_CACHE_MB");
  return std::uintmax_t{parse_number<unsigned>(chosen != nullptr ? chosen : "").value_or(2048)}
         << 20;
}

Descriptor open_folder(const fs::path& folder) {
  return Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

// Users of an entry share a lock on its folder; removing one takes that lock alone.
std::optional<CacheEntry> hold_entry(const fs::path& folder) {
  auto lock = std::make_shared<Descriptor>(open_folder(folder));
  if (!lock->is_open()) {
    return std::nullopt;
  }
  flock(lock->get(), LOCK_SH);
  struct stat held {};
  struct stat named {};
  if (fstat(lock->get(), &held) != 0 || stat(folder.c_str(), &named) != 0 ||
      held.st_ino != named.st_ino) {
    return std::nullopt;  // Removed while we waited.
  }
  futimens(lock->get(), nullptr);
  return CacheEntry{folder, lock};
}

std::uintmax_t bytes_in(const fs::path& folder) {
  std::uintmax_t total = 0;
  std::error_code gone;
  for (fs::recursive_directory_iterator file(folder, gone), end; !gone && file != end;
       file.increment(gone)) {
    std::error_code not_a_file;
    const std::uintmax_t size = file->file_size(not_a_file);
    total += not_a_file ? 0 : size;
  }
  return total;
}

void evict(const fs::path& root) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(root)) {
    const fs::file_time_type used = entry.last_write_time(ignored);
    if (!entry.path().filename().string().starts_with('.')) {
      entries.emplace_back(used, entry.path());
    } else if (used < fs::file_time_type::clock::now() - 1h) {
      fs::remove_all(entry.path(), ignored);  // A draft or a lock of a refute that was killed.
    }
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t total = 0;
  for (const auto& [used, folder] : entries) {
    total += bytes_in(folder);
    const Descriptor lock = total > cache_limit_bytes() ? open_folder(folder) : Descriptor();
    if (lock.is_open() && flock(lock.get(), LOCK_EX | LOCK_NB) == 0) {
      const fs::path doomed = draft_path(folder);
      fs::rename(folder, doomed, ignored);
      fs::remove_all(doomed, ignored);
    }
  }
}

// Only saves two refutes from building the same thing; an entry is safe without it.
class BuildLock {
 public:
  explicit BuildLock(fs::path path)
      : path_(std::move(path)), file_(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
    while (file_.is_open() && flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw_if_interrupted();
      std::this_thread::sleep_for(10ms);
    }
  }
  ~BuildLock() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

 private:
  fs::path path_;
  Descriptor file_;
};

std::optional<CacheEntry> publish(const fs::path& built, const fs::path& folder) {
  const fs::path draft = draft_path(folder);
  std::error_code error;
  fs::copy(built, draft, fs::copy_options::recursive, error);
  if (!error) {
    fs::rename(draft, folder, error);
  }
  std::error_code ignored;
  fs::remove_all(draft, ignored);
  // If the rename lost a race, the winner's entry is as good.
  std::optional<CacheEntry> entry = hold_entry(folder);
  if (entry) {
    evict(folder.parent_path());
  } else if (error) {
    notice_once(fmt::format("cannot write {} ({}), so builds are not cached",
                            folder.parent_path().string(), error.message()));
  }
  return entry;
}

// The current entry of that name or of a successor. If there is none, `name` becomes the one that
// it should get.
std::optional<CacheEntry> find_entry(const fs::path& builds, std::string& name) {
  while (std::optional<CacheEntry> entry = hold_entry(builds / name)) {
    const std::optional<std::string> changed = changed_state(entry->folder);
    if (!changed) {
      return entry;
    }
    // Another refute may be running the outdated entry, so its successor gets another name.
    name = fingerprint(name.append(*changed));
  }
  return std::nullopt;
}

struct PostponedBuild {
  std::string key;
  Builder build;
  int requests = 0;
};

std::mutex postponed_mutex;
std::vector<PostponedBuild> postponed_builds;

// Gives how often it has been asked for.
int postpone(const std::string& key, const Builder& build) {
  const std::scoped_lock lock(postponed_mutex);
  auto known = std::ranges::find(postponed_builds, key, &PostponedBuild::key);
  if (known == postponed_builds.end()) {
    known = postponed_builds.insert(known, {key, build});
  }
  return ++known->requests;
}

}  // namespace

bool CacheEntry::is_current() const {
  return !changed_state(folder);
}

CacheEntry cached(std::string_view key, const Builder& build) {
  std::error_code unwritable;
  const fs::path builds = cache_root() / "builds";
  fs::create_directories(builds, unwritable);
  std::string name = fingerprint(key);
  const BuildLock lock(builds / (".lock-" + name));
  if (std::optional<CacheEntry> entry = find_entry(builds, name)) {
    return *entry;
  }
  const auto keeper = std::make_shared<Keeper>();
  const auto started = std::chrono::system_clock::now();
  write_manifest(keeper->folder(), build(*keeper), started);
  return publish(keeper->folder(), builds / name).value_or(CacheEntry{keeper->folder(), keeper});
}

std::optional<CacheEntry> cached_or_postponed(const std::string& key, const Builder& build) {
  // A precompiled header costs about as much as this many builds without it.
  constexpr int requests_that_repay = 3;
  const fs::path builds = cache_root() / "builds";
  std::string name = fingerprint(key);
  std::optional<CacheEntry> entry = find_entry(builds, name);
  if (!entry && access(builds.c_str(), W_OK) == 0 && postpone(key, build) > requests_that_repay) {
    entry = cached(key, build);
  }
  return entry;
}

void run_postponed_builds() {
  const std::scoped_lock lock(postponed_mutex);
  for (; !postponed_builds.empty(); postponed_builds.erase(postponed_builds.begin())) {
    try {
      cached(postponed_builds.front().key, postponed_builds.front().build);
    } catch (const Interrupted&) {
      return;
    } catch (const std::exception&) {
      continue;  // A build that needs it goes without, and says what is wrong.
    }
  }
}

void detach_postponed_builds() {
  if (postponed_builds.empty() || interrupted() || fork() != 0) {
    return;
  }
  // Whoever reads refute's output to its end must not wait for this process.
  const Descriptor null_device = open_null_device();
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    dup2(null_device.get(), stream);
  }
  closefrom(STDERR_FILENO + 1);
  setpgid(0, 0);  // Out of reach of Ctrl-C.
  constexpr int lowest_priority = 19;
  setpriority(PRIO_PROCESS, 0, lowest_priority);
  setenv("TMPDIR", cache_root().c_str(), 1);  // The user's may be gone in a moment.
  run_postponed_builds();
  _exit(0);
}

CacheEntry cached_files(std::string_view key, const std::vector<NamedText>& files) {
  return cached(key, [&](Keeper& keeper) {
    keeper.reset_folder(files);
    return std::vector<fs::path>{};
  });
}

}  // namespace refute
