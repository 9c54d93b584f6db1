#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "base/files.h"
#include "problems/problem.h"

namespace refute {

// The inputs of a problem's saved failures, the newest first.
class SavedSource : public CaseSource {
 public:
  static constexpr std::size_t max_folders = 100;

  SavedSource(const fs::path& out, const Problem& problem);

  std::optional<TestCase> case_at(std::uint64_t index) override;
  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override;
  // So that a folder is only read when its turn comes.
  bool is_sequential() const override { return true; }

  std::uint64_t rejected() const { return rejected_; }

 private:
  struct Loaded {
    TestCase test;
    std::optional<std::string> seed;
  };

  void load(const fs::path& folder);

  const Inputs& inputs_;
  const Oracle& oracle_;
  std::vector<fs::path> unread_;  // The newest last.
  std::vector<Loaded> loaded_;
  std::unordered_set<std::uint64_t> seen_;
  std::uint64_t rejected_ = 0;
};

}  // namespace refute
