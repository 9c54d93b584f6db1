#pragma once

// Stands before libstdc++'s header of this name, so that a container says which index was bad.

#pragma GCC system_header

#include_next <debug/assertions.h>

#ifdef __glibcxx_requires_subscript

extern "C" int __refute_print(int, const char*, ...) __asm__("dprintf");

#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index)                                               \
  do {                                                                                    \
    if ((index) >= this->size()) {                                                        \
      __refute_print(2, "\nBad subscript: index %ld out of bounds for a size of %lu\n",   \
                     static_cast<long>(index), static_cast<unsigned long>(this->size())); \
      __builtin_abort();                                                                  \
    }                                                                                     \
  } while (false)

#endif
