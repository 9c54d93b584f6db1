#pragma once

#include <string>

#include "format/instance.h"

namespace refute::format {

// In words, for an input that is too long to show: "n = 65,537; a path; every w = 100,000".
std::string described(const Instance& instance);

}  // namespace refute::format
