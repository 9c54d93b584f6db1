#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/shared_text.h"

namespace refute {

// The user can put it right: a wrong flag, an illegal input, a program that does not compile.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An input breaks the problem's format or limits.
class InputError : public UsageError {
 public:
  using UsageError::UsageError;
};

// A compiler or an interpreter is not installed.
class MissingTool : public UsageError {
 public:
  using UsageError::UsageError;
};

// No verdict can be given, and the program under test is not to blame: a reference, generator,
// validator or checker went wrong on this input, or a limit of the machine was in the way.
class JuryError : public std::runtime_error {
 public:
  JuryError(const std::string& message, SharedText input)
      : std::runtime_error(message), input_(std::move(input)) {}

  const std::string& input() const { return input_; }

 private:
  SharedText input_;
};

struct UnknownName : UsageError {
  using UsageError::UsageError;

  bool has_suggestion = false;
};

// From what was typed, in any case, to a name in lower case.
std::size_t edit_distance(std::string_view typed, std::string_view name);

// For a name that is not among the known ones. The message offers the nearest, or else all.
UnknownName unknown_name(std::string_view kind, std::string_view typed,
                         std::vector<std::string_view> known);

template <class Items>
const auto& find_named(const Items& items, std::string_view kind, std::string_view name) {
  const auto name_of = [](const auto& item) { return std::string_view(item.name); };
  if (const auto found = std::ranges::find(items, name, name_of); found != std::end(items)) {
    return *found;
  }
  std::vector<std::string_view> known(std::size(items));
  std::ranges::transform(items, known.begin(), name_of);
  throw unknown_name(kind, name, known);
}

}  // namespace refute
