#pragma once

#include <optional>
#include <string_view>

#include "format/instance.h"

namespace refute::format {

// Reads an input and checks every rule. Extra spaces, and blank lines at the end, are allowed.
// Throws InputError with the line and the cause.
Instance read_instance(const Format& format, std::string_view text);
// The same, but nothing in place of the error.
std::optional<Instance> try_reading(const Format& format, std::string_view text);

}  // namespace refute::format
