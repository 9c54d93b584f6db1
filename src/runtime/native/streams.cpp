#include "runtime/native/streams.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "runtime/native/channel.h"

namespace refute::host {

void Streams::open(std::span<const char> input, std::span<char> output_room) {
  input_ = input;
  output_room_ = output_room;
  input_position_ = output_size_ = 0;
  std::ranges::fill(is_closed_, false);
}

std::optional<long> Streams::answer(const SystemCall& call) {
  const auto [first, second, third, fourth, fifth] = call.arguments;
  const int descriptor = static_cast<int>(first);
  switch (call.number) {
    case SYS_read:
      return read(descriptor, pointer_from<char>(second), third);
    case SYS_write:
      return write(descriptor, pointer_from<const char>(second), third);
    case SYS_readv:
    case SYS_writev:
      return transfer_pieces(call);
    case SYS_lseek:
      return seek(descriptor, second, third);
    case SYS_fstat:
      return describe(descriptor, pointer_from<void>(second));
    case SYS_newfstatat:
      return *pointer_from<const char>(second) == '\0'
                 ? std::optional(describe(descriptor, pointer_from<void>(third)))
                 : std::nullopt;
    case SYS_close:
      if (!is_open(descriptor)) {
        return -EBADF;
      }
      is_closed_[descriptor] = true;
      return 0;
    case SYS_ioctl:
      return control(call);
    default:
      return std::nullopt;
  }
}

long Streams::control(const SystemCall& call) const {
  const int descriptor = static_cast<int>(call.arguments[0]);
  if (!is_open(descriptor)) {
    return -EBADF;
  }
  if (descriptor != STDIN_FILENO || call.arguments[1] != FIONREAD) {
    return -ENOTTY;
  }
  *pointer_from<int>(call.arguments[2]) = static_cast<int>(input_.size() - input_position_);
  return 0;
}

long Streams::read(long descriptor, char* bytes, std::size_t size) {
  if (!is_open(descriptor)) {
    return -EBADF;
  }
  if (descriptor != STDIN_FILENO || input_position_ >= input_.size()) {
    return 0;
  }
  size = std::min(size, input_.size() - input_position_);
  std::memcpy(bytes, input_.data() + input_position_, size);
  input_position_ += size;
  return static_cast<long>(size);
}

long Streams::write(long descriptor, const char* bytes, std::size_t size) {
  if (!is_open(descriptor)) {
    return -EBADF;
  }
  if (descriptor == STDIN_FILENO) {
    reply_unfit("it writes to its input");
  }
  if (descriptor == STDOUT_FILENO) {
    if (size > output_room_.size() - output_size_) {
      reply_declined("it prints several MB");
    }
    std::memcpy(output_room_.data() + output_size_, bytes, size);
    output_size_ += size;
  }
  return static_cast<long>(size);
}

long Streams::seek(long descriptor, long offset, long origin) {
  if (!is_open(descriptor)) {
    return -EBADF;
  }
  if (descriptor != STDIN_FILENO) {
    if (offset != 0 || origin == SEEK_SET) {
      reply_unfit("it moves about in its output");
    }
    return static_cast<long>(output_size_);
  }
  const std::size_t from =
      origin == SEEK_SET ? 0 : (origin == SEEK_CUR ? input_position_ : input_.size());
  const long position = static_cast<long>(from) + offset;
  if (position < 0) {
    return -EINVAL;
  }
  input_position_ = position;
  return position;
}

long Streams::describe(long descriptor, void* status) const {
  constexpr int block_bytes = 4096;
  if (!is_open(descriptor)) {
    return -EBADF;
  }
  struct stat& file = *static_cast<struct stat*>(status);
  file = {};
  file.st_mode = S_IFREG | ACCESSPERMS;
  file.st_blksize = block_bytes;
  file.st_size = static_cast<off_t>(descriptor == STDIN_FILENO ? input_.size() : output_size_);
  return 0;
}

bool Streams::is_open(long descriptor) const {
  return descriptor >= 0 && descriptor <= STDERR_FILENO && !is_closed_[descriptor];
}

long Streams::transfer_pieces(const SystemCall& call) {
  const int descriptor = static_cast<int>(call.arguments[0]);
  if (!is_open(descriptor)) {
    return -EBADF;
  }
  long total = 0;
  for (const iovec& piece : std::span(pointer_from<const iovec>(call.arguments[1]),
                                      static_cast<int>(call.arguments[2]))) {
    char* const bytes = static_cast<char*>(piece.iov_base);
    total += call.number == SYS_readv ? read(descriptor, bytes, piece.iov_len)
                                      : write(descriptor, bytes, piece.iov_len);
  }
  return total;
}

}  // namespace refute::host
