#pragma once

// Puts a program's memory back as it was before its first case.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace refute::host {

// A part of the program's memory, with what it holds when a case starts.
struct Region {
  char* start;
  std::size_t size;
  const char* copy;  // Null if it is all zero.
};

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

// Restores only the pages that cases write to, which is a dozen or two where the images have
// hundreds. All pages start read-only. The first write to one faults, and puts it on a list; from
// then on it is writable, and restored after every case. So a run of small cases soon makes no
// fault and no system call.
class DirtyPages {
 public:
  void start(const MemoryImage& memory, const StackImage& stack);

  // For the handler of SIGSEGV. False if the fault is the program's own.
  bool allow_write(const char* address);

  // The list is of no use for this case. All becomes writable, until the cases seem small again.
  void give_up();

  // By the list if that is complete, and else by the images. True if it was by the list.
  bool restore();

 private:
  // A fault costs as much as copying some fifty pages, so past this the images are quicker.
  static constexpr int max_pages = 80;
  // After this many cases the list starts afresh, to drop the pages that few of them need.
  static constexpr int cases_for_one_list = 2048;
  static constexpr int cases_without_list = 16;
  static constexpr int max_regions = MemoryImage::max_regions + 2;

  void add(Region region);
  void start_list();
  bool protect(int access) const;

  const MemoryImage* memory_;
  const StackImage* stack_;
  std::size_t page_bytes_;
  char* stack_floor_;            // The page below the lowest that can be listed.
  Region watched_[max_regions];  // Whole pages.
  int watched_count_;
  Region restored_[2 * max_regions + max_pages];  // The regions' ragged ends, and then the list.
  int ragged_count_;
  int restored_count_;
  bool is_listing_;
  int cases_left_;
};

}  // namespace refute::host
