#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "process/keeper.h"

namespace refute {

// A folder of build results. No refute removes it while a copy of this object lives.
struct CacheEntry {
  fs::path folder;
  std::shared_ptr<void> hold;

  // False once one of its own files, or of those that it was built from, has changed.
  bool is_current() const;
};

// Makes an entry's files in the keeper's folder, and says which other files it read.
using Builder = std::function<std::vector<fs::path>(Keeper&)>;

// The current entry for a key, in $XDG_CACHE_HOME/refute. If there is none, it is built in a
// scratch folder, and appears whole or not at all. Where the cache cannot be written, the scratch
// folder serves instead.
//
// The least recently used entries go when the cache is over REFUTE_CACHE_MB, by default 2048.
CacheEntry cached(std::string_view key, const Builder& build);

// The same for an entry that holds just these files.
CacheEntry cached_files(std::string_view key, const std::vector<NamedText>& files);

// For an entry that only makes later builds faster, and that nobody should wait for. If there is no
// current one, it gives nothing, and postpones the build. An entry that this process keeps asking
// for is built after all. The builder has to own all that it uses.
std::optional<CacheEntry> cached_or_postponed(const std::string& key, const Builder& build);

// Stops at Ctrl-C, and a later call does the rest.
void run_postponed_builds();
// The same in a process of low priority, which outlives this one. No other thread may be running.
void detach_postponed_builds();

}  // namespace refute
