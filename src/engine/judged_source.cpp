#include "engine/judged_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/notice.h"

namespace refute {

std::optional<TestCase> JudgedSource::case_at(std::uint64_t index) {
  constexpr int max_time_outs = 3;
  std::optional<TestCase> test = set_.cases->case_at(index);
  if (test &&
      std::ranges::count(tests_, Verdict::time_limit, &JudgedCase::verdict) == max_time_outs) {
    notice(fmt::format("stopping after {} time-outs", max_time_outs));
    return std::nullopt;
  }
  return test;
}

std::optional<std::string> JudgedSource::seed_at(std::uint64_t index, std::string_view input) {
  return set_.cases->seed_at(index, input);
}

void JudgedSource::on_result(std::uint64_t index, const Run& run) {
  tests_.push_back(
      {set_.cases->name_at(index), run.verdict, run.seconds, run.memory_kb, run.compared});
  observer_.on_judged(tests_.back());
}

void JudgedSource::add_verdicts_to(Summary& summary) const {
  summary.tests = tests_;
  summary.test_set_version = set_.version;
  summary.uncompared_cases = 0;
  summary.cases -= std::ranges::count_if(tests_, &JudgedCase::was_only_run);
  if (!summary.runner.empty()) {
    summary.runner = "process";
  }
}

}  // namespace refute
