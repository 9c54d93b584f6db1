#pragma once

// Stands before libstdc++'s header of this name. A bad subscript is reported as UBSan would, and
// the program goes on, since `&a[n]` touches nothing: ASan then sees whether the element is used.

#pragma GCC system_header

#include_next <debug/assertions.h>

#ifdef __glibcxx_requires_subscript

extern "C" int __refute_print(int, const char*, ...) __asm__("dprintf");
extern "C" void __sanitizer_print_stack_trace();

inline void __refute_bad_subscript(unsigned long index, unsigned long size) {
  // Reports are slow, and harmless ones at the end must not use up those for the others.
  static int reports[2];
  if (++reports[index == size] <= 2) {
    __refute_print(2, "\nsubscript: runtime error: index %ld out of bounds for a size of %lu\n",
                   static_cast<long>(index), size);
    __sanitizer_print_stack_trace();
  }
}

#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index)        \
  do {                                             \
    if ((index) >= this->size()) {                 \
      __refute_bad_subscript(index, this->size()); \
    }                                              \
  } while (false)

#endif
