// gen, solve and validate: the commands that deal with an input and test no program.

#include "cli/commands/commands.h"
#include "cli/input_file.h"
#include "cli/plan.h"
#include "cli/setups.h"
#include "problems/seeds.h"
#include "report/console.h"
#include "report/json.h"
#include "report/wording.h"

namespace refute::cli {
namespace {

Problem problem_for_one_input(const Arguments& arguments) {
  Setup setup{problem_from(arguments)};
  if (!setup.problem.names_problem()) {
    throw UsageError("name a PROBLEM, or give --format");
  }
  setup.program.options.fast_runners = false;  // Building one takes longer than a single run.
  return load_problem(setup);
}

SeededInput draw_case(const Arguments& arguments) {
  const std::optional<SeedCase> seeded = case_of_seed(whole_seed(arguments));
  if (!seeded) {
    return problem_for_one_input(arguments).inputs.generator->generate_one(campaign_seed(arguments),
                                                                           arguments.profile);
  }
  if (arguments.seed || !arguments.profile.empty()) {
    throw UsageError("a SEED already fixes the case, so it takes no --seed or --profile");
  }
  return {seeded->input, arguments.target};
}

}  // namespace

ExitCode gen(const Arguments& arguments) {
  const SeededInput drawn = draw_case(arguments);
  const std::string seed = drawn.seed.value_or("");
  if (arguments.json) {
    print_json({{"seed", seed}, {"input", drawn.input.str()}});
    return exit_ok;
  }
  if (!arguments.seed && seed != arguments.target) {
    tell("seed " + short_seed(seed));
  }
  print_program_text(drawn.input);
  return exit_ok;
}

ExitCode solve(const Arguments& arguments) {
  const Problem problem = problem_for_one_input(arguments);
  if (!problem.oracle.reference) {
    throw UsageError(problem.label + " has no reference");
  }
  const SharedText input = read_input(problem, arguments.file).input;
  std::string answer;
  if (problem.solution != nullptr && !arguments.use_reference) {
    problem.solution(input, answer);
  } else {
    answer = problem.oracle.answer(input, RunMode::fresh);
  }
  if (arguments.json) {
    print_json({{"answer", answer}});
  } else {
    print_program_text(answer);
  }
  return exit_ok;
}

ExitCode validate(const Arguments& arguments) {
  const Problem problem = problem_for_one_input(arguments);
  if (!problem.inputs.can_validate()) {
    throw UsageError(problem.label + " has no validator");
  }
  // With --format there is no PROBLEM, so the first word is the file.
  const bool is_first =
      problem.setup.directory.empty() && problem.setup.builtin.empty() && !arguments.target.empty();
  try {
    const Words warnings = read_input(problem, is_first ? arguments.target : arguments.file,
                                      &InputValidator::read_and_validate)
                               .warnings;
    if (arguments.json) {
      print_json({{"legal", true}, {"error", nullptr}, {"warnings", warnings}});
    } else {
      print(warnings.empty() ? "The input is legal.\n"
                             : "The input has an answer, but a judge would not give it.\n");
    }
  } catch (const InputError& error) {
    if (arguments.json) {
      print_json({{"legal", false}, {"error", error.what()}, {"warnings", Json::array()}});
    }
    throw;
  }
  return exit_ok;
}

}  // namespace refute::cli
