#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.h"

namespace refute {

// Whether a program printed the same on every input. Two programs that agree on that much may both
// be ignoring the input.
class OutputVariety {
 public:
  void add(std::string_view output, std::uint64_t times = 1) {
    constexpr std::size_t max_bytes = 200;
    output = trim_end(output);
    varies_ = varies_ || output.size() > max_bytes || (count_ > 0 && output != first_);
    first_ = count_ == 0 ? output.substr(0, max_bytes) : first_;
    count_ += times;
  }

  void add(const OutputVariety& other) {
    varies_ = varies_ || other.varies_;
    if (other.count_ > 0) {
      add(other.first_, other.count_);
    }
  }

  bool varies() const { return varies_; }

  // Nothing unless there were that many outputs, and all alike.
  std::optional<std::string> only_one_in(std::uint64_t least_count) const {
    return !varies_ && count_ >= least_count ? std::optional(first_) : std::nullopt;
  }

 private:
  std::string first_;
  std::uint64_t count_ = 0;
  bool varies_ = false;
};

}  // namespace refute
