#pragma once

#include <functional>
#include <vector>

namespace refute {

// The cores that this process may run on.
int core_count();

using Tasks = std::vector<std::function<void()>>;

// On all cores. If several tasks throw, the error of the first in the list is passed on.
void run_in_parallel(const Tasks& tasks);

// While it lives, this thread stays on its present core.
//
// Two processes that take turns are fastest on one core. Left alone, the scheduler wakes each on an
// idle one, and that costs more than a small case does.
class CorePin {
 public:
  CorePin();
  CorePin(const CorePin&) = delete;
  CorePin& operator=(const CorePin&) = delete;
  ~CorePin();

  int core() const { return core_; }

 private:
  int core_;
};

inline constexpr int any_core = -1;

// Only a matter of speed, so a refusal is ignored.
void move_to_core(int process, int core);

}  // namespace refute
