// Linked into a switchboard in C or C++; engine/fix/switchboard.h explains it.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "runtime/switchboard/protocol.h"

extern "C" {
unsigned refute_variant = 0;
}

namespace refute::switchboard {
namespace {

unsigned long chosen_slot = 0;
unsigned long calls = 0;
unsigned long steps = 0;
unsigned long deadline = 0;
bool is_reached[max_slots];

unsigned long microseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1'000'000 + now.tv_nsec / 1000;
}

// Past the program's own buffers, which may be flushed at any time, or never.
template <class... Values>
void say(const char* format, Values... values) {
  char text[max_value_bytes];
  std::snprintf(text, sizeof text, format, values...);
  if (write(STDOUT_FILENO, text, std::strlen(text)) < 0) {
    _exit(1);
  }
}

// It runs after a host has put in this case's argument, and before the program's own initialisers.
[[gnu::constructor(102)]] void read_choice(int /*count*/, char** arguments) {
  char* rest = arguments[1];
  chosen_slot = std::strtoul(rest, &rest, 10);
  refute_variant = std::strtoul(rest + 1, &rest, 10);
  deadline = microseconds() + std::strtoul(rest + 1, &rest, 10);
}

}  // namespace

extern "C" {

unsigned refute_at(unsigned slot) {
  if (++calls % calls_between_clock_readings == 0 && microseconds() > deadline) {
    _exit(out_of_time_code);
  }
  if (chosen_slot == no_slot && refute_variant == reports_slots && !is_reached[slot]) {
    is_reached[slot] = true;
    say("%c%u\n", report_mark, slot);
  }
  return slot == chosen_slot ? 1 : 0;
}

unsigned refute_step(unsigned line) {
  if (++steps > max_steps) {
    _exit(0);
  }
  say("%c%u\n", report_mark, line);
  return 0;
}

void refute_show_text(const char* text) {
  say("%s", text);
}

void refute_show_number(long double number) {
  say(number == static_cast<long long>(number) ? "%.0Lf" : "%.10Lg", number);
}
}

}  // namespace refute::switchboard
