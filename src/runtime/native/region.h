#pragma once

#include <cstddef>

namespace refute::host {

// A part of the program's memory, with what it holds when a case starts.
struct Region {
  char* start;
  std::size_t size;
  const char* copy;  // Null if it is all zero.
};

}  // namespace refute::host
