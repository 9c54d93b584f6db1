#pragma once

#include <memory>

#include "input/case_source.h"

namespace refute {

// For a problem whose limits only its generators know: the source's fixed cases, and then the
// longest of every few that it generates.
class LargestGenerated : public CaseSource {
 public:
  LargestGenerated(std::unique_ptr<CaseSource> source, std::uint64_t fixed_count)
      : source_(std::move(source)), fixed_count_(fixed_count) {}

  std::optional<TestCase> case_at(std::uint64_t index) override {
    constexpr std::uint64_t drawn_for_each = 8;
    if (index < fixed_count_) {
      return source_->case_at(chosen_ = index);
    }
    const std::uint64_t first = fixed_count_ + (index - fixed_count_) * drawn_for_each;
    std::optional<TestCase> longest;
    for (std::uint64_t next = first; next < first + drawn_for_each; ++next) {
      std::optional<TestCase> test = source_->case_at(next);
      if (test && (!longest || test->input.size() > longest->input.size())) {
        longest = std::move(test);
        chosen_ = next;
      }
    }
    return longest;
  }

  // For the latest case.
  std::optional<std::string> seed_at(std::uint64_t /*index*/, std::string_view input) override {
    return source_->seed_at(chosen_, input);
  }

  bool is_sequential() const override { return true; }

 private:
  std::unique_ptr<CaseSource> source_;
  std::uint64_t fixed_count_;
  std::uint64_t chosen_ = 0;
};

}  // namespace refute
