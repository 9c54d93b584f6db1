#pragma once

// Reads an input of a format, checks it, and describes it.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include "format/instance.h"

namespace refute::format {

// Reads an input and checks every rule. Extra spaces, and blank lines at the end, are allowed.
// Throws InputError with the line and the cause.
Instance read_instance(const Format& format, std::string_view text);
// The same, but nothing in place of the error.
std::optional<Instance> try_reading(const Format& format, std::string_view text);

struct Flaw {
  std::string message;
  std::size_t position = 0;  // Of the broken rule, in the format's source.
  int variable = none;       // A value that is to blame, if one is.
  int row = 0;
};

// The first rule that the values break. It works out their totals on the way.
std::optional<Flaw> find_flaw(Instance& instance);

// In words, for an input that is too long to show: "n = 65,537; a path; every w = 100,000".
std::string described(const Instance& instance);

}  // namespace refute::format
