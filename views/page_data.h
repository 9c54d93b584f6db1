#pragma once

// What the page's script shows, as JSON in ASCII. page/data.js declares its shape.

#include <string>
#include <string_view>

#include "core/finding.h"
#include "core/trace.h"

namespace refute {

std::string report_data(const Finding& finding, const Trace* trace);
std::string trace_data(std::string_view problem_heading, std::string_view input,
                       const Trace& trace);

}  // namespace refute
