#include "problems/load.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/notice.h"
#include "catalog/catalog.h"
#include "input/board/board_inputs.h"
#include "problems/interactive_program.h"
#include "problems/user_problem.h"

namespace refute {
namespace {

Problem builtin_problem(const ProblemSetup& setup) {
  const BuiltinProblem& builtin = builtin_named(setup.builtin);
  const std::string number(builtin.number);
  if (const Fields refused = user_problem_fields(setup); !refused.empty()) {
    throw UsageError(fmt::format("--{} is for problems of your own, and {} is built in",
                                 refused.begin()->first, number));
  }
  const Judge* const judge = &chosen_judge(setup, judge_named(baekjoon_judge));
  const auto reference = [&builtin](std::string_view input, RunMode /*mode*/) {
    return builtin.reference(input);
  };
  const auto build_request = [&builtin, judge](const ProgramSetup& program) {
    return BuildRequest{.path = program.path,
                        .limits = builtin.info.limits,
                        .options = program.options,
                        .judge = judge};
  };
  return {.setup = setup,
          .id = number,
          .label = number,
          .title = builtin.heading(),
          .short_name = number,
          .inputs = board_inputs(builtin),
          .max_input_bytes = 1 << 20,
          .oracle = {reference, chosen_comparison(setup, judge->comparison)},
          .judge = judge,
          .build_request = build_request,
          .trace = builtin.trace,
          .solution = builtin.solution,
          .mistakes = builtin.mistakes};
}

FunctionProgram::Solve builtin_code(const Problem& problem, const ProgramSetup& setup) {
  if (problem.solution == nullptr) {
    throw UsageError("a problem of your own needs a PROGRAM to test");
  }
  if (setup.sanitize) {
    throw UsageError(
        "--sanitize needs a PROGRAM; `refute fuzz` runs the built-in solutions under sanitizers");
  }
  if (setup.mistake.empty()) {
    return problem.solution;
  }
  const auto& mistake = find_named(problem.mistakes, "mistake", setup.mistake);
  return [&mistake](std::string_view input, std::string& output) {
    output = mistake.solve(input, nullptr);
  };
}

}  // namespace

Problem load_problem(const Setup& setup) {
  return setup.problem.builtin.empty()
             ? user_problem(find_problem_files(setup.problem), setup.program)
             : builtin_problem(setup.problem);
}

Problem load_saved_problem(Setup setup, std::string id) {
  ProblemSetup& stored = setup.problem;
  if (!stored.builtin.empty()) {
    return builtin_problem(stored);
  }
  for (std::string* path :
       {&stored.directory, &stored.reference, &stored.validator, &stored.samples}) {
    if (!path->empty() && !fs::exists(*path)) {
      notice(fmt::format("{} is gone, so the saved files stand in for it", *path));
      path->clear();
    }
  }
  ProblemFiles files = find_problem_files(stored);
  files.generators.clear();
  files.fixed_cases.clear();
  Problem problem = user_problem(files, setup.program);
  problem.id = std::move(id);
  return problem;
}

Problem load_package(const ProblemSetup& setup, const ProgramSetup& options) {
  ProblemFiles files = find_problem_files(setup);
  if (files.package.submissions.empty()) {
    throw UsageError(
        fmt::format("{} holds no submissions, so name a PROGRAM to judge", setup.directory));
  }
  if (files.has_own_test_set) {
    files.validator.clear();
    files.generators.clear();
    // It is one of the submissions, and may be the one that does not compile.
    if (std::ranges::all_of(files.fixed_cases,
                            [](const FixedCase& fixed) { return fixed.answer.has_value(); })) {
      files.reference.clear();
    }
  }
  return user_problem(std::move(files), options);
}

std::unique_ptr<Program> load_program(const Problem& problem, const ProgramSetup& setup,
                                      const ProgramOptions& options) {
  if (setup.path.empty()) {
    return std::make_unique<FunctionProgram>(builtin_code(problem, setup));
  }
  BuildRequest request = problem.build_request(setup);
  if (options.coverage_descriptor >= 0) {
    request.kind = BuildKind::instrumented;
  } else if (setup.sanitize) {
    request.kind = BuildKind::sanitized;
  }
  if (problem.oracle.interactor) {
    if (request.kind != BuildKind::judge) {
      throw UsageError("fuzz and --sanitize do not work on an interactive problem");
    }
    return std::make_unique<InteractiveProgram>(std::move(request), problem.oracle);
  }
  return std::make_unique<UserProgram>(std::move(request), options);
}

}  // namespace refute
