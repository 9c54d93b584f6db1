#pragma once

#include "problems/setup.h"

namespace refute {

// The program's folder keeps the judge, the limits and the comparison in refute.yaml. Those fill in
// what the setup leaves open. With `adds`, the setup's own are stored first. Throws UsageError.
void use_remembered_flags(bool adds, Setup& setup);

}  // namespace refute
