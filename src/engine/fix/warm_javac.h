#pragma once

#include "toolchain/executable.h"

namespace refute::fix {

// A search compiles many times, and javac spends most of its time starting. So for Java the request
// gets a compiler that stays running, unless it has one. That also takes "outline FILE".
BuildRequest with_warm_javac(BuildRequest request);

}  // namespace refute::fix
