#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/summary.h"
#include "report/style.h"

namespace refute {

// "1,200 cases in 0.50 s (2,400/s)".
std::string pace_words(std::uint64_t cases, double seconds);

// Remarks that are no failures, a sentence or two each.
std::vector<std::string> warning_lines(const Summary& summary);

// The last lines for one problem. They do not repeat its failures.
std::string render_summary(const Summary& summary, const Style& style);

// The table of `refute judge`, which is printed row by row.
std::string render_table_header(const Style& style);
std::string render_table_row(std::string_view number, const JudgedCase& test, const Style& style);
std::string render_table_total(const std::vector<JudgedCase>& tests, const Style& style);

}  // namespace refute
