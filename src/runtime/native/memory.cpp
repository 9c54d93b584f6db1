#include "runtime/native/memory.h"

#include <link.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "runtime/native/machine.h"

namespace refute::host {
namespace {

// Up to here, clearing bytes is cheaper than giving the pages back and faulting some in again.
constexpr std::size_t max_cleared_bytes = 384 << 10;
// Enough for the C++ library's buffers and a small case, which then need no system call for memory.
constexpr int ready_heap_bytes = 256 << 10;
// Past this, walking the page tables for every case costs as much as a fork.
constexpr std::size_t max_global_bytes = std::size_t{1} << 30;

char* new_pages(std::size_t size) {
  return map_pages(size, MAP_PRIVATE | MAP_ANONYMOUS);
}

char* round_up_to_page(char* address) {
  return address + (-reinterpret_cast<std::uintptr_t>(address) & (libc::page_bytes() - 1));
}

// The first object that the loader lists is the program.
dl_phdr_info program_headers() {
  dl_phdr_info program{};
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t, void* result) {
        *static_cast<dl_phdr_info*>(result) = *info;
        return 1;
      },
      &program);
  return program;
}

char* address_of(const dl_phdr_info& program, const ElfW(Phdr) & segment) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ELF headers give addresses as integers.
  return reinterpret_cast<char*>(program.dlpi_addr + segment.p_vaddr);
}

// Room for the local arrays of most programs. Below it, the stack counts as a large case's.
constexpr std::size_t max_watched_stack_bytes = 16 << 20;

Region part_of(const Region& region, std::size_t offset, std::size_t size) {
  return {region.start + offset, size, region.copy == nullptr ? nullptr : region.copy + offset};
}

}  // namespace

const char* MemoryImage::capture(bool one_heap) {
  libc::tune_allocator(M_MMAP_MAX, 0);
  libc::tune_allocator(M_TRIM_THRESHOLD, 4 * ready_heap_bytes);
  libc::tune_allocator(M_TOP_PAD, 32 << 10);
  void* volatile block = libc::allocate(ready_heap_bytes);
  libc::release(block);
  libc::tune_allocator(M_MMAP_MAX, one_heap ? 0 : 1 << 16);
  heap_end_ = libc::move_heap_end(0);

  const dl_phdr_info program = program_headers();
  const auto* const segments_end = program.dlpi_phdr + program.dlpi_phnum;
  char* read_only_end = nullptr;
  for (const auto* segment = program.dlpi_phdr; segment != segments_end; ++segment) {
    if (segment->p_type == PT_GNU_RELRO) {
      read_only_end = address_of(program, *segment) + segment->p_memsz;
    }
  }
  for (const auto* segment = program.dlpi_phdr; segment != segments_end; ++segment) {
    if (segment->p_type == PT_TLS) {
      char* const variables = static_cast<char*>(program.dlpi_tls_data);
      add_copied(variables, variables + segment->p_memsz);
    }
    char* const start = address_of(program, *segment);
    char* const end = start + segment->p_memsz;
    if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W) != 0 && end > read_only_end) {
      char* const zeroed = round_up_to_page(start + segment->p_filesz);
      add_copied(std::max(start, read_only_end), zeroed);
      add_anonymous(zeroed, round_up_to_page(end));
    }
  }
  char* const heap_end = static_cast<char*>(heap_end_);
  char* const heap = heap_end - libc::allocator_state().arena;
  add_copied(heap, round_up_to_page(heap));
  add_anonymous(round_up_to_page(heap), heap_end);
  return failure_;
}

void MemoryImage::restore() const {
  if (libc::move_heap_end(0) != heap_end_) {
    system_call(SYS_brk, heap_end_);
  }
  for (const Region* region = regions_; region != regions_ + region_count_; ++region) {
    if (region->copy != nullptr) {
      std::memcpy(region->start, region->copy, region->size);
    } else if (region->size <= max_cleared_bytes ||
               system_call(SYS_madvise, region->start, region->size, MADV_DONTNEED) != 0) {
      std::memset(region->start, 0, region->size);
    }
  }
}

void MemoryImage::add_copied(char* start, const char* end) {
  if (start >= end) {
    return;
  }
  const auto size = static_cast<std::size_t>(end - start);
  char* const copy = new_pages(size);
  if (copy == nullptr) {
    failure_ = "its globals are too large to copy";
    return;
  }
  std::memcpy(copy, start, size);
  add({start, size, copy});
}

// Pages that nothing has touched yet are known to be zero without reading them, so a huge array
// costs only as much as each case uses of it.
void MemoryImage::add_anonymous(char* start, const char* end) {
  const auto size = static_cast<std::size_t>(end - start);
  if (size == 0) {
    return;
  }
  const std::size_t page = libc::page_bytes();
  const std::size_t pages = size / page;
  char* const touched = size <= max_global_bytes ? new_pages(pages) : nullptr;
  if (touched == nullptr || system_call(SYS_mincore, start, size, touched) != 0) {
    failure_ = "its globals are too large to reset";
    return;
  }
  // One touch of a huge page would have the kernel clear 2 MB.
  system_call(SYS_madvise, start, size, MADV_NOHUGEPAGE);
  for (std::size_t first = 0, last = 0; first < pages; first = last) {
    while (last < pages && (touched[last] & 1) == (touched[first] & 1)) {
      ++last;
    }
    if ((touched[first] & 1) != 0) {
      add_copied(start + first * page, start + last * page);
    } else {
      add({start + first * page, (last - first) * page, nullptr});
    }
  }
}

void MemoryImage::add(Region region) {
  if (region_count_ == max_regions) {
    failure_ = "its globals are too scattered to reset";
    return;
  }
  regions_[region_count_++] = region;
}

bool StackImage::measure_depth() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  system_call(SYS_prlimit64, 0, RLIMIT_STACK, nullptr, &limit);
  depth_bytes_ = limit.rlim_cur;
  return limit.rlim_cur != RLIM_INFINITY;
}

void StackImage::restore() const {
  std::memcpy(start_, copy_, size_);
  // The kernel maps nothing else within the stack's limit, and passes over the part not yet grown.
  system_call(SYS_madvise, start_ - depth_bytes_, depth_bytes_, MADV_DONTNEED);
}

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
  // Pages that the stack grows by inherit the protection of its lowest page.
  bool is_done = system_call(SYS_mprotect, stack_floor_, page_bytes_, access | PROT_GROWSDOWN) == 0;
  for (const Region& region : std::span(watched_, watched_count_)) {
    is_done = system_call(SYS_mprotect, region.start, region.size, access) == 0 && is_done;
  }
  return is_done;
}

}  // namespace refute::host
