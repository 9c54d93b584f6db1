#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/trace.h"
#include "input/inputs.h"
#include "problems/oracle.h"
#include "problems/package.h"
#include "problems/setup.h"

namespace refute {

// All that the engine knows about a problem, wherever it comes from.
struct Problem {
  ProblemSetup setup;
  std::string id;     // Inputs saved under the same id are assumed legal, and are tried first.
  std::string label;  // For JSON: a number, or the path of a directory or a reference.
  std::string title;
  std::string short_name;  // The prefix of its saved folders' names.
  // The title is the name of the file that judges, or empty if there is none.
  bool title_is_reference = false;

  Inputs inputs;
  std::size_t max_input_bytes = max_file_bytes;
  Oracle oracle;
  const Judge* judge = nullptr;
  // How a program for it is built, and within which limits it runs.
  std::function<BuildRequest(const ProgramSetup&)> build_request;

  // The rest is optional.

  // Builds the jury's programs in parallel, and makes trial runs of the generators and the checker.
  // If it is not called, each program is built on first use.
  std::function<void()> compile;
  // Throws JuryError if the reference gives a sample another answer than its file does.
  std::function<void()> check_reference;
  // Whether some answers are no integers, so that 1 and 1.0 are only two spellings of one.
  std::function<bool()> has_decimal_answers = [] { return false; };
  Package package;
  // For a drafted format: the same problem without one of the draft's weak guesses, for each.
  std::function<std::vector<Problem>()> loosened;
  std::string dropped_guess;  // In such a problem, the rule that it goes without.
  std::function<Trace(std::string_view input)> trace;
  void (*solution)(std::string_view input, std::string& output) = nullptr;
  std::span<const Mistake<std::string_view>> mistakes;
};

}  // namespace refute
