#pragma once

namespace refute {

// The cores that this process may run on.
int core_count();

}  // namespace refute
