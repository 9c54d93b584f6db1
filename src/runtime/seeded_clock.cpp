// The clock that a generator in C or C++ sees. It follows the seed, so that srand(time(0)) gives
// a new case for every seed and the same case for the same seed. The linker sends the C library's
// clocks here (--wrap).

#include <sys/time.h>

#include <cstdint>
#include <ctime>

#include "base/random.h"

namespace refute {
namespace {

constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;
// Every reading moves it on, so that a loop that waits for it ends.
constexpr std::int64_t tick_nanoseconds = 100'000;

std::int64_t now_nanoseconds = 0;

// After the host's constructor, so it runs for every case.
[[gnu::constructor(102)]] void set_clock(int count, char** arguments) {
  constexpr std::int64_t span = nanoseconds_per_second * nanoseconds_per_second;  // 31 years.
  std::uint64_t seed = hash_text(count > 1 ? arguments[1] : "");
  for (int further = 2; further < count; ++further) {
    seed = scramble(seed) + hash_text(arguments[further]);
  }
  now_nanoseconds = span + seed % span;
}

timespec read_clock() {
  now_nanoseconds += tick_nanoseconds;
  return {now_nanoseconds / nanoseconds_per_second, now_nanoseconds % nanoseconds_per_second};
}

}  // namespace
}  // namespace refute

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" {

std::time_t __wrap_time(std::time_t* result) {
  const std::time_t now = refute::read_clock().tv_sec;
  if (result != nullptr) {
    *result = now;
  }
  return now;
}

int __wrap_clock_gettime(clockid_t /*clock*/, timespec* result) {
  *result = refute::read_clock();
  return 0;
}

int __wrap_gettimeofday(timeval* result, void* /*zone*/) {
  const timespec now = refute::read_clock();
  *result = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}
}
// NOLINTEND(bugprone-reserved-identifier)
