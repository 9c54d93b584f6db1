// The linker sends these calls of the libraries here (--wrap), which saves a case from entering the
// kernel.

#include <algorithm>
#include <cerrno>

#include "runtime/native/machine.h"
#include "runtime/native/snapshot.h"
#include "runtime/native/streams.h"

namespace refute::host {
namespace {

long with_errno(long result) {
  if (result < 0) {
    errno = static_cast<int>(-result);
  }
  return std::max(result, -1L);
}

// As the program's own call, which a host's filter stops.
template <class... Arguments>
long unmarked_call(long number, Arguments... arguments) {
  return raw_system_call(number, long(arguments)...);
}

}  // namespace

// The C++ library calls read() and write(), and stdio the names with underscores. Those differ
// between versions of it, so nothing here refers to them.
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" {

long __real_read(int descriptor, char* bytes, std::size_t size);
long __real_write(int descriptor, const char* bytes, std::size_t size);

long __wrap___read(int descriptor, char* bytes, std::size_t size) {
  return with_errno(Streams::hosted != nullptr ? Streams::hosted->read(descriptor, bytes, size)
                                               : unmarked_call(SYS_read, descriptor, bytes, size));
}

long __wrap___write(int descriptor, const char* bytes, std::size_t size) {
  return with_errno(Streams::hosted != nullptr ? Streams::hosted->write(descriptor, bytes, size)
                                               : unmarked_call(SYS_write, descriptor, bytes, size));
}

long __wrap___lseek64(int descriptor, long offset, int origin) {
  return with_errno(Streams::hosted != nullptr
                        ? Streams::hosted->seek(descriptor, offset, origin)
                        : unmarked_call(SYS_lseek, descriptor, offset, origin));
}

int __wrap___fstat64(int descriptor, void* status) {
  return static_cast<int>(with_errno(Streams::hosted != nullptr
                                         ? Streams::hosted->describe(descriptor, status)
                                         : unmarked_call(SYS_fstat, descriptor, status)));
}

long __wrap_read(int descriptor, char* bytes, std::size_t size) {
  return (Streams::hosted != nullptr ? __wrap___read : __real_read)(descriptor, bytes, size);
}

long __wrap_write(int descriptor, const char* bytes, std::size_t size) {
  return (Streams::hosted != nullptr ? __wrap___write : __real_write)(descriptor, bytes, size);
}

[[noreturn]] void __real__exit(int code);

// exit() has run the destructors and flushed the streams by now.
[[noreturn]] void __wrap__exit(int code) {
  end_any_case(code);
  __real__exit(code);
}

// A static program registers its unwind tables as it starts. From GCC 13 on, that reads all of
// them, which takes far longer than a small case. The linker writes an index (--eh-frame-hdr), by
// which the unwinder finds the tables without that.
void __wrap___register_frame_info(const void* /*tables*/, void* /*record*/) {}

void* __wrap___deregister_frame_info(const void* /*tables*/) {
  return nullptr;
}
}
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace refute::host
