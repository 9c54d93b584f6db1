#include "runtime/native/cases.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "runtime/native/channel.h"

namespace refute::host {
namespace {

// The program's descriptors lie between the protocol's and these copies of the standard streams.
constexpr int first_spare_descriptor = 100;

}  // namespace

void BatchedCases::prepare() {
  batch_ = map_file<Batch>(STDIN_FILENO);
  if (batch_ == nullptr) {
    reply_unfit("the system refused it memory");
  }
}

void BatchedCases::start() {
  if (case_ == 0) {
    char request[max_request_bytes];
    await_request(request);
    output_start_ = 0;
    start_ticks_ = clock_ticks();
  }
  const std::uint32_t input_start = case_ == 0 ? 0 : batch_->cases[case_ - 1].input_end;
  streams_.open({batch_->inputs + input_start, batch_->inputs + batch_->cases[case_].input_end},
                std::span(batch_->outputs).subspan(output_start_));
}

void BatchedCases::finish(int exit_code, long peak_kb) {
  BatchCase& test = batch_->cases[case_];
  test.output_end = output_start_ += streams_.output_size();
  test.exit_code = exit_code;
  test.peak_kb = peak_kb;
  const std::uint64_t now = clock_ticks();
  test.ticks = now - start_ticks_;
  start_ticks_ = now;
  batch_->finished.store(++case_, std::memory_order_release);
  if (case_ >= batch_->count) {
    case_ = 0;
    reply_done();
  }
}

void SingleCases::prepare() {
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (system_call(SYS_dup3, stream, first_spare_descriptor + stream) < 0) {
      reply_unfit("it has too few descriptors");
    }
  }
}

void SingleCases::start() {
  await_request(request_);
}

void SingleCases::finish(int exit_code, long peak_kb) {
  if (system_call(SYS_close_range, reply_descriptor + 1, first_spare_descriptor - 1) < 0) {
    reply_unfit("this system cannot close its files");
  }
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    system_call(SYS_dup3, first_spare_descriptor + stream, stream);
  }
  reply_ended("exit", exit_code, peak_kb);
}

std::optional<long> SingleCases::answer(const SystemCall& call) {
  const auto [descriptor, bytes, size, fourth, fifth] = call.arguments;
  switch (call.number) {
    case SYS_read:
    case SYS_getdents64: {
      // The kernel would refuse a page that is still read-only, where a copy makes it writable.
      const long count = system_call(call.number, descriptor, read_bytes_,
                                     std::min<std::size_t>(size, sizeof read_bytes_));
      std::memcpy(pointer_from<char>(bytes), read_bytes_, std::max(count, 0L));
      return count;
    }
    case SYS_openat:
    case SYS_close:
    case SYS_dup3:
    case SYS_fcntl:
    case SYS_fstat:
    case SYS_newfstatat:
    case SYS_ioctl:
    case SYS_lseek:
    case SYS_write:
    case SYS_writev:
      return system_call(call);
    default:
      return std::nullopt;
  }
}

}  // namespace refute::host
