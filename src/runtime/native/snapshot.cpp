#include "runtime/native/snapshot.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "runtime/native/channel.h"
#include "runtime/native/machine.h"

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

// From now on, a system call of the program raises SIGSYS unless it leaves nothing behind. This
// guards fidelity, not security. False if the kernel does not offer the filter.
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

// Replies that the host cannot undo this call (a thread, a file, a mapping), and ends.
[[noreturn]] void refuse_call(const SystemCall& call) {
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

Snapshot* taken = nullptr;

}  // namespace

void Snapshot::take(const StackImage& stack, bool one_heap) {
  batch_ = reinterpret_cast<Batch*>(map_pages(sizeof(Batch), MAP_SHARED, STDIN_FILENO));
  if (batch_ == nullptr) {
    reply_unfit("the system refused it memory");
  }
  // Globals are set first, so that the image has them too.
  taken = this;
  streams_.take_over();
  floating_point_.save();
  if (const char* reason = memory_.capture(one_heap)) {
    reply_unfit(reason);
  }
  if (!catch_signals() || !confine_to_undoable_calls()) {
    reply_unfit("this system does not allow a seccomp filter");
  }
  stack.restore();
  pages_.start(memory_, stack);
  case_ = 0;
  peak_kb_ = 0;
  reply_ready();
}

void Snapshot::start_case(char** arguments) {
  if (case_ == 0) {
    char request = 0;
    if (system_call(SYS_read, request_descriptor, &request, 1) <= 0) {
      leave();
    }
    output_start_ = 0;
    start_ticks_ = clock_ticks();
  }
  BatchCase& test = batch_->cases[case_];
  const std::uint32_t input_start = case_ == 0 ? 0 : batch_->cases[case_ - 1].input_end;
  streams_.open({batch_->inputs + input_start, batch_->inputs + test.input_end},
                std::span(batch_->outputs).subspan(output_start_));
  place_argument(test.argument, arguments);
}

void Snapshot::end_case(int exit_code) {
  // A case that keeps to the listed pages sets no new peak worth a system call.
  if (!pages_.restore() || peak_kb_ == 0) {
    rusage usage{};
    system_call(SYS_getrusage, RUSAGE_THREAD, &usage);
    peak_kb_ = usage.ru_maxrss;
  }
  floating_point_.restore();
  BatchCase& test = batch_->cases[case_];
  test.output_end = output_start_ += streams_.output_size();
  test.exit_code = exit_code;
  test.peak_kb = peak_kb_;
  const std::uint64_t now = clock_ticks();
  test.ticks = now - start_ticks_;
  start_ticks_ = now;
  batch_->finished.store(++case_, std::memory_order_release);
  if (case_ >= batch_->count) {
    case_ = 0;
    reply_done();
  }
}

void Snapshot::on_signal(int signal, siginfo_t* cause, void* context) {
  if (signal == SIGSYS) {
    mcontext_t& registers = static_cast<ucontext_t*>(context)->uc_mcontext;
    set_result(registers, taken->answer(stopped_call(cause->si_syscall, registers)));
  } else if (cause->si_code <= 0 ||
             !taken->pages_.allow_write(static_cast<char*>(cause->si_addr))) {
    reply_ended("signal", signal, 0);
    leave();
  }
}

bool Snapshot::catch_signals() {
  const stack_t own_stack{.ss_sp = signal_stack_, .ss_size = sizeof signal_stack_};
  struct sigaction action {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  return system_call(SYS_sigaltstack, &own_stack, nullptr) == 0 &&
         libc::handle_signal(SIGSYS, &action, nullptr) == 0 &&
         libc::handle_signal(SIGSEGV, &action, nullptr) == 0;
}

long Snapshot::answer(const SystemCall& call) {
  if (std::ranges::count(Streams::calls, call.number) > 0) {
    return streams_.answer(call);
  }
  if (call.number != SYS_brk && call.number != SYS_madvise) {
    refuse_call(call);
  }
  // These change pages with no write to them.
  pages_.give_up();
  return system_call(call.number, call.arguments[0], call.arguments[1], call.arguments[2]);
}

}  // namespace refute::host
