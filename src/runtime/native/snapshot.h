#pragma once

#include <csignal>
#include <cstdint>

#include "runtime/batch.h"
#include "runtime/native/memory.h"
#include "runtime/native/streams.h"

namespace refute::host {

// Runs batch after batch in this one process, and puts the memory back after each case. It must not
// live in the program's memory.
class Snapshot {
 public:
  // Ends the process if the program cannot be served.
  void take(const StackImage& stack, bool one_heap);

  // Waits for a batch if the last is done. The program may start when this returns.
  void start_case(char** arguments);
  void end_case(int exit_code);

 private:
  static void on_signal(int signal, siginfo_t* cause, void* context);
  bool catch_signals();
  long answer(const SystemCall& call);

  Batch* batch_;
  std::uint32_t case_;
  std::uint32_t output_start_;
  std::uint64_t start_ticks_;
  long peak_kb_;
  MemoryImage memory_;
  DirtyPages pages_;
  FloatingPointState floating_point_;
  Streams streams_;
  alignas(16) char signal_stack_[128 << 10];
};

}  // namespace refute::host
