#pragma once

#include <span>

#include "runtime/native/region.h"

namespace refute::host {

// A copy of all the memory that a statically linked, single-threaded program can change, but for
// its stack: its globals, its thread-local variables and its heap. The C and C++ libraries keep
// their state there too, so restoring it also resets streams, buffers, rand() and the exit
// handlers.
//
// The image itself must live in none of these, or it would be restored along with the rest.
class MemoryImage {
 public:
  // Null on success, else why this program cannot be copied.
  //
  // The allocator gives a large block a mapping of its own, which an image cannot undo. With
  // `one_heap` it does not, at the price that a stale pointer into such a block no longer faults.
  const char* capture(bool one_heap);
  void restore() const;

  static constexpr int max_regions = 64;
  std::span<const Region> regions() const { return {regions_, regions_ + region_count_}; }

 private:
  void add_copied(char* start, const char* end);
  void add_anonymous(char* start, const char* end);
  void add(Region region);

  Region regions_[max_regions] = {};
  int region_count_ = 0;
  void* heap_end_ = nullptr;
  const char* failure_ = nullptr;
};

}  // namespace refute::host
