#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "base/trace.h"
#include "input/inputs.h"
#include "problems/problem_files.h"
#include "statement/answers.h"

namespace refute {

class Checker;
class Interactor;
class Reference;

// Knows the answer to an input, and whether an output is as good as that answer.
struct Oracle {
  std::function<std::string(std::string_view input, RunMode)> reference;  // Empty if there is none.
  Comparison comparison;
  std::shared_ptr<Checker> checker;  // If there is one, it decides in place of the comparison.
  // If there is one, a run has its verdict when it ends, and a checker reads what the interactor
  // wrote.
  std::shared_ptr<Interactor> interactor;
  // For when fresh processes contradict the fast runner of the reference or the checker.
  std::function<void()> drop_fast_runners = [] {};
  // The same reference, for what only a program offers: budgets, batches and sanitizers. Null for
  // built-in code and in an interactive problem.
  std::shared_ptr<Reference> reference_program;
  // An input on which one of these answers otherwise is not compared.
  std::vector<std::shared_ptr<Reference>> more_references;
  // Nobody has said how the judge compares decimals, and nearly all judges allow for rounding.
  bool allows_rounding = false;
  // A package's answer files are for its checker, and need not be right outputs themselves.
  bool answers_may_be_hints = false;

  // Whether it can judge the output for any input. A checker or an interactor may need no answer.
  bool can_judge() const { return reference || checker || interactor; }

  // Throws UsageError if there is no reference.
  std::string answer(std::string_view input, RunMode mode) const;
  // Nothing if the run's output is accepted; else the reason, which may be empty.
  std::optional<std::string> objection(const Run& run, RunMode mode) const;
  // Whether two outputs cannot both be right. Decimals may differ in their last digits.
  bool tells_apart(const SharedText& input, const SharedText& one, const SharedText& other) const;
  // To follow "compared": "line by line".
  std::string words() const;
};

// To follow "If several answers are right,".
std::string checker_advice();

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
  std::function<void()> prepare_jury;
  // Throws JuryError if the reference gives a sample another answer than its file does.
  std::function<void()> check_reference;
  // Whether some answers are no integers, so that 1 and 1.0 are only two spellings of one.
  std::function<bool()> has_decimal_answers = [] { return false; };
  // For the checks that need no reference: the inputs whose answers are in files, and what the
  // statement says, if there is one.
  std::function<std::vector<TestCase>()> samples = [] { return std::vector<TestCase>{}; };
  std::function<std::optional<statement::StatedAnswers>()> stated_answers = [] {
    return std::nullopt;
  };
  Package package;
  // For a drafted format: problems whose edits keep what the samples have in common, the strictest
  // first; and one problem for each weak guess in the draft, without that guess.
  std::function<std::vector<Problem>()> tightened;
  std::function<std::vector<Problem>()> loosened;
  std::string dropped_guess;  // In such a problem, the rule that it goes without.
  std::function<Trace(std::string_view input)> trace;
  void (*solution)(std::string_view input, std::string& output) = nullptr;
  std::span<const Mistake<std::string_view>> mistakes;

  std::vector<SharedText> sample_inputs() const;
};

}  // namespace refute
