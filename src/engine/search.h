#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <string_view>
#include <unordered_set>

#include "base/stopwatch.h"
#include "engine/failure.h"
#include "engine/summary.h"
#include "engine/tester.h"

namespace refute {

// Takes every `count`th case, starting with the `number`th. The first shard is number 1.
struct Shard {
  std::uint64_t number = 1;
  std::uint64_t count = 1;
};

// Which of a source's cases are run, how, and when to stop.
struct SearchPlan {
  // Indices into the source, before sharding. The end is not included.
  std::uint64_t first_index = 0;
  std::uint64_t end_index = std::numeric_limits<std::int64_t>::max();
  double seconds = std::numeric_limits<double>::infinity();
  int jobs = 1;
  Shard shard;
  RunMode mode = RunMode::fast;
  bool inspects = false;                       // Every case.
  SelfChecks self_checks = SelfChecks::none;   // At least these.
  std::optional<std::uint64_t> campaign_seed;  // Of a random source, for the summary.
};

// A part of a search, after which another search may have the machine.
struct Turn {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t end_index = std::numeric_limits<std::int64_t>::max();
};

// Runs a source's cases on several threads, and confirms those that fail. Failures come in the
// source's order, so the number of threads makes no difference to what is found.
class Search {
 public:
  using Progress = std::function<void(std::uint64_t cases, double seconds)>;

  Search(CaseSource& source, const Tester& tester, const SearchPlan& plan);

  // From now on, next_failure() also stops at the end of this turn.
  void start_turn(const Turn& turn);
  void stop_inspecting() {
    plan_.inspects = false;
    plan_.self_checks = std::min(plan_.self_checks, SelfChecks::without_builds);
  }
  bool has_ended() const { return has_ended_; }

  // Goes on from the previous failure. Nothing at the end of the plan or the source, or on Ctrl-C.
  std::optional<Failure> next_failure(const Progress& progress = {});

  const Tester& tester() const { return tester_; }
  const SearchPlan& plan() const { return plan_; }
  // Of the cases that passed: one of each kind for a line.
  const std::vector<Warning>& warnings() const { return warnings_; }
  const OutputVariety& outputs() const { return outputs_; }
  bool has_listed_every_input() const;
  std::uint64_t cases() const { return next_position_ - first_position_; }
  std::uint64_t uncompared_cases() const { return std::min(uncompared_cases_.load(), cases()); }
  // Nothing if there are many.
  std::optional<std::uint64_t> distinct_inputs() const;
  // Spent on running cases.
  double seconds() const { return seconds_; }
  // Of the plan's time, which passes in other turns too, but not while a build is waited for
  // or a failure is confirmed.
  double elapsed_seconds() const;
  // Starts at the first of this shard's cases that has no verdict yet.
  SearchPlan rest_of_plan() const;

 private:
  // A case that failed during a sweep, and is not confirmed yet.
  struct Suspect {
    TestCase test;
    Run run;
  };
  class Sweep;

  std::optional<Suspect> next_suspect(const Progress& progress);
  void count_input(std::string_view input);
  void on_result(std::uint64_t position, const Run& run);
  // A position counts this shard's cases only.
  std::uint64_t index_at(std::uint64_t position) const;
  std::uint64_t first_position_from(std::uint64_t index) const;

  CaseSource& source_;
  const Tester& tester_;
  SearchPlan plan_;
  Stopwatch clock_;
  double uncounted_seconds_ = -tester_.waited_seconds();  // Besides the waits since the start.
  std::uint64_t first_position_;
  std::uint64_t next_position_;
  double seconds_ = 0;
  std::optional<double> first_run_seconds_;  // In place of the time limit.
  double turn_ends_at_seconds_ = std::numeric_limits<double>::infinity();
  std::uint64_t turn_end_index_ = Turn{}.end_index;
  bool has_ended_;
  std::atomic<bool> outputs_vary_ = false;  // Spares most cases the lock.
  std::mutex results_mutex_;
  OutputVariety outputs_;
  std::vector<Warning> warnings_;
  std::atomic<std::uint64_t> uncompared_cases_ = 0;
  alignas(64) std::atomic<bool> has_many_inputs_ = false;
  std::unordered_set<std::size_t> input_hashes_;
};

// Fewer if the source ends first.
std::vector<SharedText> first_inputs(CaseSource& source, std::size_t count);

// For a run that has been confirmed. Nothing if it has passed after all.
std::optional<Failure> failure_at(CaseSource& source, std::uint64_t index, const TestCase& test,
                                  const Run& run, const Problem& problem);

}  // namespace refute
