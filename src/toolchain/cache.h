#pragma once

#include <functional>
#include <memory>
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

// Whether something was built for that key, though it may be outdated now.
bool is_cached(std::string_view key);

}  // namespace refute
