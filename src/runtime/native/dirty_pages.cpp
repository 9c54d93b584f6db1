#include "runtime/native/dirty_pages.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "runtime/native/c_library.h"
#include "runtime/native/machine.h"

namespace refute::host {
namespace {

// Room for the local arrays of most programs. Below it, the stack counts as a large case's.
constexpr std::size_t max_watched_stack_bytes = 16 << 20;

Region part_of(const Region& region, std::size_t offset, std::size_t size) {
  return {region.start + offset, size, region.copy == nullptr ? nullptr : region.copy + offset};
}

}  // namespace

void DirtyPages::start(const MemoryImage& memory, const StackImage& stack) {
  memory_ = &memory;
  stack_ = &stack;
  page_bytes_ = libc::page_bytes();
  watched_count_ = ragged_count_ = 0;
  for (const Region& region : memory.regions()) {
    add(region);
  }
  add(stack.top());
  const std::size_t depth =
      std::min(max_watched_stack_bytes, stack.depth_bytes() / 2) / page_bytes_ * page_bytes_;
  add({stack.top().start - depth, depth, nullptr});
  stack_floor_ = stack.top().start - depth - page_bytes_;
  // Only what is mapped can be protected, and a read makes the stack grow that far.
  static_cast<void>(*static_cast<volatile char*>(stack_floor_));
  start_list();
}

bool DirtyPages::allow_write(const char* address) {
  if (!is_listing_) {
    return false;
  }
  for (const Region& region : std::span(watched_, watched_count_)) {
    const auto offset = static_cast<std::size_t>(address - region.start);
    if (offset < region.size && restored_count_ < ragged_count_ + max_pages) {
      const Region page = part_of(region, offset - offset % page_bytes_, page_bytes_);
      if (system_call(SYS_mprotect, page.start, page.size, PROT_READ | PROT_WRITE) == 0) {
        restored_[restored_count_++] = page;
        return true;
      }
    }
  }
  // If it is the program's own fault, it comes again.
  give_up();
  return true;
}

void DirtyPages::give_up() {
  if (is_listing_) {
    protect(PROT_READ | PROT_WRITE);
  }
  is_listing_ = false;
  cases_left_ = cases_without_list;
}

bool DirtyPages::restore() {
  const bool is_by_list = is_listing_;
  if (is_by_list) {
    for (const Region& region : std::span(restored_, restored_count_)) {
      if (region.copy != nullptr) {
        std::memcpy(region.start, region.copy, region.size);
      } else {
        std::memset(region.start, 0, region.size);
      }
    }
  } else {
    memory_->restore();
    stack_->restore();
  }
  if (--cases_left_ == 0) {
    start_list();
  }
  return is_by_list;
}

// A page that is only partly the program's stays writable, since the kernel may write to it.
void DirtyPages::add(Region region) {
  const std::size_t head =
      std::min(region.size, -reinterpret_cast<std::uintptr_t>(region.start) % page_bytes_);
  const std::size_t tail = (region.size - head) % page_bytes_;
  for (const Region& end : {part_of(region, 0, head), part_of(region, region.size - tail, tail)}) {
    if (end.size > 0) {
      restored_[ragged_count_++] = end;
    }
  }
  if (region.size > head + tail) {
    watched_[watched_count_++] = part_of(region, head, region.size - head - tail);
  }
}

void DirtyPages::start_list() {
  restored_count_ = ragged_count_;
  is_listing_ = true;
  cases_left_ = cases_for_one_list;
  if (!protect(PROT_READ)) {
    give_up();
  }
}

bool DirtyPages::protect(int access) const {
  // What the stack grows by takes after its lowest page.
  bool is_done = system_call(SYS_mprotect, stack_floor_, page_bytes_, access | PROT_GROWSDOWN) == 0;
  for (const Region& region : std::span(watched_, watched_count_)) {
    is_done = system_call(SYS_mprotect, region.start, region.size, access) == 0 && is_done;
  }
  return is_done;
}

}  // namespace refute::host
