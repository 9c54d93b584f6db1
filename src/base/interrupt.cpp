#include "base/interrupt.h"

#include <atomic>
#include <csignal>

namespace refute {
namespace {

std::atomic<bool> interrupt_arrived = false;
std::atomic<bool> run_abandoned = false;

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_arrived = true; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup, a hang-up is meant to be ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
    sigaction(SIGHUP, &action, nullptr);
  }
}

bool interrupted() {
  return interrupt_arrived.load(std::memory_order_relaxed) ||
         run_abandoned.load(std::memory_order_relaxed);
}

void abandon_run(bool abandons) {
  run_abandoned = abandons;
}

bool is_run_abandoned() {
  return run_abandoned && !interrupt_arrived;
}

void throw_if_interrupted() {
  if (interrupted()) {
    throw Interrupted();
  }
}

}  // namespace refute
