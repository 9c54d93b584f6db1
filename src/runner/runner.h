#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "runner/host.h"
#include "runner/pool.h"

namespace refute {

// Chooses which of a fast runner's passes are run again in a fresh process, so that a gap in the
// runner that nobody knows of cannot hide a bug for long. Thread-safe.
class FreshChecks {
 public:
  static constexpr double share_of_time = 0.2;

  // True for the first few passes, for an input 8 times as large as the last that was checked for
  // its size, for a run that took over half the time limit, and while checks are below their share.
  bool is_due(std::size_t input_bytes, double fast_seconds, double limit_seconds);

  void record(double fresh_seconds);

  // Resets the counts, so that the next runner gets the first checks too.
  void start_again();

 private:
  static constexpr std::uint64_t first_checks = 32;
  // Caps the time of the first checks, for programs that start slowly, as on a JVM.
  static constexpr double first_seconds = 0.1;

  std::atomic<std::uint64_t> checks_ = 0;
  std::atomic<double> fresh_seconds_ = 0;
  std::atomic<double> fast_seconds_ = 0;
  std::atomic<std::size_t> next_checked_bytes_ = 0;
};

// Runs a built program, in the fastest way that has agreed with fresh processes so far.
// Thread-safe.
class Runner {
 public:
  explicit Runner(Executable executable, int shared_descriptor = -1);

  const Executable& executable() const { return executable_; }

  ProcessResult run(const Request& request, RunMode mode);
  // The same for several, in order, until `goes_on` returns false for a result.
  void run_batch(std::span<const Request> requests, RunMode mode,
                 const std::function<bool(ProcessResult&)>& goes_on);

  // A fast run was shown to be wrong: go on with the next slower runner.
  void drop_fast_runner() { give_up_host(current_host_); }

  // For a program whose runs cannot be compared, or whose wrong runs show in another way.
  void stop_fresh_checks() { is_checked_ = false; }

  bool has_fast_runner() const { return current_host_ < executable_.hosts.size(); }
  std::string_view runner_name() const;
  int cases_per_second() const;
  std::uint64_t fresh_runs() const { return fresh_runs_; }

 private:
  // False if the request after those that got a result needs a fresh process.
  bool run_in_host(std::size_t host_index, std::span<const Request> requests,
                   std::vector<ProcessResult>& results);
  // May replace a host's result by that of a fresh process.
  void spot_check(std::size_t host_index, const Request& request, ProcessResult& result);
  ProcessResult run_fresh(const Request& request);
  void give_up_host(std::size_t host_index);

  Executable executable_;
  int shared_descriptor_;
  Pool<Keeper> keepers_;
  std::vector<Pool<Host>> hosts_;  // The fastest kind first.
  std::atomic<std::size_t> current_host_ =
      0;  // An index into the executable's hosts, or past them.

  std::atomic<std::uint64_t> fast_runs_ = 0;
  std::atomic<std::uint64_t> declined_runs_ = 0;
  std::atomic<std::uint64_t> fresh_runs_ = 0;

  std::atomic<bool> is_checked_ = true;
  FreshChecks checks_;
};

}  // namespace refute
