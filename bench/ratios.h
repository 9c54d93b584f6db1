#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bench/suites.h"

namespace refute::bench {

// Each repetition's nanoseconds, by benchmark_name().
using Timings = std::map<std::string, std::vector<double>>;

std::string benchmark_name(std::string_view kind, std::string_view number, std::string_view shape);

// Compares the kinds, shape by shape. Empty if no solution was timed. `target` is Highway's name of
// the instruction set.
std::string ratio_table(const std::vector<Suite>& suites, const Timings& timings,
                        std::string_view target);

}  // namespace refute::bench
