#pragma once

#include <string>

#include "engine/summary.h"
#include "report/style.h"

namespace refute {

// The verdict that each of a package's submissions got, against the one that it should get.
std::string render_submissions(const Summary& summary, const Style& style);

}  // namespace refute
