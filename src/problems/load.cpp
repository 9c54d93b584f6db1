#include "problems/load.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "format/claims/promises.h"
#include "format/draft/draft.h"
#include "format/draft/drafted_editor.h"
#include "format/edit/editor.h"
#include "input/board/board_inputs.h"
#include "problems/cases.h"
#include "problems/checker.h"
#include "problems/interactor.h"
#include "problems/reference.h"
#include "problems/samples.h"
#include "problems/statements.h"
#include "process/cores.h"

namespace refute {
namespace {

// `programs` gets those that it runs.
Oracle oracle_of(const ProblemFiles& files, std::vector<std::shared_ptr<JuryProgram>>& programs) {
  const auto checker = files.checker.empty() ? nullptr : std::make_shared<Checker>(files);
  const auto reference =
      files.reference.empty() ? nullptr : std::make_shared<Reference>(files.reference, files);
  const auto interactor = files.interactor.empty() ? nullptr : std::make_shared<Interactor>(files);
  programs = {checker, interactor, reference};
  std::erase(programs, nullptr);
  Oracle oracle{.comparison = checker ? Comparison{} : files.comparison,
                .checker = checker,
                .interactor = interactor,
                .reference_program = interactor ? nullptr : reference};
  for (const std::string& source : files.setup.more_references) {
    programs.push_back(
        oracle.more_references.emplace_back(std::make_shared<Reference>(source, files)));
  }
  if (interactor && !oracle.more_references.empty()) {
    throw UsageError("an interactive problem takes only one --ref");
  }
  oracle.allows_rounding = !checker && files.setup.compare.empty() &&
                           files.comparison.mode != Comparison::Mode::floats &&
                           !files.follows_kattis && !files.has_own_test_set;
  oracle.answers_may_be_hints = files.has_own_test_set && checker;
  oracle.drop_fast_runners = [programs] {
    for (const auto& program : programs) {
      program->runner().drop_fast_runner();
    }
  };
  if (reference) {
    oracle.reference = [reference, interactor](std::string_view input, RunMode mode) {
      return interactor ? interactor->answer_from(*reference, input)
                        : reference->output({input}, mode);
    };
  }
  return oracle;
}

// Some input may allow any output, but not each of several.
void refuse_checker_that_accepts_anything(InputGenerator& generator, const Oracle& oracle) {
  constexpr std::uint64_t max_inputs = 12;
  std::optional<Run> right;
  try {
    const TestSet set = generator.test_set();
    for (std::uint64_t index = 0; index < max_inputs; ++index) {
      const std::optional<TestCase> test = set.cases->case_at(index);
      if (!test) {
        break;
      }
      const bool asks_reference = !test->answer && oracle.reference;
      right = {.input = test->input,
               .expected = asks_reference ? SharedText(oracle.answer(test->input, RunMode::fresh))
                                          : test->answer.value_or(""),
               .has_answer = asks_reference || test->answer};
      if (!oracle.checker->takes_garbled_output(*right)) {
        return;
      }
    }
  } catch (const JuryError&) {
    return;  // The search reports it, if it comes to that case.
  }
  if (right) {
    throw oracle.checker->accepts_anything_error(*right);
  }
}

bool has_decimal_answers(InputGenerator& generator, const Oracle& oracle) {
  const TestSet set = generator.test_set();
  for (std::uint64_t index = 0; const auto test = set.cases->case_at(index); ++index) {
    std::optional<std::string> answer = test->answer;
    if (!answer && oracle.reference_program) {
      const TimedAnswer timed = oracle.reference_program->try_answer(test->input, RunMode::fast,
                                                                     Reference::Patience::brief);
      if (timed.end == ReferenceEnd::too_slow) {
        break;
      }
      answer = timed.text;
    }
    if (contains(answer.value_or(""), ".")) {
      return true;
    }
  }
  return false;
}

// Throws JuryError if the reference contradicts a fixed answer. It need not answer them all.
void check_reference(const ProblemFiles& files, OwnProblemGenerator& generator,
                     const Oracle& oracle, Reference& reference) {
  constexpr std::size_t shown_bytes = 200;
  for (std::size_t index = 0; index < files.fixed_cases.size(); ++index) {
    const std::optional<fs::path>& answer_file = files.fixed_cases[index].answer;
    const TestCase test = answer_file ? generator.fixed_case(index) : TestCase{};
    if (!test.answer) {
      continue;
    }
    const std::optional<std::string> output =
        reference.try_answer(test.input, RunMode::fresh, Reference::Patience::brief).text;
    const Run run{.input = test.input, .expected = *test.answer, .actual = output.value_or("")};
    if (!output || !oracle.objection(run, RunMode::fresh) ||
        (oracle.allows_rounding && is_off_by_rounding(run.expected, run.actual))) {
      continue;
    }
    std::string message = fmt::format("{} disagrees with {}\n  It prints  {}\n  Expected   {}",
                                      reference.name(), answer_file.value().filename().string(),
                                      excerpt(trim_end(run.actual), shown_bytes),
                                      excerpt(trim_end(run.expected), shown_bytes));
    if (!oracle.checker) {
      message += "\n" + oracle.comparison.near_miss(run.expected, run.actual)
                            .value_or("If both are right, " + checker_advice());
    }
    throw JuryError(message, run.input);
  }
}

void check_references(const ProblemFiles& files, OwnProblemGenerator& generator,
                      const Oracle& oracle) {
  const bool is_packages_own = files.has_own_test_set && files.setup.reference.empty();
  if (oracle.reference_program && !is_packages_own) {
    check_reference(files, generator, oracle, *oracle.reference_program);
  }
  for (const std::shared_ptr<Reference>& other : oracle.more_references) {
    check_reference(files, generator, oracle, *other);
  }
}

std::vector<TestCase> short_samples(const std::vector<FixedCase>& fixed_cases) {
  constexpr std::size_t max_samples = 20;
  constexpr std::size_t max_bytes = 64 << 10;
  std::vector<TestCase> samples;
  for (const FixedCase& fixed : fixed_cases) {
    if (fixed.answer && !fixed.is_program && fs::is_regular_file(fixed.input) &&
        fs::file_size(fixed.input) <= max_bytes && samples.size() < max_samples) {
      samples.push_back({unix_text(read_file(fixed.input)), unix_text(read_file(*fixed.answer))});
    }
  }
  return samples;
}

// Without a format, one is drafted from what the generator prints.
Inputs inputs_of(const std::shared_ptr<OwnProblemGenerator>& generator,
                 const std::shared_ptr<OwnProblemValidator>& validator, const Oracle& oracle) {
  const auto answer_to = [oracle](const std::string& input) -> std::optional<std::string> {
    try {
      return oracle.reference ? std::optional(oracle.answer(input, RunMode::fast)) : std::nullopt;
    } catch (const JuryError&) {
      return std::nullopt;
    }
  };
  return {generator, validator,
          validator->format()
              ? format::format_editor(validator->format(), validator->filter())
              : format::drafted_editor(
                    {.examples = std::bind_front(&OwnProblemGenerator::examples, generator),
                     .random_input = std::bind_front(&OwnProblemGenerator::random_input, generator),
                     .is_legal = validator->test_of_edits(),
                     .answer_to = answer_to}),
          generator->from_format()};
}

// Empty if all of them are.
std::string first_given(const Words& names) {
  const auto given =
      std::ranges::find_if_not(names, [](const std::string& name) { return name.empty(); });
  return given == names.end() ? "" : *given;
}

// The directory's name or else the program's, provided that it is fit for a folder.
std::string short_name_of(const ProblemSetup& setup, const ProgramSetup& program) {
  constexpr std::size_t max_bytes = 60;
  const std::string name = setup.directory.empty() ? fs::path(program.path).stem()
                                                   : fs::path(setup.directory).filename();
  const bool is_plain =
      name.size() <= max_bytes && printable(name) == name && !name.starts_with('.');
  return is_plain ? name : "failure";
}

// Each shares the oracle, and has no samples: those have been run.
std::vector<Problem> loosened_problems(const Problem& drafted, const ProblemFiles& files) {
  std::vector<Problem> problems;
  for (const auto& [guess, draft] :
       format::loosened_drafts(format::read_draft(files.setup.format_source))) {
    ProblemFiles loosened = files;
    loosened.fixed_cases.clear();
    set_format(loosened.setup, draft.print(), "the draft", true);
    Problem& problem = problems.emplace_back(drafted);
    problem.setup = loosened.setup;
    problem.id = loosened.id();
    const auto validator = std::make_shared<OwnProblemValidator>(loosened);
    problem.inputs =
        inputs_of(std::make_shared<OwnProblemGenerator>(loosened, drafted.oracle, validator),
                  validator, drafted.oracle);
    problem.dropped_guess = guess;
  }
  return problems;
}

// A few samples have much in common by chance, so the later ones let a mutant break some of it.
std::vector<Problem> tightened_problems(const Problem& drafted,
                                        const std::shared_ptr<const format::Format>& format) {
  const std::vector<SharedText> samples = drafted.sample_inputs();
  std::vector<Problem> problems;
  for (const int tolerance : {0, 2, 4, 8}) {
    Inputs& inputs = problems.emplace_back(drafted).inputs;
    inputs.editor = format::claim::cautious_editor(format, samples, tolerance);
    inputs.scaler = nullptr;
  }
  return problems;
}

// The problem that the user's files define. The program's flags matter too, since its output limit
// and --runner also hold for the jury's programs.
Problem user_problem(ProblemFiles files, const ProgramSetup& program) {
  const auto build_request = [files](const ProgramSetup& setup) {
    return files.program_request(setup);
  };
  files.fast_runners = program.options.fast_runners;
  if (const Language* const language = language_of(program.path);
      language != nullptr && language->is_python()) {
    files.python_options = program.options;
  }
  files.limits.output_mb = output_limit_mb({.limits = files.limits,
                                            .options = files.with_own_limits(program.options),
                                            .judge = files.judge});

  std::vector<std::shared_ptr<JuryProgram>> programs;
  const Oracle oracle = oracle_of(files, programs);
  const auto validator = std::make_shared<OwnProblemValidator>(files);
  const auto generator = std::make_shared<OwnProblemGenerator>(files, oracle, validator);
  programs.insert(programs.end(), {validator->program(), validator->legalizer()});
  std::erase(programs, nullptr);
  const auto prepare_jury = [generator, oracle, programs] {
    Tasks tasks = generator->preparations();
    for (const auto& jury_program : programs) {
      tasks.emplace_back([jury_program] { jury_program->prepare(); });
    }
    run_in_parallel(tasks);
    if (oracle.checker && !oracle.interactor) {
      refuse_checker_that_accepts_anything(*generator, oracle);
    }
  };
  // Each of these runs on first use, and only once.
  const std::shared_future<void> reference_check =
      std::async(std::launch::deferred, [=] { check_references(files, *generator, oracle); });
  const std::shared_future<bool> has_decimals =
      std::async(std::launch::deferred, [=] { return has_decimal_answers(*generator, oracle); });

  const ProblemSetup& setup = files.setup;
  Problem problem{
      .setup = setup,
      .id = files.id(),
      .label = first_given({setup.directory, setup.reference, setup.generator, setup.format}),
      .title = first_given({files.title, files.interactor.filename(), files.reference.filename(),
                            files.checker.filename()}),
      .short_name = short_name_of(setup, program),
      .title_is_reference = files.title.empty(),
      .inputs = inputs_of(generator, validator, oracle),
      .oracle = oracle,
      .judge = files.judge,
      .build_request = build_request,
      .prepare_jury = prepare_jury,
      .check_reference = [reference_check] { reference_check.get(); },
      .has_decimal_answers = [has_decimals] { return has_decimals.get(); },
      .samples = std::bind_front(short_samples, files.fixed_cases),
      .stated_answers = std::bind_front(answers_stated_for, setup),
      .package = files.package};
  if (!problem.inputs.guesses_legality() || !files.generators.empty()) {
    return problem;
  }
  const Problem drafted = problem;
  if (!validator->legalizer()) {
    problem.inputs.editor =
        format::claim::cautious_editor(validator->format(), problem.sample_inputs(), std::nullopt);
    problem.tightened = std::bind_front(tightened_problems, drafted, validator->format());
  }
  if (oracle.reference_program) {
    problem.loosened = std::bind_front(loosened_problems, drafted, files);
  }
  return problem;
}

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
             ? user_problem(assemble_problem_files(setup.problem), setup.program)
             : builtin_problem(setup.problem);
}

Problem load_saved_problem(Setup setup, std::string id) {
  ProblemSetup& stored = setup.problem;
  if (!stored.builtin.empty()) {
    return builtin_problem(stored);
  }
  for (std::string* const path : stored.paths()) {
    // Nothing can stand in for a checker or an interactor, and the others need not be there.
    const std::array kept{&stored.checker, &stored.interactor, &stored.generator, &stored.testlib,
                          &stored.samples_of};
    if (std::ranges::count(kept, path) == 0 && !fs::exists(*path)) {
      notice(fmt::format("{} is gone, so the saved files stand in for it", *path));
      path->clear();
    }
  }
  std::erase(stored.more_references, "");
  ProblemFiles files = assemble_problem_files(stored);
  const auto samples = std::bind_front(short_samples, files.fixed_cases);
  files.generators.clear();
  files.fixed_cases.clear();
  Problem problem = user_problem(files, setup.program);
  problem.id = std::move(id);
  problem.samples = samples;
  return problem;
}

Problem load_package(const ProblemSetup& setup, const ProgramSetup& options) {
  ProblemFiles files = assemble_problem_files(setup);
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
