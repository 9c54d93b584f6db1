// A static program registers its unwind tables as it starts, and so does each case of a host. From
// GCC 13 on, that reads all of them, which takes far longer than a small case. The linker sends
// both calls here, and writes the index (--eh-frame-hdr) by which the unwinder then finds the
// tables.

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" {

void __wrap___register_frame_info(const void* /*tables*/, void* /*record*/) {}

void* __wrap___deregister_frame_info(const void* /*tables*/) {
  return nullptr;
}
}
// NOLINTEND(bugprone-reserved-identifier)
