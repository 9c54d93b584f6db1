#pragma once

#include "format/make/builder.h"

namespace refute::format {

// As Inputs::size_of().
std::int64_t size_of(const Instance& instance);

// With all its sizes scaled alike. What gets shorter is cut off, and what gets longer repeats.
std::optional<Legal> scaled_to(const Instance& instance, std::int64_t size);

}  // namespace refute::format
