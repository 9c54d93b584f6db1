#pragma once

#include <vector>

#include "engine/observer.h"
#include "engine/search.h"

namespace refute {

// A test set that keeps the verdict of every case, and ends early after three time-outs.
class JudgedSource : public CaseSource {
 public:
  // Fresh processes throughout, since the time and the memory of each case are shown.
  static constexpr SearchPlan plan{.mode = RunMode::fresh, .runs_every_case = true};

  JudgedSource(TestSet set, Observer& observer) : set_(std::move(set)), observer_(observer) {}

  std::optional<TestCase> case_at(std::uint64_t index) override;
  std::optional<std::string> seed_at(std::uint64_t index, std::string_view input) override;
  std::string sample_at(std::uint64_t index) override { return set_.cases->sample_at(index); }
  void on_result(std::uint64_t index, const Run& run) override;
  bool is_sequential() const override { return true; }

  std::optional<int> version() const { return set_.version; }
  void add_verdicts_to(Summary& summary) const;

 private:
  TestSet set_;
  Observer& observer_;
  std::vector<JudgedCase> tests_;
};

}  // namespace refute
