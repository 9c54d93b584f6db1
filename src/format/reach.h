#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "format/instance.h"
#include "input/inputs.h"

namespace refute::format {

// For each variable, the greatest magnitude that it has in one input. Of a text, its length.
using Peaks = std::vector<std::int64_t>;

Peaks peaks_of(const Instance& instance);

// How far a search has got towards each of the format's limits, and how far the reference has
// followed it. Thread-safe.
class Reach {
 public:
  explicit Reach(const Format& format);

  // False if the reference has let the search down on inputs no larger than this.
  bool is_worth_asking(const Peaks& peaks) const;
  void record(const Peaks& peaks, const Run& run);
  // The reference's answer to that input was wrong.
  void distrust(const Peaks& peaks);

  std::vector<LimitReached> limits() const;

 private:
  struct Scale {
    std::int64_t size = 0;
    int digits = 0;  // Of the numbers that are no sizes.

    bool is_at_least(Scale other) const { return size >= other.size && digits >= other.digits; }
  };

  Scale scale_of(const Peaks& peaks) const;

  const Format& format_;
  std::vector<bool> gives_size_;  // By variable.
  mutable std::mutex mutex_;
  Peaks run_;
  Peaks compared_;
  std::vector<Scale> time_outs_;
  std::vector<Scale> wrong_answers_;
};

}  // namespace refute::format
