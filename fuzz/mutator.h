#pragma once

// libFuzzer's hooks for structure-aware mutation, defined in mutator.cpp. Every input that they
// give is a legal one, in the judge's format.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/model.h"
#include "core/random.h"

namespace refute::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// Each program that links the mutator defines these two.
const Model& fuzzed_model();
Parts next_mutant(Parts parts, Random& random);

}  // namespace refute::fuzz
