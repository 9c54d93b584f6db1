#pragma once

#include <string>
#include <string_view>

namespace refute {

// Gives every signed integer of the user's code twice the bits, literals too. The text is the
// preprocessor's output, and starts with runtime/checked/wide_integers.h. The result need not
// compile, or mean the same: the caller has to test that.
std::string with_wider_integers(std::string_view preprocessed);

}  // namespace refute
