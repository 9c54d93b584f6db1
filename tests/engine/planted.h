#pragma once

#include "catalog/catalog.h"
#include "engine/search.h"
#include "engine/shrink.h"
#include "problems/load.h"

namespace refute {

// A built-in problem, with a function or a planted mistake as the program.
struct Planted {
  Planted(const BuiltinProblem& of, FunctionProgram::Solve solve)
      : builtin(of), program(std::make_unique<FunctionProgram>(std::move(solve))) {}
  Planted(const BuiltinProblem& of, std::string_view mistake)
      : builtin(of), program(load_program(problem, {.mistake = std::string(mistake)})) {}

  std::unique_ptr<CaseSource> cases(std::uint64_t seed, std::string_view profile = {}) const {
    return problem.inputs.generator->campaign(seed, profile);
  }

  std::optional<Failure> first_failure(std::uint64_t seed, std::string_view profile = {}) const {
    return Search(*cases(seed, profile), tester, {.end_index = 5000}).next_failure();
  }

  Failure shrunk_failure(std::uint64_t seed, std::string_view profile = {}) const {
    return shrink(tester, first_failure(seed, profile).value(), {.seconds = 60});
  }

  const BuiltinProblem& builtin;
  Problem problem = load_problem({{.builtin = std::string(builtin.number)}});
  std::unique_ptr<Program> program;
  Tester tester{problem, *program};
};

}  // namespace refute
