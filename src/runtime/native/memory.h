#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace refute::host {

// Puts back all the memory that a process with one thread can change: its globals, its heap, its
// stack and its mappings. The libraries keep their state there too, so that also resets streams,
// buffers, rand() and the exit handlers.
//
// Nothing is copied beforehand, so a large table costs nothing. All pages become read-only. The
// first write to one faults, and that saves the page and puts it on a list. From then on it is
// writable, and is restored after every case, until cases stop changing it. So a run of small cases
// soon makes no fault and no system call.
//
// The object must live in a shared mapping, which is not restored. Past a limit, it tells refute
// that it cannot serve, and ends the process.
class Memory {
 public:
  // Later calls of restore() come back to this moment.
  void protect();
  void restore();

  // For the handler of SIGSEGV. False if the fault is the program's own.
  bool allow_write(char* address);
  // Whether that has happened since the last call.
  bool has_grown();

  // In place of brk(), mmap() and munmap(). New memory comes from one reserved range, where the
  // pages that the last case used are still at hand. Older memory is never given back, since the
  // next case needs it.
  char* move_heap_end(char* wanted);
  char* map_block(std::size_t size);
  void unmap_block(const char* start);

 private:
  struct Range {
    char* start;
    char* end;

    bool holds(const char* address) const { return start <= address && address < end; }
  };

  struct Region {
    Range range;
    int idle_access;  // Of a page that is not on the list.
    bool is_anonymous;
    bool* is_listed;  // For each page.
  };

  struct Page {
    char* start;
    const Region* region;
    char* copy;  // This entry's own room. It is unused if the page was all zero.
    bool was_zero;
    int idle_checks;
  };

  static constexpr int max_regions = 1024;
  static constexpr int max_blocks = 512;
  static constexpr int max_pages = 1 << 16;

  void add_mapping(std::string_view line);
  void add_region(Range range, int idle_access, bool is_anonymous);
  bool& is_listed(const Region& region, const char* page) const;
  Range pages_to_list(const Region& region, Range bounds, char* page) const;
  void list(const Region& region, Range pages);
  void put_back(const Page& page) const;
  template <class Test>
  void unlist_if(Test is_done_with, bool frees_memory);
  char* round_up(char* address) const;
  void forget_blocks();
  void release(Range range);
  const Region& block_region() const { return regions_[region_count_ - 1]; }

  std::size_t page_bytes_;
  Region regions_[max_regions];
  int region_count_;
  Range blocks_[max_blocks];  // What the heap has grown by, and then by their addresses.
  int block_count_;
  Page pages_[max_pages];
  int page_count_;
  int pinned_count_;  // The first pages never leave the list.
  char* copies_;
  const char* zeros_;
  unsigned cases_;
  bool has_grown_;
  char map_text_[256 << 10];
};

}  // namespace refute::host
