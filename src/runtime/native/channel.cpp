#include "runtime/native/channel.h"

#include <algorithm>
#include <charconv>

#include "runtime/host_protocol.h"
#include "runtime/native/machine.h"

namespace refute::host {
namespace {

char* put_word(char* end, std::string_view word) {
  return std::ranges::copy(word, end).out;
}

char* put_word(char* end, long number) {
  constexpr int max_digits = 20;
  return std::to_chars(end, end + max_digits, number).ptr;
}

// The words are short and fixed, so they always fit.
template <class... Words>
void send_line(Words... words) {
  char line[200];
  char* end = line;
  ((end = put_word(put_word(end, words), " ")), ...);
  end[-1] = '\n';
  if (system_call(SYS_write, reply_descriptor, line, end - line) != end - line) {
    leave();
  }
}

}  // namespace

void await_request(char* line) {
  // A line is written at once and is far shorter than a pipe's buffer, so one read takes it whole.
  const long length = system_call(SYS_read, request_descriptor, line, max_request_bytes);
  if (length <= 0) {
    leave();
  }
  line[length - 1] = '\0';
}

void reply_done() {
  send_line("done");
}

void reply_ready() {
  send_line("ready");
}

void reply_ended(std::string_view how, int code, long peak_kb) {
  send_line(how, code, peak_kb);
}

void reply_unfit(std::string_view reason) {
  send_line("unfit", reason);
  leave();
}

void reply_unfit(std::string_view reason, int number) {
  send_line("unfit", reason, number);
  leave();
}

void reply_declined(std::string_view reason) {
  send_line("declined", reason);
  leave();
}

void leave() {
  system_call(SYS_exit_group, 0);
  __builtin_unreachable();
}

}  // namespace refute::host
