// Linked into a program that is built with -fsanitize-coverage=trace-pc, to fill its ProfileFile.
// Counts are exact, but miss the time in the libraries, such as memmove's. Samples see that too.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unwind.h>

#include <string_view>

#include "runtime/native/machine.h"
#include "runtime/profile_file.h"

namespace refute {
namespace {

ProfileFile* profile = nullptr;

void attach_file(int /*count*/, char** /*arguments*/, char** /*environment*/) {
  const long file =
      host::system_call(SYS_openat, AT_FDCWD, ProfileFile::name, O_RDWR | O_CREAT, 0600);
  if (host::system_call(SYS_ftruncate, file, sizeof(ProfileFile)) == 0) {
    profile = host::map_file<ProfileFile>(static_cast<int>(file));
  }
  host::system_call(SYS_close, file);
}

[[gnu::used, gnu::section(".preinit_array")]] const auto attach_early = attach_file;

_Unwind_Reason_Code note_frame(_Unwind_Context* context, void* counter) {
  std::size_t& depth = *static_cast<std::size_t*>(counter);
  int is_interrupted = 0;
  const std::uintptr_t address = _Unwind_GetIPInfo(context, &is_interrupted);
  // A return address may already belong to the line after the call.
  profile->samples[profile->sample_count][depth] = address - (is_interrupted != 0 ? 0 : 1);
  return ++depth < ProfileFile::max_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void take_sample(int /*signal*/) {
  if (profile->sample_count < ProfileFile::max_samples) {
    std::size_t depth = 0;
    _Unwind_Backtrace(note_frame, &depth);
    ++profile->sample_count;
  }
}

[[gnu::constructor]] void start_sampling(int /*count*/, char** /*arguments*/, char** environment) {
  while (*environment != nullptr &&
         std::string_view(*environment) != ProfileFile::sampling_setting) {
    ++environment;
  }
  if (*environment == nullptr || profile == nullptr) {
    return;
  }
  take_sample(0);  // The first unwinding allocates memory, which a signal handler must not.
  struct sigaction action {};
  action.sa_handler = take_sample;
  action.sa_flags = SA_RESTART;
  host::libc::handle_signal(SIGPROF, &action, nullptr);
  constexpr timeval step{0, 4000};
  const itimerval timer{step, step};
  host::system_call(SYS_setitimer, ITIMER_PROF, &timer, 0);
}

}  // namespace
}  // namespace refute

// NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler chooses this name.
extern "C" void __sanitizer_cov_trace_pc() {
  if (refute::profile != nullptr) {
    const auto address = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
    // A call takes at least four bytes, so neighbouring blocks never share a slot.
    ++refute::profile->block_counts[address / 4 % refute::ProfileFile::max_blocks];
  }
}
