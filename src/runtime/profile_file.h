#pragma once

#include <cstddef>
#include <cstdint>

namespace refute {

// What a profiled program leaves in its working directory. It maps the file, so that the figures
// survive when it is killed.
struct ProfileFile {
  static constexpr const char* name = ".refute-profile";
  static constexpr const char* sampling_setting = "REFUTE_SAMPLE=1";
  static constexpr std::size_t max_blocks = 1 << 12;
  static constexpr std::size_t max_samples = 256;
  static constexpr std::size_t max_frames = 24;

  // By a hash of the address. The few that share a slot are counted together.
  std::uint64_t block_counts[max_blocks];

  // Call stacks, at even steps of CPU time: the innermost frame first, and zeros at the end.
  std::uint64_t sample_count;
  std::uintptr_t samples[max_samples][max_frames];
};

}  // namespace refute
