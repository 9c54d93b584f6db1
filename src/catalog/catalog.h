#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/trace.h"
#include "cases/case_format.h"
#include "input/board/board_inputs.h"

namespace refute {

// One of the problems that come with refute. Its case type is hidden: every function takes text.
struct BuiltinProblem : BoardFormat {
  ProblemInfo info;
  std::function<std::string(std::string_view input)> reference;
  std::function<Trace(std::string_view input)> trace;
  void (*solution)(std::string_view input, std::string& output) = nullptr;
  std::vector<Mistake<std::string_view>> mistakes;

  std::string heading() const { return std::string(info.number) + " " + std::string(info.title); }
};

const std::vector<BuiltinProblem>& catalog();

// By number or by name; null if there is none.
const BuiltinProblem* find_builtin(std::string_view name);

// Throws UsageError with the nearest names.
const BuiltinProblem& builtin_named(std::string_view name);

}  // namespace refute
