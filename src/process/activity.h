#pragma once

#include <cstdint>

namespace refute {

enum class Activity : std::uint8_t {
  working,
  reading,  // It waits for the pipe.
  asleep,   // It waits for something else, or the kernel does not say for what.
};

// What a process, with its threads and its descendants, does at this moment.
Activity activity_of(int process, int pipe);

}  // namespace refute
