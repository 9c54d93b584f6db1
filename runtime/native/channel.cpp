#include "runtime/native/channel.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>

#include "runtime/host_protocol.h"

namespace refute::host {
namespace {

void send_line(const char* line, int length) {
  if (syscall(SYS_write, reply_descriptor, line, length) != length) {
    leave();
  }
}

}  // namespace

void await_request(char** arguments) {
  // A line is written at once and is far shorter than a pipe's buffer, so one read takes it whole.
  static char line[64];
  const ssize_t length = syscall(SYS_read, request_descriptor, line, sizeof line);
  if (length <= 0) {
    leave();
  }
  line[length - 1] = '\0';
  if (length > 1) {
    arguments[1] = line;
  }
}

void reply_ready() {
  constexpr char line[] = "ready\n";
  send_line(line, sizeof line - 1);
}

void reply_ended(const char* how, int code, long peak_kb) {
  char line[64];
  send_line(line, std::snprintf(line, sizeof line, "%s %d %ld\n", how, code, peak_kb));
}

void reply_unfit(const char* reason, bool only_this_case) {
  char line[160];
  send_line(line, std::snprintf(line, sizeof line, "%s %.140s\n",
                                only_this_case ? "declined" : "unfit", reason));
  leave();
}

void leave() {
  syscall(SYS_exit_group, 0);
  __builtin_unreachable();
}

}  // namespace refute::host
