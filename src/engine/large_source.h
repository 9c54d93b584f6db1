#pragma once

#include "input/case_source.h"
#include "problems/problem.h"

namespace refute {

// The case for an input that may be far beyond a brute force. It is inspected, and compared only if
// the reference answers it within a second or two.
TestCase large_case(const Problem& problem, const SeededInput& input);

// A problem's largest inputs, as such cases. Once the reference has failed on one, it is spared the
// others of that size.
class LargeSource : public CaseSource {
 public:
  LargeSource(const Problem& problem, std::unique_ptr<CaseSource> largest)
      : problem_(problem), largest_(std::move(largest)) {}

  std::optional<TestCase> case_at(std::uint64_t index) override;
  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override {
    return largest_->seed_at(index, input);
  }
  std::string style_at(std::uint64_t index) override { return largest_->style_at(index); }
  bool is_sequential() const override { return true; }

  // For a reference whose answers have turned out to be worthless at this size.
  void stop_comparing() { unanswered_ = max_unanswered; }

 private:
  // A brute force is often slow on some styles only.
  static constexpr int max_unanswered = 2;

  const Problem& problem_;
  std::unique_ptr<CaseSource> largest_;
  int unanswered_ = 0;
};

}  // namespace refute
