#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "input/inputs.h"

namespace refute {

// Inputs that are a few edits away from the given ones, or from each other. Random inputs mostly
// get a dull answer such as "No", where samples are made to get the others. So each different
// output gets an equal share of the edits. The cases have no seeds.
std::unique_ptr<CaseSource> variations_of(std::vector<SharedText> originals,
                                          std::shared_ptr<InputEditor> editor,
                                          std::vector<std::int64_t> hints, std::uint64_t seed);

// The values at which a program may change its ways: the numbers in its source, with either sign,
// and the powers that they may be the exponents of.
std::vector<std::int64_t> constants_in(std::string_view source);

}  // namespace refute
