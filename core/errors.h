#pragma once

#include <stdexcept>

namespace refute {

// The user can put it right: a wrong flag, an illegal input, a program that does not compile.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An input breaks the problem's format or limits. The message starts with the line and column.
class InputError : public UsageError {
 public:
  using UsageError::UsageError;
};

}  // namespace refute
