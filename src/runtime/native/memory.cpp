#include "runtime/native/memory.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <span>
#include <utility>

#include "runtime/native/channel.h"
#include "runtime/native/machine.h"

namespace refute::host {
namespace {

// Comparing a page takes longer than copying it, so only some cases are checked for what they
// changed. Listing a page again costs about as much as a hundred copies.
constexpr unsigned cases_for_one_check = 8;
constexpr int max_idle_checks = 16;
// For the heap to grow by, and as many again for blocks.
constexpr long max_new_bytes = 4L << 30;

char* pages_or_refusal(std::size_t size, int access = PROT_READ | PROT_WRITE) {
  char* const pages = map_pages(size, MAP_PRIVATE, access);
  if (pages == nullptr) {
    reply_unfit("the system refused it memory");
  }
  return pages;
}

std::string_view take_until(std::string_view& text, char separator) {
  std::size_t length = 0;
  while (length < text.size() && text[length] != separator) {
    ++length;
  }
  const std::string_view part(text.data(), length);
  text.remove_prefix(std::min(text.size(), length + 1));
  return part;
}

char* address_in(std::string_view digits) {
  long address = 0;
  std::from_chars(digits.begin(), digits.end(), address, 16);
  return pointer_from<char>(address);
}

std::string_view read_memory_map(std::span<char> room) {
  const long file = system_call(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
  std::size_t size = 0;
  for (long count = 1; count > 0; size += count) {
    count = system_call(SYS_read, file, room.data() + size, room.size() - size);
    if (count < 0 || size == room.size()) {
      reply_unfit("its memory map cannot be read");
    }
  }
  system_call(SYS_close, file);
  return {room.data(), size};
}

void set_access(const char* start, const char* end, int access) {
  if (system_call(SYS_mprotect, start, end - start, access) != 0) {
    reply_declined("it writes to too many places");
  }
}

// Only what is mapped can be protected, and a read makes the stack grow. Its lowest page stays
// read-only, and so do any that it grows by. Gives the start of the rest.
char* grow_stack_to_limit(char* top, std::size_t page_bytes) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  system_call(SYS_prlimit64, 0, RLIMIT_STACK, nullptr, &limit);
  if (limit.rlim_cur == RLIM_INFINITY) {
    reply_unfit("its stack has no limit");
  }
  char* const floor = top - limit.rlim_cur / page_bytes * page_bytes;
  static_cast<void>(*static_cast<volatile char*>(floor));
  set_access(floor, floor + page_bytes, PROT_READ);
  return floor + page_bytes;
}

}  // namespace

void Memory::protect() {
  page_bytes_ = libc::page_bytes();
  system_call(SYS_prctl, PR_SET_THP_DISABLE, 1);  // One touch would have the kernel clear 2 MB.
  for (std::string_view map = read_memory_map(map_text_); !map.empty();) {
    add_mapping(take_until(map, '\n'));
  }
  char* const heap_end = round_up(pointer_from<char>(system_call(SYS_brk, 0)));
  if (system_call(SYS_mmap, heap_end, 2 * max_new_bytes, PROT_NONE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1) < 0) {
    reply_unfit("there is no room after its heap");
  }
  add_region({heap_end, heap_end + 2 * max_new_bytes}, PROT_NONE, true);
  forget_blocks();
  copies_ = pages_or_refusal(max_pages * page_bytes_);
  zeros_ = pages_or_refusal(page_bytes_, PROT_READ);

  // The kernel itself writes to the thread's record, whenever it schedules the thread.
  char* const thread = static_cast<char*>(__builtin_thread_pointer());
  char* const thread_page = thread - reinterpret_cast<std::uintptr_t>(thread) % page_bytes_;
  for (const Region& region : std::span(regions_, region_count_)) {
    const auto [start, end] = region.range;
    Range pinned{end, end};
    if (region.range.holds(thread)) {
      pinned = {std::max(start, thread_page - page_bytes_),
                std::min(end, thread_page + 2 * page_bytes_)};
      list(region, pinned);
    }
    set_access(start, pinned.start, region.idle_access);
    set_access(pinned.end, end, region.idle_access);
  }
  pinned_count_ = page_count_;
}

// "7f00-7f80 rw-p 00000000 00:00 0    [stack]"
void Memory::add_mapping(std::string_view line) {
  Range range{address_in(take_until(line, '-')), address_in(take_until(line, ' '))};
  if (take_until(line, ' ') != "rw-p") {
    return;
  }
  if (line.ends_with("[stack]")) {
    range.start = grow_stack_to_limit(range.end, page_bytes_);
  }
  take_until(line, ' ');
  add_region(range, PROT_READ, take_until(line, ' ') == "00:00");
}

void Memory::add_region(Range range, int idle_access, bool is_anonymous) {
  if (region_count_ == max_regions) {
    reply_unfit("it has too many mappings");
  }
  char* const flags = pages_or_refusal((range.end - range.start) / page_bytes_);
  regions_[region_count_++] = {range, idle_access, is_anonymous, reinterpret_cast<bool*>(flags)};
}

bool& Memory::is_listed(const Region& region, const char* page) const {
  return region.is_listed[(page - region.range.start) / page_bytes_];
}

bool Memory::allow_write(char* address) {
  char* const page = address - reinterpret_cast<std::uintptr_t>(address) % page_bytes_;
  const auto allow_in = [&](const Region& region, Range bounds) {
    if (!bounds.holds(page) || is_listed(region, page)) {
      return false;
    }
    list(region, pages_to_list(region, bounds, page));
    return true;
  };
  return std::ranges::any_of(std::span(blocks_, block_count_),
                             [&](Range block) { return allow_in(block_region(), block); }) ||
         std::ranges::any_of(std::span(regions_, region_count_ - 1),
                             [&](const Region& region) { return allow_in(region, region.range); });
}

// A program that fills an array or recurses deeply goes on in the same direction. So the longer the
// run of listed pages on one side, the more are listed on the other.
Memory::Range Memory::pages_to_list(const Region& region, Range bounds, char* page) const {
  constexpr long max_run = 512;
  const auto run = [&](long step, bool listed, long most) {
    long count = 0;
    for (const char* next = page + step;
         count < most && bounds.holds(next) && is_listed(region, next) == listed; next += step) {
      ++count;
    }
    return count;
  };
  const auto up = static_cast<long>(page_bytes_);
  return {page - up * run(-up, false, run(up, true, max_run) - 2),
          page + up * (1 + run(up, false, run(-up, true, max_run) - 2))};
}

void Memory::list(const Region& region, Range pages) {
  set_access(pages.start, pages.end, PROT_READ | PROT_WRITE);
  for (char* start = pages.start; start < pages.end; start += page_bytes_) {
    if (page_count_ == max_pages) {
      reply_declined("it writes to too much memory");
    }
    Page& page = pages_[page_count_];
    char* const copy = page.copy != nullptr ? page.copy : copies_ + page_count_ * page_bytes_;
    const bool is_zero =
        region.idle_access == PROT_NONE || std::memcmp(start, zeros_, page_bytes_) == 0;
    if (!is_zero) {
      std::memcpy(copy, start, page_bytes_);
    }
    page = {start, &region, copy, is_zero, 0};
    is_listed(region, start) = true;
    ++page_count_;
  }
  has_grown_ = true;
}

bool Memory::has_grown() {
  return std::exchange(has_grown_, false);
}

void Memory::put_back(const Page& page) const {
  if (page.was_zero) {
    std::memset(page.start, 0, page_bytes_);
  } else {
    std::memcpy(page.start, page.copy, page_bytes_);
  }
}

// Neighbours on the list are often neighbours in memory, and then share a system call.
template <class Test>
void Memory::unlist_if(Test is_done_with, bool frees_memory) {
  Page first{};
  char* end = nullptr;
  const auto protect_run = [&] {
    if (end == nullptr) {
      return;
    }
    set_access(first.start, end, first.region->idle_access);
    if (frees_memory && first.was_zero && first.region->is_anonymous) {
      system_call(SYS_madvise, first.start, end - first.start, MADV_DONTNEED);
    }
  };
  int kept = pinned_count_;
  for (Page& page : std::span(pages_, page_count_).subspan(pinned_count_)) {
    if (!is_done_with(page)) {
      std::swap(pages_[kept++], page);
      continue;
    }
    if (page.start != end || page.region != first.region || page.was_zero != first.was_zero) {
      protect_run();
      first = page;
    }
    end = page.start + page_bytes_;
    is_listed(*page.region, page.start) = false;
  }
  protect_run();
  page_count_ = kept;
}

void Memory::restore() {
  forget_blocks();
  if (++cases_ % cases_for_one_check != 0) {
    std::for_each(pages_, pages_ + page_count_, [this](const Page& page) { put_back(page); });
    return;
  }
  for (Page& page : std::span(pages_, page_count_)) {
    if (std::memcmp(page.start, page.was_zero ? zeros_ : page.copy, page_bytes_) == 0) {
      ++page.idle_checks;
    } else {
      page.idle_checks = 0;
      put_back(page);
    }
  }
  unlist_if([](const Page& page) { return page.idle_checks > max_idle_checks; }, true);
}

char* Memory::round_up(char* address) const {
  return address + -reinterpret_cast<std::uintptr_t>(address) % page_bytes_;
}

void Memory::forget_blocks() {
  char* const heap_end = block_region().range.start;
  blocks_[0] = {heap_end, heap_end};
  block_count_ = 1;
}

// A pointer into the range faults from now on, as it would in a fresh process.
void Memory::release(Range range) {
  const auto clear_if_in_range = [&](const Page& page) {
    if (range.holds(page.start)) {
      put_back(page);
    }
    return range.holds(page.start);
  };
  unlist_if(clear_if_in_range, false);
}

char* Memory::move_heap_end(char* wanted) {
  Range& growth = blocks_[0];
  if (wanted >= growth.start && wanted < growth.start + max_new_bytes) {
    if (round_up(wanted) < growth.end) {
      release({round_up(wanted), round_up(growth.end)});
    }
    growth.end = wanted;
  }
  return growth.end;
}

char* Memory::map_block(std::size_t size) {
  const Range room = block_region().range;
  char* const start = std::max(room.start + max_new_bytes, blocks_[block_count_ - 1].end);
  if (block_count_ == max_blocks || size > static_cast<std::size_t>(room.end - start)) {
    reply_declined("it maps too much memory");
  }
  blocks_[block_count_++] = {start, round_up(start + size)};
  return start;
}

void Memory::unmap_block(const char* start) {
  const auto blocks = std::span(blocks_, block_count_).subspan(1);
  if (const auto block = std::ranges::find(blocks, start, &Range::start); block != blocks.end()) {
    release(*block);
    std::copy(block + 1, blocks.end(), block);
    --block_count_;
  }
}

}  // namespace refute::host
