#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <limits>
#include <map>
#include <mutex>
#include <stop_token>

#include "base/run.h"
#include "toolchain/executable.h"

namespace refute {

// A further build of the program under test, made in the background. Thread-safe.
class SideBuild {
 public:
  SideBuild(BuildRequest request, BuildKind kind);
  SideBuild(const SideBuild&) = delete;
  SideBuild& operator=(const SideBuild&) = delete;
  ~SideBuild() { give_up(); }

  // Does nothing the second time.
  void start();
  // True if it has been started, and succeeds or fails within that time.
  bool ends_within(double seconds);
  // Stops the compiler, if that still runs.
  void give_up() { stop_.request_stop(); }

  // Waits for it. Null if it does not compile, or was given up.
  const Executable* get();
  BuildKind kind() const { return request_.kind; }
  bool was_given_up() const { return stop_.stop_requested(); }

 private:
  BuildRequest request_;
  std::mutex mutex_;
  std::stop_source stop_;
  std::shared_future<std::optional<Executable>> built_;
};

struct Inspection {
  std::vector<Fault> faults;
  std::optional<std::string> output;  // If the run came to its end.
};

// Runs a C or C++ program in further builds, to find errors that the judge's build hides.
// Each build is made when it is first needed. All functions take the input, the output and the time
// of a run that has ended, and cut short what takes far longer. Thread-safe.
class Inspector {
 public:
  // `is_current` says whether a new build would still be the same program.
  Inspector(const BuildRequest& request, std::function<bool()> is_current);

  SideBuild& sanitized_build() { return sanitized_; }

  // Only clang can tell that a value was narrowed, so looking for that takes a second build.
  Inspection inspect(const Run& run, bool seeks_narrowing);
  // True, and counted as a skipped check, if a run like it took long to inspect and showed nothing.
  bool skips_as_costly(const Run& run);
  // What it prints if its integers have twice the bits.
  std::optional<std::string> widened_output(const Run& run);
  bool can_widen() { return is_widening_trusted_ && await(widened_) != nullptr; }
  // For when the widened build differs from the judge's even without an overflow.
  void distrust_widening() { is_widening_trusted_ = false; }

  // For further builds, which then share the time that may be spent waiting.
  const BuildRequest& request() const { return request_; }
  // Null if it is not there in time, or would no longer be the same program.
  const Executable* await(SideBuild& build);

  // Builds that are not ready once it has waited that long in all are given up.
  void wait_at_most(double seconds) { max_waited_seconds_ = seconds; }
  double waited_seconds() const { return waited_seconds_; }
  std::uint64_t inspections() const { return inspections_; }
  // For each check that was wanted and could not be made: what, and why.
  std::vector<std::string> skipped_checks() const;

 private:
  std::vector<Fault> narrowings_in(const Run& run);
  std::optional<ProcessResult> run_in(SideBuild& build, const Run& run);

  BuildRequest request_;
  std::function<bool()> is_current_;
  SideBuild sanitized_;
  SideBuild narrowing_;
  SideBuild widened_;
  double max_waited_seconds_ = 120;
  std::atomic<double> waited_seconds_ = 0;
  std::atomic<double> costly_from_seconds_ = std::numeric_limits<double>::infinity();
  std::atomic<std::uint64_t> inspections_ = 0;
  std::atomic<bool> is_widening_trusted_ = true;
  std::atomic<bool> was_cut_short_ = false;
  std::mutex waiting_mutex_;  // Threads that wait together count once.
  mutable std::mutex mutex_;
  std::map<const SideBuild*, bool> is_usable_;  // Of those that were wanted.
};

}  // namespace refute
