#pragma once

// The two ways in which a snapshot host gets its cases. Both have the same functions.

#include <cstdint>
#include <optional>

#include "runtime/batch.h"
#include "runtime/native/machine.h"
#include "runtime/native/streams.h"

namespace refute::host {

// Many cases for each request, as in runtime/batch.h. The program can open no file.
class BatchedCases {
 public:
  // Before the program starts, and when the snapshot is taken.
  void prepare();
  void take_over() { streams_.take_over(); }

  // Waits for a batch if the last is done.
  void start();
  void finish(int exit_code, long peak_kb);

  // The case's request line, without its end.
  const char* request() const { return batch_->cases[case_].argument; }
  // What the kernel would give. Nothing if the call is not about a stream or a file.
  std::optional<long> answer(const SystemCall& call) { return streams_.answer(call); }

 private:
  Batch* batch_;
  std::uint32_t case_;
  std::uint32_t output_start_;
  std::uint64_t start_ticks_;
  Streams streams_;
};

// One case for each request, on the real standard streams and with real files.
class SingleCases {
 public:
  static void prepare();
  static void take_over() {}

  void start();
  static void finish(int exit_code, long peak_kb);

  const char* request() const { return request_; }
  std::optional<long> answer(const SystemCall& call);

 private:
  char request_[max_request_bytes];
  char read_bytes_[256 << 10];
};

}  // namespace refute::host
