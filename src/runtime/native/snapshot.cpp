#include "runtime/native/snapshot.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <iterator>

#include "runtime/native/cases.h"
#include "runtime/native/channel.h"
#include "runtime/native/machine.h"
#include "runtime/native/memory.h"

namespace refute::host {
namespace {

constexpr unsigned allowed_calls[] = {
    // The end of the host's own signal handlers, and the one-time initialisations of the libraries.
    SYS_rt_sigreturn, SYS_futex,
    // Questions.
    SYS_clock_gettime, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getrandom, SYS_getpid,
    SYS_gettid, SYS_sysinfo, SYS_clock_nanosleep,
    // The alarm of a switchboard in Python, which turns it off again.
    SYS_setitimer,
    // A way to end the host, which refute notices.
    SYS_rt_sigprocmask, SYS_tgkill};

// From now on, a system call of the program raises SIGSYS unless it leaves nothing behind. This
// guards fidelity, not security. False if the kernel does not offer the filter.
bool confine_to_undoable_calls() {
  constexpr unsigned char count = std::size(allowed_calls);
  sock_filter steps[count + 8] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[5])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, host_mark, count + 5, 0),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  sock_filter* next = steps + 3;
  for (unsigned char to_allow = count + 3; const unsigned number : allowed_calls) {
    *next++ = BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, to_allow--, 0);
  }
  // Python asks for every line whether it reads from a terminal.
  *next++ = BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_ioctl, 0, 2);
  *next++ = BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[1]));
  *next++ = BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, TCGETS, 1, 0);
  *next++ = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP);
  *next = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const sock_fprog filter{std::size(steps), steps};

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
      reply_unfit("it maps a file, or the stack of a thread");
    case SYS_rt_sigaction:
      reply_unfit("it starts a thread or handles a signal");
    default:
      reply_unfit("it makes system call", static_cast<int>(call.number));
  }
}

bool has_other_threads() {
  struct stat tasks {};
  system_call(SYS_newfstatat, AT_FDCWD, "/proc/self/task", &tasks);
  return tasks.st_nlink > 3;  // A folder has two links, and one for each folder in it.
}

bool is_plain_mapping(const SystemCall& call) {
  return call.number == SYS_mmap && call.arguments[2] == (PROT_READ | PROT_WRITE) &&
         call.arguments[3] == (MAP_PRIVATE | MAP_ANONYMOUS);
}

// Whether every case would get the same from it.
bool is_part_of_set_up(const SystemCall& call) {
  return is_plain_mapping(call) || call.number == SYS_munmap || call.number == SYS_mremap ||
         call.number == SYS_brk || call.number == SYS_madvise ||
         (call.number == SYS_write && call.arguments[0] == STDERR_FILENO);
}

// It lives in a shared mapping, which starts as zeros and is never restored.
class Snapshot {
 public:
  void start(bool takes_batches) {
    takes_batches_ = takes_batches;
    with_cases([](auto& cases) { cases.prepare(); });
    if (has_other_threads()) {
      reply_unfit("one of its libraries starts a thread");
    }
    if (!catch_signals() || !confine_to_undoable_calls()) {
      reply_unfit("this system does not allow a seccomp filter");
    }
    reply_ready();
  }

  void end_any_case(int exit_code) {
    if (is_taken()) {
      exit_code_ = exit_code;
      continue_on_stack(std::end(signal_stack_), [] { instance->run_next_case(); });
    }
  }

  static inline Snapshot* instance = nullptr;

 private:
  bool is_taken() const { return first_context_ != nullptr; }

  template <class Use>
  auto with_cases(Use use) -> decltype(use(std::declval<SingleCases&>())) {
    return takes_batches_ ? use(batched_cases_) : use(single_cases_);
  }

  bool catch_signals() {
    const stack_t own_stack{.ss_sp = first_signal_stack_, .ss_size = sizeof first_signal_stack_};
    struct sigaction action {};
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    action.sa_sigaction = [](int signal, siginfo_t* cause, void* context) {
      if (signal == SIGSYS) {
        instance->on_call(cause, static_cast<ucontext_t*>(context));
      } else {
        instance->on_fault(*cause);
      }
    };
    return system_call(SYS_sigaltstack, &own_stack, nullptr) == 0 &&
           libc::handle_signal(SIGSYS, &action, nullptr) == 0 &&
           libc::handle_signal(SIGSEGV, &action, nullptr) == 0;
  }

  void on_fault(const siginfo_t& cause) {
    if (cause.si_code <= 0 || !is_taken() ||
        !memory_.allow_write(static_cast<char*>(cause.si_addr))) {
      reply_ended("signal", SIGSEGV, 0);
      leave();
    }
  }

  void on_call(siginfo_t* cause, ucontext_t* context) {
    const SystemCall call = stopped_call(cause->si_syscall, context->uc_mcontext);
    if (!is_taken() && !is_part_of_set_up(call)) {
      take(call, cause, context);
    }
    if (call.number == SYS_exit_group) {
      exit_code_ = static_cast<int>(call.arguments[0]);
      run_next_case();
    }
    set_result(context->uc_mcontext, is_taken() ? answer(call) : system_call(call));
  }

  // This signal's frame holds the program's registers. It is kept for good, so later signals get
  // another stack.
  [[noreturn]] void take(const SystemCall& call, siginfo_t* cause, ucontext_t* context) {
    with_cases([](auto& cases) { cases.take_over(); });
    memory_.protect();
    context->uc_stack = {.ss_sp = signal_stack_, .ss_size = sizeof signal_stack_};
    first_call_ = call;
    first_cause_ = cause;
    first_context_ = context;
    // The kernel does not change a signal stack that is in use.
    continue_on_stack(std::end(signal_stack_), [] {
      system_call(SYS_sigaltstack, &instance->first_context_->uc_stack, nullptr);
      instance->start_case();
    });
  }

  [[noreturn]] void start_case() {
    with_cases([](auto& cases) { cases.start(); });
    while (first_call_.number == SYS_exit_group) {  // It neither reads nor prints.
      exit_code_ = static_cast<int>(first_call_.arguments[0]);
      finish_case();
      with_cases([](auto& cases) { cases.start(); });
    }
    set_result(first_context_->uc_mcontext, answer(first_call_));
    return_from_signal(first_cause_, first_context_);
  }

  void finish_case() {
    // A case that keeps to the listed pages sets no new peak worth a system call.
    if (memory_.has_grown()) {
      rusage usage{};
      system_call(SYS_getrusage, RUSAGE_THREAD, &usage);
      peak_kb_ = usage.ru_maxrss;
    }
    with_cases([&](auto& cases) { cases.finish(exit_code_ & 0xff, peak_kb_); });
    memory_.restore();
  }

  [[noreturn]] void run_next_case() {
    finish_case();
    start_case();
  }

  long answer(const SystemCall& call) {
    const long first = call.arguments[0];
    if (call.number == SYS_read && static_cast<int>(first) == request_descriptor) {
      return copy_request(pointer_from<char>(call.arguments[1]), call.arguments[2]);
    }
    if (const auto result = with_cases([&](auto& cases) { return cases.answer(call); })) {
      return *result;
    }
    if (is_plain_mapping(call)) {
      return reinterpret_cast<long>(memory_.map_block(call.arguments[1]));
    }
    if (call.number == SYS_rt_sigaction && first == SIGPROF) {
      return system_call(call);
    }
    switch (call.number) {
      case SYS_munmap:
        memory_.unmap_block(pointer_from<char>(first));
        return 0;
      case SYS_brk:
        return reinterpret_cast<long>(memory_.move_heap_end(pointer_from<char>(first)));
      case SYS_mremap:
      case SYS_madvise:
        return -ENOMEM;  // The allocator does without them.
      default:
        refuse_call(call);
    }
  }

  long copy_request(char* room, std::size_t room_bytes) {
    const char* const line = with_cases([](auto& cases) { return cases.request(); });
    const std::size_t length = std::min(std::strlen(line), room_bytes - 1);
    std::copy_n(line, length, room);
    room[length] = '\n';
    return static_cast<long>(length + 1);
  }

  bool takes_batches_;
  BatchedCases batched_cases_;
  SingleCases single_cases_;
  Memory memory_;
  SystemCall first_call_;
  siginfo_t* first_cause_;
  ucontext_t* first_context_;
  int exit_code_;
  long peak_kb_;
  alignas(16) char first_signal_stack_[128 << 10];
  alignas(16) char signal_stack_[128 << 10];
};

}  // namespace

void start_snapshot_host(bool takes_batches) {
  Snapshot::instance = reinterpret_cast<Snapshot*>(map_pages(sizeof(Snapshot), MAP_SHARED));
  if (Snapshot::instance == nullptr) {
    reply_unfit("the system refused it memory");
  }
  Snapshot::instance->start(takes_batches);
}

void end_any_case(int exit_code) {
  if (Snapshot::instance != nullptr) {
    Snapshot::instance->end_any_case(exit_code);
  }
}

}  // namespace refute::host
