#pragma once

#include "runtime/native/memory_image.h"
#include "runtime/native/stack_image.h"

namespace refute::host {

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
