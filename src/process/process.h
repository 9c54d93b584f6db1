#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "base/stopwatch.h"
#include "process/keeper.h"

namespace refute {

enum class Ending : std::uint8_t {
  exited,
  signalled,
  out_of_time,
  stalled,  // Past the wall-clock backstop with CPU time to spare: asleep or waiting.
  out_of_memory,
  too_much_output,
};

struct ProcessResult {
  Ending ending = Ending::exited;
  int code = 0;  // The exit code, or the signal.
  std::string output;
  std::string errors;  // The start and the end of standard error.
  std::string report;  // The file that the request asked for, if it was written.
  double seconds = 0;
  std::int64_t memory_kb = 0;
  bool fresh = false;              // From a process of its own, not from a host.
  bool lacks_output_file = false;  // The problem names one, but the output is standard output's.

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

// The limits that are enforced, which may be wider than those that a verdict states.
struct ProcessLimits {
  Limits limits;
  int stack_mb = 0;                         // 0 leaves it as it is.
  std::size_t kept_error_bytes = 16 << 10;  // Of the start of standard error, and of its end.

  keeper::StartMessage rlimits() const;
};

// Watches a running program and its descendants. Ask it every tick_ms.
class UsageMeter {
 public:
  static constexpr int tick_ms = 10;

  UsageMeter(int process, const Limits& limits) : process_(process), limits_(limits) {}

  // Takes a new reading, and says which limit is broken, if any.
  std::optional<Ending> overrun();

  double wall_seconds() const { return clock_.seconds(); }
  double cpu_seconds() const { return cpu_seconds_; }
  std::int64_t memory_kb() const { return memory_kb_; }

 private:
  int process_;
  Limits limits_;
  Stopwatch clock_;
  double next_full_reading_seconds_ = 0.1;
  double cpu_seconds_ = 0;
  std::int64_t memory_kb_ = 0;
};

// A program that a keeper has started. The caller polls its events, and deals with its input and
// output.
class Process {
 public:
  Process(Keeper& keeper, const Command& command, int input, int output,
          const ProcessLimits& enforced);

  int id() const { return id_; }
  int ended_event() const { return keeper_.ended_event(); }
  int errors_event() const { return errors_.reader.get(); }

  // Keeps the start and the end of standard error. False if there was nothing to read.
  bool read_errors();
  // The limit that it has broken. However often it is asked, it takes one reading a tick.
  std::optional<Ending> overrun();
  // Kills it if it still runs. The result has no output.
  ProcessResult finish(std::optional<Ending> overrun);

 private:
  Keeper& keeper_;
  Limits limits_;
  Pipe errors_;
  int id_;
  UsageMeter meter_;
  double next_reading_seconds_ = UsageMeter::tick_ms / 1e3;
  std::size_t kept_error_bytes_;
  std::string kept_errors_;
};

// Fills in the output from the problem's output file in the folder if that was written, and else
// from standard output. Too much of it changes the ending.
void collect_output(const MemoryFile& output, const fs::path& folder, const NamedFiles& files,
                    const Limits& limits, ProcessResult& result);

// Runs a command to its end in a new process. Throws Interrupted on Ctrl-C or if stop is requested.
ProcessResult run_process(Keeper& keeper, const Command& command, std::string_view input,
                          const ProcessLimits& enforced, const std::stop_token& stop = {});

}  // namespace refute
