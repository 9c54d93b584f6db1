#include "problems/user_problem.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "format/draft/draft.h"
#include "format/draft/drafted_editor.h"
#include "format/edit/format_editor.h"
#include "problems/checker.h"
#include "problems/interactor.h"
#include "problems/reference.h"
#include "problems/user_generator.h"
#include "process/cores.h"
#include "runner/abnormal_end.h"

namespace refute {
namespace {

Oracle oracle_of(const ProblemFiles& files,
                 const std::vector<std::shared_ptr<JuryProgram>>& programs) {
  Oracle oracle{.comparison = files.checker.empty() ? files.comparison : Comparison{}};
  oracle.allows_rounding = files.checker.empty() && files.setup.compare.empty() &&
                           files.comparison.mode != Comparison::Mode::floats &&
                           !files.follows_kattis && !files.has_own_test_set;
  oracle.answers_may_be_hints = files.has_own_test_set && !files.checker.empty();
  oracle.drop_fast_runners = [programs] {
    for (const auto& program : programs) {
      program->runner().drop_fast_runner("a verdict did not hold in fresh processes");
    }
  };
  return oracle;
}

// In an interactive problem the reference is a right program, and the answer is what the interactor
// writes down in a dialogue with it.
std::string answer_from_dialogue(Interactor& interactor, const JuryProgram& reference,
                                 std::string_view input) {
  const Executable& executable = reference.runner().executable();
  const Interaction interaction = interactor.talk_to(executable, {.input = std::string(input)});
  std::optional<std::string> fault = interaction.objection;
  if (const auto end = abnormal_end(executable, interaction.program)) {
    fault = end->detail;
  }
  if (fault || interaction.is_deadlocked) {
    throw JuryError(fmt::format("{} fails with {}: {}", reference.name(), interactor.name(),
                                fault.value_or("each waits for the other")),
                    std::string(input));
  }
  return interaction.record;
}

void add_reference(const std::shared_ptr<Reference>& reference, Oracle& oracle) {
  if (oracle.interactor) {
    oracle.reference = [reference, interactor = oracle.interactor](std::string_view input,
                                                                   RunMode /*mode*/) {
      return answer_from_dialogue(*interactor, *reference, input);
    };
    return;
  }
  oracle.reference = [reference](std::string_view input, RunMode mode) {
    return reference->output({input}, mode);
  };
  oracle.users_reference = reference;
}

// Some input may allow any output, but not each of several.
void refuse_blind_checker(InputGenerator& generator, const Oracle& oracle) {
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
    throw oracle.checker->refusal_as_blind(*right);
  }
}

bool has_decimal_answers(InputGenerator& generator, const Oracle& oracle) {
  const TestSet set = generator.test_set();
  for (std::uint64_t index = 0; const auto test = set.cases->case_at(index); ++index) {
    std::optional<std::string> answer = test->answer;
    if (!answer && oracle.users_reference) {
      const TimedAnswer timed = oracle.users_reference->try_answer(test->input, RunMode::fast,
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
void check_reference(const ProblemFiles& files, UserGenerator& generator, const Oracle& oracle) {
  constexpr std::size_t shown_bytes = 200;
  const bool is_packages_own = files.has_own_test_set && files.setup.reference.empty();
  if (!oracle.users_reference || is_packages_own) {
    return;
  }
  for (std::size_t index = 0; index < files.fixed_cases.size(); ++index) {
    const std::optional<fs::path>& answer_file = files.fixed_cases[index].answer;
    const TestCase test = answer_file ? generator.fixed_case(index) : TestCase{};
    if (!test.answer) {
      continue;
    }
    const std::optional<std::string> output =
        oracle.users_reference->try_answer(test.input, RunMode::fresh, Reference::Patience::brief)
            .text;
    const Run run{.input = test.input, .expected = *test.answer, .actual = output.value_or("")};
    if (!output || !oracle.objection(run, RunMode::fresh) ||
        (oracle.allows_rounding && is_off_by_rounding(run.expected, run.actual))) {
      continue;
    }
    std::string message = fmt::format(
        "the reference {} disagrees with {}\n  It prints  {}\n  Expected   {}",
        files.reference.filename().string(), answer_file.value().filename().string(),
        excerpt(trim_end(run.actual), shown_bytes), excerpt(trim_end(run.expected), shown_bytes));
    if (!oracle.checker) {
      message += "\n" + oracle.comparison.near_miss(run.expected, run.actual)
                            .value_or("If both are right, " + checker_advice());
    }
    throw JuryError(message, run.input);
  }
}

// Without a format, one is drafted from what the generator prints.
Inputs inputs_of(const std::shared_ptr<UserGenerator>& generator,
                 const std::shared_ptr<UserValidator>& validator, const Oracle& oracle) {
  const auto answer_to = [oracle](const std::string& input) -> std::optional<std::string> {
    try {
      return oracle.reference ? std::optional(oracle.answer(input, RunMode::fast)) : std::nullopt;
    } catch (const JuryError&) {
      return std::nullopt;
    }
  };
  return {generator, validator,
          validator->format()
              ? format::format_editor(validator->format(), validator->test_of_edits())
              : format::drafted_editor(
                    {.examples = std::bind_front(&UserGenerator::examples, generator),
                     .random_input = std::bind_front(&UserGenerator::random_input, generator),
                     .is_legal = validator->test_of_edits(),
                     .answer_to = answer_to}),
          generator->from_format()};
}

const fs::path& judging_file(const ProblemFiles& files) {
  if (!files.interactor.empty()) {
    return files.interactor;
  }
  return files.reference.empty() ? files.checker : files.reference;
}

std::string label_of(const ProblemSetup& setup) {
  for (const std::string* name : {&setup.directory, &setup.reference, &setup.generator}) {
    if (!name->empty()) {
      return *name;
    }
  }
  return setup.format;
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
    const auto validator = std::make_shared<UserValidator>(loosened);
    problem.inputs = inputs_of(std::make_shared<UserGenerator>(loosened, drafted.oracle, validator),
                               validator, drafted.oracle);
    problem.dropped_guess = guess;
  }
  return problems;
}

}  // namespace

Problem user_problem(ProblemFiles files, const ProgramSetup& program) {
  const auto build_request = [files](const ProgramSetup& setup) {
    return files.program_request(setup);
  };
  files.fast_runners = program.options.fast_runners;
  if (const Language* const language = language_of(program.path);
      language != nullptr && language->hosting == Hosting::python) {
    files.python_options = program.options;
  }
  files.limits.output_mb = output_limit_mb({.limits = files.limits,
                                            .options = files.with_own_limits(program.options),
                                            .judge = files.judge});

  const auto checker = files.checker.empty() ? nullptr : std::make_shared<Checker>(files);
  const auto reference = files.reference.empty() ? nullptr : std::make_shared<Reference>(files);
  const auto interactor = files.interactor.empty() ? nullptr : std::make_shared<Interactor>(files);
  std::vector<std::shared_ptr<JuryProgram>> oracle_programs{checker, interactor, reference};
  std::erase(oracle_programs, nullptr);
  Oracle oracle = oracle_of(files, oracle_programs);
  oracle.checker = checker;
  oracle.interactor = interactor;
  if (reference) {
    add_reference(reference, oracle);
  }

  const auto validator = std::make_shared<UserValidator>(files);
  const auto generator = std::make_shared<UserGenerator>(files, oracle, validator);
  const auto compile = [generator, validator, oracle, oracle_programs] {
    Tasks tasks = generator->preparations();
    for (const auto& jury_program : oracle_programs) {
      tasks.emplace_back([jury_program] { jury_program->runner(); });
    }
    if (validator->program()) {
      tasks.emplace_back([validator] { validator->program()->runner(); });
    }
    run_in_parallel(tasks);
    if (oracle.checker && !oracle.interactor) {
      refuse_blind_checker(*generator, oracle);
    }
  };
  // Each of these runs on first use, and only once.
  const std::shared_future<void> reference_check =
      std::async(std::launch::deferred, [=] { check_reference(files, *generator, oracle); });
  const std::shared_future<bool> has_decimals =
      std::async(std::launch::deferred, [=] { return has_decimal_answers(*generator, oracle); });

  const ProblemSetup& setup = files.setup;
  Problem problem{
      .setup = setup,
      .id = files.id(),
      .label = label_of(setup),
      .title = files.title.empty() ? judging_file(files).filename().string() : files.title,
      .short_name = short_name_of(setup, program),
      .title_is_reference = files.title.empty(),
      .inputs = inputs_of(generator, validator, oracle),
      .oracle = oracle,
      .judge = files.judge,
      .build_request = build_request,
      .compile = compile,
      .check_reference = [reference_check] { reference_check.get(); },
      .has_decimal_answers = [has_decimals] { return has_decimals.get(); },
      .package = files.package};
  if (problem.inputs.guesses_legality() && files.generators.empty() && oracle.users_reference) {
    problem.loosened = [problem, files] { return loosened_problems(problem, files); };
  }
  return problem;
}

}  // namespace refute
