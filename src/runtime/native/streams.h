#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "runtime/native/machine.h"

namespace refute::host {

// A case's standard streams, in memory. To the program they are regular files, as in a fresh
// process, and what it writes to standard error is dropped.
//
// The linker sends the libraries' usual calls here (--wrap), which saves entering the kernel. Any
// other way to a descriptor comes here through the filter.
class Streams {
 public:
  // From now on the libraries' calls come to this object.
  void take_over() { hosted = this; }
  static inline Streams* hosted = nullptr;  // Null in a fresh process.

  void open(std::span<const char> input, std::span<char> output_room);
  std::size_t output_size() const { return output_size_; }

  // What the kernel would give. Nothing if the call is not about a descriptor.
  std::optional<long> answer(const SystemCall& call);

  long read(long descriptor, char* bytes, std::size_t size);
  long write(long descriptor, const char* bytes, std::size_t size);
  long seek(long descriptor, long offset, long origin);
  long describe(long descriptor, void* status) const;

 private:
  bool is_open(long descriptor) const;
  long control(const SystemCall& call) const;
  long transfer_pieces(const SystemCall& call);

  std::span<const char> input_;
  std::size_t input_position_;
  std::span<char> output_room_;
  std::size_t output_size_;
  bool is_closed_[3];
};

}  // namespace refute::host
