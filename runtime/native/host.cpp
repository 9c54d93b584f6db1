// The hosts for C and C++. They are linked into the user's program, and take over from a
// constructor that runs before the program's own static initialisers.
//
//   snapshot  Runs every case in this one process. The linker sends _exit() here (--wrap), after
//             exit() has run the destructors and flushed the streams as usual. The host jumps back
//             and restores the memory as it was.
//   one-heap  The same, and it takes programs that allocate large blocks; see MemoryImage.
//   fork      Runs every case in a child of its own.

#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "runtime/host_protocol.h"
#include "runtime/native/channel.h"
#include "runtime/native/memory_image.h"
#include "runtime/native/syscall_filter.h"

using Initialiser = void (*)(int, char**, char**);

// Symbols of the linker and the libraries, under names that C++ lets us use.
extern const Initialiser initialisers_begin[] asm("__init_array_start");
extern const Initialiser initialisers_end[] asm("__init_array_end");
int program_main(int, char**, char**) asm("main");
[[noreturn]] void real_exit(int) asm("__real__exit");
[[noreturn]] void wrapped_exit(int code) asm("__wrap__exit");
// std::ios_base::Init, which is absent unless the program uses iostreams.
[[gnu::weak]] void open_iostreams(void*) asm("_ZNSt8ios_base4InitC1Ev");
[[gnu::weak]] void flush_iostreams(void*) asm("_ZNSt8ios_base4InitD1Ev");

namespace refute::host {
namespace {

std::jmp_buf* case_over = nullptr;
int exit_code = 0;

// The priority has to be on the first declaration, or GCC drops it.
[[gnu::constructor(101)]] void take_over(int count, char** arguments, char** environment);

// Setting up the locale and the streams takes longer than a small case, so it is done only once.
void prepare_iostreams() {
  static char object;
  if (open_iostreams != nullptr && flush_iostreams != nullptr) {
    open_iostreams(&object);
    std::atexit([] { flush_iostreams(&object); });
  }
}

// What the C library would do after take_over() returned.
[[noreturn]] void run_program(int count, char** arguments, char** environment) {
  const Initialiser* next = initialisers_begin;
  while (*next != take_over) {
    ++next;
  }
  while (++next != initialisers_end) {
    (*next)(count, arguments, environment);
  }
  std::exit(program_main(count, arguments, environment));
}

[[noreturn]] void serve_from_snapshot(bool one_heap, int count, char** arguments,
                                      char** environment) {
  std::jmp_buf here;
  case_over = &here;
  std::fenv_t rounding;
  std::fegetenv(&rounding);
  // The program may close a standard stream, as testlib does.
  long spare_streams[3];
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    spare_streams[stream] = syscall(SYS_dup, stream);
  }
  MemoryImage image;
  if (const char* reason = image.capture(one_heap)) {
    reply_unfit(reason);
  }
  if (!confine_to_undoable_calls()) {
    reply_unfit("this system does not allow a seccomp filter");
  }
  reply_ready();
  if (setjmp(here) != 0) {
    const int code = exit_code;
    image.restore();
    std::fesetenv(&rounding);
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
      syscall(SYS_dup3, spare_streams[stream], stream, 0);
    }
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    reply_ended("exit", code, usage.ru_maxrss);
  }
  await_request(arguments);
  run_program(count, arguments, environment);
}

// Returns in each child.
void serve_by_forking(char** arguments) {
  reply_ready();
  while (true) {
    await_request(arguments);
    const pid_t child = fork();
    if (child == 0) {
      setpgid(0, 0);
      syscall(SYS_close, request_descriptor);
      syscall(SYS_close, reply_descriptor);
      return;
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
      reply_unfit("the system refused to fork it");
    }
    syscall(SYS_kill, -child,
            SIGKILL);  // What it left running could write into the next case's output.
    if (WIFEXITED(status)) {
      reply_ended("exit", WEXITSTATUS(status), usage.ru_maxrss);
    } else {
      reply_ended("signal", WTERMSIG(status), usage.ru_maxrss);
    }
  }
}

void take_over(int count, char** arguments, char** environment) {
  const char* const mode = std::getenv(mode_variable);
  if (mode == nullptr) {
    return;
  }
  unsetenv(mode_variable);
  prepare_iostreams();
  if (std::strcmp(mode, "fork") != 0) {
    serve_from_snapshot(std::strcmp(mode, "one-heap") == 0, count, arguments, environment);
  }
  serve_by_forking(arguments);
}

}  // namespace
}  // namespace refute::host

void wrapped_exit(int code) {
  if (refute::host::case_over == nullptr) {
    real_exit(code);
  }
  refute::host::exit_code = code & 0xff;
  std::longjmp(*refute::host::case_over, 1);
}
