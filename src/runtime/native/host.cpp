// The hosts for C and C++. They are linked into the user's program, and take over from a
// constructor that runs before the program's own static initialisers.
//
//   batches   Runs every case in this one process, from a snapshot; see snapshot.h.
//   files     The same for one case at a time, which may use files. It repeats the set-up too.
//   fork      Runs every case in a child of its own.
//   start     Ends at once, which shows that the program can be loaded.
//
// A host works on a stack of its own, and starts the program with a return from that constructor.
// So a local variable that is read before it is set holds what it would in a fresh process.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csetjmp>
#include <iterator>
#include <string_view>

#include "runtime/host_protocol.h"
#include "runtime/native/channel.h"
#include "runtime/native/machine.h"
#include "runtime/native/snapshot.h"

// std::ios_base::Init, which is absent unless the program uses iostreams.
[[gnu::weak]] void open_iostreams(void*) asm("_ZNSt8ios_base4InitC1Ev");
[[gnu::weak]] void flush_iostreams(void*) asm("_ZNSt8ios_base4InitD1Ev");

namespace refute::host {
namespace {

struct State {
  std::string_view mode;
  char** arguments;
  char request[max_request_bytes];
  std::jmp_buf case_start;
  alignas(16) char own_stack[256 << 10];
};

State* state = nullptr;

// Puts the word that the request holds, if any, among the program's arguments.
[[noreturn]] void start_program() {
  if (char* const request = state->request; request[0] != '\0') {
    state->arguments[1 + request[0] - '0'] = request + 2;
  }
  _longjmp(state->case_start, 1);
}

[[noreturn]] void serve_from_snapshot() {
  const bool takes_batches = state->mode == "batches";
  start_snapshot_host(takes_batches);
  if (state->arguments[1] != nullptr || !takes_batches) {
    const long length = raw_system_call(SYS_read, request_descriptor,
                                        reinterpret_cast<long>(state->request), max_request_bytes);
    state->request[length - 1] = '\0';
  }
  start_program();
}

[[noreturn]] void serve_by_forking() {
  reply_ready();
  while (true) {
    await_request(state->request);
    const int child = libc::fork_process();
    if (child == 0) {
      system_call(SYS_setpgid, 0, 0);
      system_call(SYS_close, request_descriptor);
      system_call(SYS_close, reply_descriptor);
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
  state = reinterpret_cast<State*>(map_pages(sizeof(State)));
  if (state == nullptr) {
    reply_unfit("the system refused it memory");
  }
  state->mode = mode;
  state->arguments = arguments;
  if (_setjmp(state->case_start) == 0) {
    continue_on_stack(std::end(state->own_stack), serve);
  }
}

}  // namespace
}  // namespace refute::host
