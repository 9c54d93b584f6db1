#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/native/region.h"

namespace refute::host {

// The program's stack as it is before the program starts. With it, a local variable that is read
// before it is set holds what it would in a fresh process, and never what the last case left there.
class StackImage {
 public:
  // Inlined, since a frame of its own would change what it copies.
  [[gnu::always_inline]] void capture(char* top, std::size_t page_bytes) {
    size_ = least_bytes + reinterpret_cast<std::uintptr_t>(top - least_bytes) % page_bytes;
    start_ = top - size_;
    std::memcpy(copy_, start_, size_);
  }

  // Finds out how far the stack can grow. False if it has no limit.
  bool measure_depth();

  // Has to run on another stack.
  void restore() const;

  // It starts at a page's start, and all below it is zero.
  Region top() const { return {start_, size_, copy_}; }
  std::size_t depth_bytes() const { return depth_bytes_; }

 private:
  // The C library's start-up goes less deep than this, so all below is zero in a fresh process.
  static constexpr std::size_t least_bytes = 24 << 10;
  static constexpr std::size_t max_page_bytes = 64 << 10;

  char* start_;
  std::size_t size_;
  std::size_t depth_bytes_;
  char copy_[least_bytes + max_page_bytes];
};

}  // namespace refute::host
