#pragma once

#include <optional>

#include "format/edit/guide.h"
#include "input/inputs.h"

namespace refute::format {

// One small random change, repaired to be legal; nothing if that fails.
std::optional<Legal> mutant_of(const Instance& instance, Random& random,
                               std::span<const std::int64_t> hints = {});

// A written number or text.
struct Place {
  int variable;
  int row;
};

// The first rows of each written number, up to a few dozen in all.
std::vector<Place> leading_numbers(const Instance& instance);

std::optional<Legal> with_number(const Instance& instance, Place place, Wide value);

}  // namespace refute::format
