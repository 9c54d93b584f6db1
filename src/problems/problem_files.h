#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/compare.h"
#include "base/files.h"
#include "base/run.h"
#include "base/words.h"
#include "problems/setup.h"
#include "statement/answers.h"

namespace refute {

// What a problem's setters expect of a solution that comes with it.
struct Expectation {
  std::string words;
  std::vector<Verdict> required;   // Some case has to get one of these. None if it should pass.
  std::vector<Verdict> tolerated;  // Any case may get these besides.
};

inline const std::vector<Verdict> crash_verdicts{Verdict::runtime_error, Verdict::memory_limit};
inline const std::vector<Verdict> wrong_verdicts{Verdict::wrong_answer, Verdict::output_limit};
inline const std::vector<Verdict> failing_verdicts{Verdict::wrong_answer, Verdict::runtime_error,
                                                   Verdict::time_limit, Verdict::memory_limit,
                                                   Verdict::output_limit};

struct Submission {
  std::string name;  // Within the package: "accepted/fast.cpp".
  fs::path path;
  Expectation expectation;
  Words flags;           // For the compiler.
  std::string obstacle;  // Why it cannot be run, if it cannot.
};

// For a package that states no time limit: that many times the slowest accepted submission, rounded
// up.
struct TimeRule {
  double factor = 1;
  double step_seconds = 1;
};

struct Package {
  std::vector<Submission> submissions;
  std::optional<TimeRule> time_rule;
};

// A text file, or a program that prints one input.
struct FixedCase {
  fs::path input;  // Empty for the one case of a problem that has no input.
  std::optional<fs::path> answer;
  bool is_program = false;
  Words arguments;    // For a program.
  std::string label;  // If its file's name does not tell it from the others.

  std::string name() const { return label.empty() ? input.filename().string() : label; }
};

// A problem of the user's own. Flags fill it in, and so does the reader of each layout. A path is
// empty if the problem has no such program.
struct ProblemFiles {
  ProblemSetup setup;
  std::string title;  // Empty for loose files.
  Limits limits;
  int output_mb = 0;  // If the problem overrides its judge's limit.
  const Judge* judge = &judge_named(no_judge);
  Comparison comparison;
  // As the problem states them. They hold under any judge.
  double tolerance = 0;
  bool ignores_case = false;
  std::vector<FixedCase> fixed_cases;
  std::vector<fs::path> generators;
  fs::path reference;
  fs::path validator;
  fs::path legalizer;
  fs::path checker;
  fs::path interactor;
  Words checker_arguments;  // After the usual ones, under Kattis's conventions.
  NamedFiles named_files;
  Package package;

  bool is_interactive = false;
  bool allows_many_answers = false;
  bool follows_kattis = false;
  bool tidies_text = false;       // As testcase.ac does with inputs and outputs.
  bool has_own_test_set = false;  // The fixed cases are the judge's, and are taken as they are.

  std::string own_cpp_standard;  // For the sources in the directory, if it needs an older one.
  std::map<std::string, std::string> language_tags;  // By file name, as metadata.yaml spells them.
  std::vector<fs::path> header_folders;
  std::optional<CacheEntry> made_files;  // Those that a reader had to write.
  bool fast_runners = true;
  BuildOptions python_options;  // The language and the interpreter, if the program is in Python.

  // Changes with the contents of the files that decide which inputs are legal. People reuse the
  // names gen.py and brute.cpp, and another problem's saved inputs would be false counterexamples.
  std::string id() const;

  // How to compile one of these files. They are built alike whatever the judge.
  BuildRequest build_request(const fs::path& path, BuildOptions options) const;
  BuildRequest program_request(const ProgramSetup& program) const;
  BuildOptions with_own_limits(BuildOptions options) const;
};

// Nothing if the problem has no statement.
std::optional<statement::StatedAnswers> answers_stated_for(const ProblemSetup& setup);

// Throws UsageError for what is missing or not supported.
ProblemFiles assemble_problem_files(const ProblemSetup& setup);

}  // namespace refute
