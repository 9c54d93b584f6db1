#pragma once

#include <future>
#include <mutex>
#include <stop_token>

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
  // True if it is over, well or not, within that time. It has to be started.
  bool ends_within(double seconds);
  // Stops the compiler, if that still runs.
  void give_up() { stop_.request_stop(); }

  // Waits for it. Null if it does not compile, or was given up.
  const Executable* get();
  bool was_given_up() const { return stop_.stop_requested(); }

 private:
  BuildRequest request_;
  std::mutex mutex_;
  std::stop_source stop_;
  std::shared_future<std::optional<Executable>> built_;
};

}  // namespace refute
