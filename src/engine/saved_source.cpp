#include "engine/saved_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/notice.h"
#include "engine/saved.h"

namespace refute {

SavedSource::SavedSource(const fs::path& out, const Problem& problem)
    : inputs_(problem.inputs), oracle_(problem.oracle), unread_(saved_folders(out, problem.id)) {
  unread_.resize(std::min(unread_.size(), max_folders));
  std::ranges::reverse(unread_);
}

std::optional<TestCase> SavedSource::case_at(std::uint64_t index) {
  while (index >= loaded_.size() && !unread_.empty()) {
    load(unread_.back());
    unread_.pop_back();
  }
  return index < loaded_.size() ? std::optional(std::move(loaded_[index].test)) : std::nullopt;
}

std::optional<std::string> SavedSource::seed_at(std::uint64_t index, std::string_view /*input*/) {
  return loaded_.at(index).seed;
}

void SavedSource::load(const fs::path& folder) {
  try {
    const SavedFailure saved = load_failure(folder);
    if (saved.unchecked_original) {
      return;
    }
    // A generator can change through a file that it imports, which the problem's id does not cover.
    if (!inputs_.can_validate() && saved.seed && !inputs_.generator->is_current(*saved.seed)) {
      ++rejected_;
      notice(
          fmt::format("skipping {}: the generator no longer prints that input", folder.string()));
      return;
    }
    // The original comes first, since a seed stands for it.
    std::vector<Loaded> candidates{{for_todays_oracle(saved.original, oracle_), saved.seed}};
    if (saved.validated) {
      candidates.push_back({for_todays_oracle(saved.shrunk, oracle_)});
    }
    for (Loaded& candidate : candidates) {
      if (!seen_.insert(hash_text(candidate.test.input)).second) {
        continue;
      }
      if (const auto flaw = inputs_.validator->flaw_in(candidate.test.input, RunMode::fresh)) {
        ++rejected_;
        notice(fmt::format("skipping an input in {}: {}", folder.string(), *flaw));
      } else {
        loaded_.push_back(std::move(candidate));
      }
    }
  } catch (const UsageError& error) {
    notice(fmt::format("skipping a saved failure: {}", error.what()));
  }
}

}  // namespace refute
