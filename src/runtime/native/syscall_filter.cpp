#include "runtime/native/syscall_filter.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

#include <cstddef>
#include <iterator>

#include "runtime/native/channel.h"

namespace refute::host {
namespace {

constexpr unsigned allowed_calls[] = {
    // The end of the host's own signal handlers, and the one-time initialisations of the libraries.
    SYS_rt_sigreturn, SYS_futex,
    // Questions.
    SYS_clock_gettime, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getrandom, SYS_getpid,
    SYS_gettid, SYS_sysinfo, SYS_clock_nanosleep,
    // Ways to end the host, which refute notices.
    SYS_exit_group, SYS_rt_sigprocmask, SYS_tgkill};

}  // namespace

bool confine_to_undoable_calls() {
  constexpr unsigned char count = std::size(allowed_calls);
  sock_filter steps[count + 5] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[5])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, host_mark, count + 2, 0),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (unsigned char index = 0; index < count; ++index) {
    const auto to_allow = static_cast<unsigned char>(count - index);
    steps[3 + index] = BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, allowed_calls[index], to_allow, 0);
  }
  steps[count + 3] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP);
  steps[count + 4] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const sock_fprog filter{count + 5, steps};

  // Without SPEC_ALLOW, some kernels slow a filtered process down with a Spectre mitigation.
  return system_call(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1) == 0 &&
         system_call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                     &filter) == 0;
}

void refuse_call(const SystemCall& call) {
  switch (call.number) {
    case SYS_clone:
    case SYS_clone3:
      reply_unfit("it starts a thread or a process");
    case SYS_openat:
      reply_unfit("it opens a file");
    case SYS_mmap:
      // Often only on large inputs, or for the message of a failed assertion.
      reply_declined("it maps memory, as for a large block");
    case SYS_rt_sigaction:
      reply_unfit("it starts a thread or handles a signal");
    default:
      reply_unfit("it makes system call", static_cast<int>(call.number));
  }
}

}  // namespace refute::host
