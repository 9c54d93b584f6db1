#pragma once

#include <hwy/base.h>

// Vectors stay in registers only if a kernel is inlined whole. Under sanitizers that would take
// minutes to compile, so there the compiler decides.
#if HWY_IS_DEBUG_BUILD
#define REFUTE_INLINE inline
#else
#define REFUTE_INLINE HWY_INLINE
#endif
