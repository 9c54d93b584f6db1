#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "harness/system/keeper.h"

namespace refute {

// A folder of build results. No refute removes it while a copy of this object lives.
struct CacheEntry {
  fs::path folder;
  std::shared_ptr<void> hold;
};

// The entry for a key, in $XDG_CACHE_HOME/refute. If there is none, `build` makes its files in a
// scratch folder, and the entry appears whole or not at all. Where the cache cannot be written,
// the scratch folder serves instead.
//
// The least recently used entries go when the cache is over REFUTE_CACHE_MB, by default 2048.
CacheEntry cached(std::string_view key, const std::function<void(Keeper&)>& build);

}  // namespace refute
