// The hosts for C and C++. They are linked into the user's program, and take over from a
// constructor that runs before the program's own static initialisers.
//
//   snapshot  Runs every case in this one process. The linker sends _exit() here (--wrap), after
//             exit() has run the destructors and flushed the streams as usual. The host then
//             restores the memory as it was, and goes on to the batch's next case.
//   one-heap  The same, and it takes programs that allocate large blocks; see MemoryImage.
//   fork      Runs every case in a child of its own.
//   start     Ends at once, which shows that the program can be loaded.
//
// A host works on a stack of its own. Each case begins with a return from that constructor, on the
// program's stack as it was then, just as in a fresh process.

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csetjmp>
#include <new>
#include <string_view>

#include "runtime/host_protocol.h"
#include "runtime/native/channel.h"
#include "runtime/native/machine.h"
#include "runtime/native/memory.h"
#include "runtime/native/snapshot.h"

// Symbols of the linker and the libraries, under names that C++ lets us use.
[[noreturn]] void real_exit(int) asm("__real__exit");
[[noreturn]] void wrapped_exit(int code) asm("__wrap__exit");
// std::ios_base::Init, which is absent unless the program uses iostreams.
[[gnu::weak]] void open_iostreams(void*) asm("_ZNSt8ios_base4InitC1Ev");
[[gnu::weak]] void flush_iostreams(void*) asm("_ZNSt8ios_base4InitD1Ev");

namespace refute::host {
namespace {

// In a mapping of its own, so that restoring the program's memory leaves it alone.
struct State {
  std::string_view mode;
  char** arguments;
  std::jmp_buf case_start;
  StackImage program_stack;
  Snapshot snapshot;
  bool catches_exit;
  int exit_code;
  alignas(16) char own_stack[256 << 10];
};

State* state = nullptr;

[[noreturn]] void continue_as_host(void (*function)()) {
  continue_on_stack(std::end(state->own_stack), function);
}

[[noreturn]] void start_program() {
  _longjmp(state->case_start, 1);
}

[[noreturn]] void serve_from_snapshot() {
  state->catches_exit = true;
  state->snapshot.take(state->program_stack, state->mode == "one-heap");
  state->snapshot.start_case(state->arguments);
  start_program();
}

[[noreturn]] void undo_case() {
  state->snapshot.end_case(state->exit_code);
  state->snapshot.start_case(state->arguments);
  start_program();
}

[[noreturn]] void serve_by_forking() {
  reply_ready();
  while (true) {
    place_argument(await_request(), state->arguments);
    const int child = libc::fork_process();
    if (child == 0) {
      system_call(SYS_setpgid, 0, 0);
      system_call(SYS_close, request_descriptor);
      system_call(SYS_close, reply_descriptor);
      state->program_stack.restore();
      start_program();
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || system_call(SYS_wait4, child, &status, 0, &usage) < 0) {
      reply_unfit("the system refused to fork it");
    }
    // What it left running could write into the next case's output.
    system_call(SYS_kill, -child, SIGKILL);
    if (WIFEXITED(status)) {
      reply_ended("exit", WEXITSTATUS(status), usage.ru_maxrss);
    } else {
      reply_ended("signal", WTERMSIG(status), usage.ru_maxrss);
    }
  }
}

[[noreturn]] void serve() {
  if (state->mode == "start") {
    leave();
  }
  if (!state->program_stack.measure_depth()) {
    reply_unfit("its stack has no limit");
  }
  if (state->mode == "fork") {
    serve_by_forking();
  }
  serve_from_snapshot();
}

// Setting up the locale and the streams takes longer than a small case, so a host does it only
// once. A fresh process does it here too, so that both leave the same bytes on the stack.
void prepare_iostreams() {
  static char object;
  if (open_iostreams != nullptr && flush_iostreams != nullptr) {
    open_iostreams(&object);
    libc::at_exit(flush_iostreams, &object, nullptr);
  }
}

// Empty in a fresh process. The variable is blanked, so that no child of the program sees it.
std::string_view take_mode(char** environment) {
  for (; *environment != nullptr; ++environment) {
    if (std::string_view setting = *environment; setting.starts_with(mode_setting)) {
      (*environment)[0] = '_';
      setting.remove_prefix(mode_setting.size());
      return setting;
    }
  }
  return {};
}

[[gnu::constructor(101)]] void take_over(int /*count*/, char** arguments, char** environment) {
  const std::string_view mode = take_mode(environment);
  prepare_iostreams();
  if (mode.empty()) {
    return;
  }
  char* const pages = map_pages(sizeof(State), MAP_PRIVATE | MAP_ANONYMOUS);
  if (pages == nullptr) {
    reply_unfit("the system refused it memory");
  }
  state = new (pages) State;
  state->mode = mode;
  state->arguments = arguments;
  if (_setjmp(state->case_start) == 0) {
    // The kernel puts the arguments just above the first frame.
    state->program_stack.capture(reinterpret_cast<char*>(arguments), libc::page_bytes());
    continue_as_host(serve);
  }
}

}  // namespace
}  // namespace refute::host

void wrapped_exit(int code) {
  using namespace refute::host;
  if (state == nullptr || !state->catches_exit) {
    real_exit(code);
  }
  state->exit_code = code & 0xff;
  continue_as_host(undo_case);
}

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
