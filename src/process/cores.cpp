#include "process/cores.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>

namespace refute {
namespace {

const cpu_set_t& allowed_cores() {
  static const cpu_set_t allowed = [] {
    cpu_set_t cores{};
    sched_getaffinity(getpid(), sizeof cores, &cores);
    return cores;
  }();
  return allowed;
}

}  // namespace

int core_count() {
  return std::max(1, CPU_COUNT(&allowed_cores()));
}

CorePin::CorePin() : core_(sched_getcpu()) {
  move_to_core(0, core_);
}

CorePin::~CorePin() {
  move_to_core(0, any_core);
}

void move_to_core(int process, int core) {
  cpu_set_t cores = allowed_cores();
  if (core != any_core) {
    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
  }
  sched_setaffinity(process, sizeof cores, &cores);
}

void run_in_parallel(const Tasks& tasks) {
  std::vector<std::packaged_task<void()>> queue(tasks.begin(), tasks.end());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(core_count());
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t at = next++; at < queue.size(); at = next++) {
        queue[at]();
      }
    });
  }
  std::ranges::for_each(workers, &std::future<void>::get);
  std::ranges::for_each(queue, [](auto& task) { task.get_future().get(); });
}

}  // namespace refute
