// The commands that deal with an input and test no program: gen, solve, validate, infer and trace.

#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "cli/commands.h"
#include "cli/setups.h"
#include "problems/load.h"
#include "problems/samples.h"
#include "problems/seeds.h"
#include "problems/statements.h"
#include "report/console.h"
#include "report/json.h"
#include "report/views.h"
#include "report/wording.h"

namespace refute::cli {
namespace {

void print_result(const Arguments& arguments, const Json& json, std::string_view text) {
  if (arguments.json) {
    print_json(json);
  } else {
    print_program_text(text);
  }
}

Problem problem_for_one_input(const Arguments& arguments) {
  Setup setup{read_problem_setup(arguments)};
  if (!setup.problem.names_problem()) {
    throw UsageError("name a PROBLEM, or give --format or --statement");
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
  return {seeded->input, arguments.first_word};
}

// "A-B", "A-", "-B" or "A". Leaves an end that is not given as it is.
void parse_range(std::string_view option, std::string_view text, int& first, int& last) {
  if (text.empty()) {
    return;
  }
  const std::vector<std::string_view> ends = split_at(text, '-');
  const auto from = ends.front().empty() ? first : parse_number<int>(ends.front());
  const auto to = ends.back().empty() ? last : parse_number<int>(ends.back());
  if (ends.size() > 2 || !from || !to || *from < first || *from > *to) {
    throw UsageError(fmt::format("{} takes a range such as 3-8, counted from {}, not '{}'", option,
                                 first, excerpt(text)));
  }
  first = *from;
  last = *to;
}

}  // namespace

ExitCode gen(const Arguments& arguments) {
  const SeededInput drawn = draw_case(arguments);
  const std::string seed = drawn.seed.value_or("");
  if (!arguments.json && !arguments.seed && seed != arguments.first_word) {
    tell("seed " + short_seed(seed));
  }
  print_result(arguments, {{"seed", seed}, {"input", drawn.input.str()}}, drawn.input);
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
  print_result(arguments, {{"answer", answer}}, answer);
  return exit_ok;
}

ExitCode validate(const Arguments& arguments) {
  const Problem problem = problem_for_one_input(arguments);
  if (!problem.inputs.can_validate()) {
    throw UsageError(problem.label + " has no validator");
  }
  // With --format there is no PROBLEM, so the first word is the file.
  const bool is_first = problem.setup.directory.empty() && problem.setup.builtin.empty() &&
                        !arguments.first_word.empty();
  try {
    const Words warnings = read_input(problem, is_first ? arguments.first_word : arguments.file,
                                      &InputValidator::read_and_validate)
                               .warnings;
    print_result(arguments, {{"legal", true}, {"error", nullptr}, {"warnings", warnings}},
                 warnings.empty() ? "The input is legal.\n"
                                  : "The input can be solved, but a judge would not use it.\n");
  } catch (const InputError& error) {
    print_result(arguments,
                 {{"legal", false}, {"error", error.what()}, {"warnings", Json::array()}}, "");
    throw;
  }
  return exit_ok;
}

ExitCode infer(const Arguments& arguments) {
  const std::string& statement = arguments.problem.statement;
  if (statement.empty() == arguments.files.empty()) {
    throw UsageError("infer needs either SAMPLES or --statement");
  }
  std::vector<FixedCase> samples;
  for (const std::string& name : arguments.files) {
    const std::vector<FixedCase> found =
        fs::is_directory(name) ? samples_in(name) : std::vector{sample_at(name)};
    samples.insert(samples.end(), found.begin(), found.end());
  }
  const std::string draft =
      statement.empty()
          ? draft_from(samples)
          : NamedStatement(name_of_input(statement), statement_bytes(statement)).format();
  print_result(arguments,
               {{"format", draft},
                {"sure", format::is_sure(draft)},
                {"unread", format::read_draft(draft).unread}},
               draft);
  return exit_ok;
}

ExitCode trace(const Arguments& arguments) {
  if (find_builtin(arguments.first_word) == nullptr && fs::is_directory(arguments.first_word)) {
    throw UsageError("only built-in problems have a trace");
  }
  const Problem problem = load_problem({{.builtin = arguments.first_word}});
  TraceOptions options{.plain = arguments.plain};
  parse_range("--steps", arguments.steps, options.first_step, options.last_step);
  if (!arguments.rows.empty() || !arguments.columns.empty()) {
    Window& window = options.window.emplace();
    parse_range("--rows", arguments.rows, window.first_row, window.last_row);
    parse_range("--columns", arguments.columns, window.first_column, window.last_column);
  }

  const std::string input = read_input(problem, arguments.file).input;
  const Trace steps = problem.trace(input);
  if (arguments.html.empty()) {
    print_paged(render_trace(steps, options, output_style()));
    return exit_ok;
  }
  write_named_file(arguments.html, render_trace_page(problem.title, input, steps),
                   "<title>refute</title>");
  tell("wrote " + arguments.html);
  return exit_ok;
}

}  // namespace refute::cli
