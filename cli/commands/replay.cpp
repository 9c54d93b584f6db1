// replay and shrink: the two commands that start from one known input.

#include <fmt/format.h>

#include "catalog/catalog.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/input_file.h"
#include "cli/reporter.h"
#include "cli/seeds.h"
#include "core/errors.h"
#include "core/text.h"

namespace refute::cli {
namespace {

// What the command line gives goes on top of what was stored.
Setups overlaid(Setups stored, const Setups& given) {
  const SubjectSetup& subject = given.subject;
  if (!subject.mistake.empty() ||
      (!subject.program.empty() && subject.program != stored.subject.program)) {
    stored.subject = {};
  }
  apply_fields(fields_of(given.problem), stored.problem);
  apply_fields(fields_of(subject), stored.subject);
  stored.subject.options.fast_runners = subject.options.fast_runners;
  return stored;
}

void test_input(const Match& match, const TestCase& test, const std::optional<std::string>& seed,
                Reporter& reporter, Result result) {
  const Stopwatch clock;
  std::optional<Trial> trial = match.examiner().find_failure(test);
  ++result.cases;
  result.seconds += clock.seconds();
  if (trial) {
    reporter.investigate(match, {std::move(*trial), seed}, result);
  }
  reporter.conclude(match, std::move(result));
}

// A saved failure needs no generator, and its saved answers can stand in for the reference.
Match match_for_saved(Setups setups) {
  ProblemSetup& problem = setups.problem;
  if (!problem.builtin.empty()) {
    return Match(setups);
  }
  for (std::string* path : {&problem.directory, &problem.reference, &problem.validator}) {
    if (!path->empty() && !fs::exists(*path)) {
      tell(fmt::format("{} is gone, so the saved files stand in for it", *path));
      path->clear();
    }
  }
  ProblemFiles files = find_problem_files(problem);
  files.generators.clear();
  files.fixed_cases.clear();
  return {files, setups.subject, {}};
}

void replay_folder(const Arguments& arguments, Reporter& reporter) {
  SavedFailure saved = load_failure(arguments.target);
  const Setups given = flag_setups_from(arguments);
  Match match =
      match_for_saved(overlaid({saved.provenance.problem, saved.provenance.subject}, given));
  match.keep_problem_id(saved.provenance.problem_id);
  const Examiner examiner = match.examiner();
  for (TestCase* test : {&saved.shrunk, &saved.original}) {
    if (const auto flaw = examiner.jury.flaw_in(test->input, Care::fresh)) {
      throw UsageError(fmt::format("an input in {} is illegal: {}", arguments.target, *flaw));
    }
    if (examiner.jury.can_answer()) {
      test->answer.reset();
    }
  }

  Result result = Reporter::new_result(match);
  const Stopwatch clock;
  const std::optional<Trial> shrunk = examiner.find_failure(saved.shrunk);
  result.cases = 1;
  result.seconds = clock.seconds();
  if (shrunk) {
    Finding finding{.seed = saved.seed,
                    .original = *shrunk,
                    .shrunk = *shrunk,
                    .validated = saved.validated,
                    .path = arguments.target,
                    .replay_command = command_line(arguments.typed)};
    if (saved.original.input != saved.shrunk.input && shrunk->verdict != Verdict::time_limit) {
      finding.original = examiner.attempt(saved.original, Care::fresh);
    }
    reporter.show_again(match, std::move(finding), result);
  } else if (saved.original.input != saved.shrunk.input) {
    // A fix may cure the small case only.
    test_input(match, saved.original, saved.seed, reporter, std::move(result));
    return;
  }
  reporter.conclude(match, std::move(result));
}

std::string brought_input(const Setups& setups, const std::string& file) {
  if (setups.problem.builtin.empty()) {
    return as_input(read_file(file), setups.problem);
  }
  return read_input(model_named(setups.problem.builtin), file).input;
}

}  // namespace

ExitCode replay(const Arguments& arguments) {
  return Reporter::run(arguments, [&](Reporter& reporter) {
    if (fs::is_directory(arguments.target)) {
      replay_folder(arguments, reporter);
      return;
    }
    const std::optional<SeedCase> seeded = case_of_seed(arguments.target);
    if (!seeded) {
      throw UsageError(
          fmt::format("'{}' is neither a saved folder nor a seed such as 16919.small.v1.42",
                      excerpt(arguments.target, 200)));
    }
    const Match match(overlaid({seeded->problem}, flag_setups_from(arguments)));
    test_input(match, {seeded->input}, arguments.target, reporter, Reporter::new_result(match));
  });
}

ExitCode shrink(const Arguments& arguments) {
  const Setups setups = setups_from(arguments);
  if (!setups.names_problem()) {
    throw UsageError("shrink needs a PROBLEM, or --ref");
  }
  const std::string input = brought_input(setups, arguments.file);
  return Reporter::run(arguments, [&](Reporter& reporter) {
    const Match match(setups);
    if (const auto flaw = match.examiner().jury.flaw_in(input, Care::fresh)) {
      throw UsageError(fmt::format("the input is not one that a judge could give: {}", *flaw));
    }
    test_input(match, {input}, std::nullopt, reporter, Reporter::new_result(match));
  });
}

}  // namespace refute::cli
