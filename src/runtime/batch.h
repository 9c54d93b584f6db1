#pragma once

// The memory that refute shares with a host that takes batches, which gets it as its standard
// input. refute fills in the cases and writes an empty line to the request descriptor. The host
// runs them in order and replies "done", or else something from host_protocol.h about the first
// that is not finished. java/Cases.java repeats the layout.

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runtime/host_protocol.h"

namespace refute::host {

struct BatchCase {
  // From refute. Each text starts where that of the case before ends.
  std::uint32_t input_end;
  char argument[max_request_bytes];  // As in a request line.

  // From the host.
  std::uint32_t output_end;
  int exit_code;
  std::int64_t peak_kb;
  std::uint64_t ticks;  // Of any clock, whatever its rate.
};

struct Batch {
  static constexpr std::uint32_t max_cases = 256;
  // It counts as the program's memory, and beside a longer text a fresh process costs little.
  static constexpr std::size_t max_text_bytes = 4 << 20;

  std::uint32_t count;
  std::atomic<std::uint32_t> finished;
  BatchCase cases[max_cases];
  char inputs[max_text_bytes];
  char outputs[max_text_bytes];
};

}  // namespace refute::host
