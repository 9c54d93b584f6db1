#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "format/draft/draft.h"

namespace refute::format {

// An input of the problem: from its statement, or from the user's generator.
struct Sample {
  std::string input;
  std::optional<std::string> answer;
};

inline constexpr std::size_t max_sample_bytes = 1 << 20;

// How far a draft's lower bounds on values and lengths reach.
enum class LowerBounds : std::uint8_t {
  as_seen,
  down_to_one,  // For shrinking, where a validator has the last word.
};

// A format that reads every sample, and allows little that they do not show. Nothing if no layout
// fits them all. It is quickest with the small samples first.
std::optional<Draft> draft_format(std::span<const Sample> samples,
                                  LowerBounds lower_bounds = LowerBounds::as_seen);

}  // namespace refute::format
