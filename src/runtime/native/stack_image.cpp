#include "runtime/native/stack_image.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include "runtime/native/machine.h"

namespace refute::host {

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

}  // namespace refute::host
