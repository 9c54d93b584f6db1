#include "cli/setups.h"

#include <fmt/format.h>
#include <unistd.h>

#include <random>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "cli/advice.h"
#include "format/make/recipe.h"
#include "format/parse.h"
#include "problems/layouts/layouts.h"
#include "problems/remembered.h"
#include "problems/samples.h"
#include "problems/seeds.h"
#include "problems/statements.h"
#include "report/console.h"

namespace refute::cli {
namespace {

void make_absolute(std::string& path) {
  if (!path.empty()) {
    path = clean_path(path);
  }
}

// The program runs in a scratch folder. So a file that a flag names, as in -javaagent:tool.jar or
// --require ./hook.js, gets its whole path.
Words with_absolute_files(Words flags) {
  for (std::string& flag : flags) {
    const std::size_t start = flag.find_last_of("@=:") + 1;  // npos + 1 is 0.
    std::error_code no_path;
    if (const fs::path file = flag.substr(start);
        file.has_extension() && fs::is_regular_file(file, no_path)) {
      flag = flag.substr(0, start) + clean_path(file).string();
    }
  }
  return flags;
}

// A library that the program needs is one that its reference may need. Its other flags, such as
// -DLOCAL, are its own.
Words include_flags_in(const Words& flags) {
  Words found;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    for (const std::string option : {"-I", "-isystem", "-iquote", "-idirafter"}) {
      if (flag->starts_with(option)) {
        const bool is_split = *flag == option && flag + 1 != flags.end();
        const fs::path folder =
            fs::current_path() / (is_split ? flag[1] : flag->substr(option.size()));
        found.push_back(option + clean_path(folder).string());
      }
    }
  }
  return found;
}

// Every format has a bound or a pattern, so a single word can only be a file's name.
void read_format(const std::string& given, ProblemSetup& problem) {
  std::error_code too_long;
  const bool is_file =
      fs::exists(given, too_long) || given.find_first_of(" ;<~\n") == std::string::npos;
  set_format(problem, is_file ? read_file(given, 2 * format::max_source_bytes) : given,
             is_file ? given : "--format", !problem.generator.empty());
}

// A file's name may hold spaces, so it is only split if there is no such file.
void read_generator(const std::string& given, ProblemSetup& problem) {
  std::error_code too_long;
  const Words words = fs::exists(given, too_long) ? Words{given} : split_words(given);
  if (words.size() > 1 && !fs::exists(words[0], too_long) && fs::exists(words[1], too_long)) {
    throw UsageError(
        fmt::format("--gen starts with the generator's own file, here {}; refute "
                    "compiles and starts it",
                    words[1]));
  }
  if (!words.empty()) {
    problem.generator = words.front();
    problem.generator_arguments.assign(words.begin() + 1, words.end());
  }
}

bool is_problem(const std::string& name) {
  return find_builtin(name) != nullptr || fs::is_directory(name);
}

void set_problem(const std::string& name, ProblemSetup& problem) {
  if (find_builtin(name) == nullptr && fs::is_directory(name)) {
    problem.directory = clean_path(name);
  } else if (find_builtin(name) == nullptr && fs::exists(name)) {
    throw UsageError(name + " is a file, but a PROBLEM or --format has to come first");
  } else if (name.find('/') != std::string::npos) {
    throw UsageError(fmt::format("there is no directory {}", name));
  } else {
    problem.builtin = builtin_named(name).info.number;
  }
}

bool names_inputs(const ProblemSetup& problem) {
  return !problem.generator.empty() || !problem.format.empty() || !problem.samples.empty() ||
         !problem.statement.empty();
}

void read_first_word(const Arguments& arguments, Setup& setup) {
  const std::string& target = arguments.first_word;
  if (target.empty()) {
    return;
  }
  if (setup.program.path.empty() && !is_problem(target) &&
      (setup.problem.names_problem() || fs::exists(target) || language_of(target) != nullptr)) {
    setup.program.path = clean_path(target);
    return;
  }
  refuse_several_programs(arguments.typed);
  try {
    set_problem(target, setup.problem);
  } catch (const UsageError& error) {
    refuse_likely_typos(arguments);
    const auto* const unknown = dynamic_cast<const UnknownName*>(&error);
    if (setup.program.path.empty() || (unknown != nullptr && unknown->has_suggestion)) {
      throw;
    }
    throw UsageError(fmt::format("{}\nFor any other problem, leave it out. {}", error.what(),
                                 own_problem_advice(arguments, setup)));
  }
}

void take_files_beside_program(const Arguments& arguments, Wanted wanted, Setup& setup) {
  ProblemSetup& problem = setup.problem;
  const fs::path program = setup.program.path;
  choose_language(program, setup.program.options);  // It says if the file is missing.
  const fs::path folder =
      problem.directory.empty() ? program.parent_path() : fs::path(problem.directory);
  if (!problem.directory.empty()) {
    const ProblemFiles files = read_directory(folder);
    const bool is_plain = !describes_problem(folder);
    const bool has_cases = !files.fixed_cases.empty() || !files.generators.empty();
    const bool has_answers = wanted == Wanted::samples || !problem.reference.empty();
    if (!files.reference.empty() || (is_plain && has_cases && has_answers)) {
      return;
    }
    if (is_plain && files.generators.empty()) {
      problem.directory.clear();  // It is only where the files are.
    }
  }
  take_files_in(folder, program, wanted, problem);
  if (!names_inputs(problem) && problem.directory.empty() && arguments.typed.front() != "shrink") {
    throw UsageError(fmt::format("nothing says what the inputs of {} look like. {}",
                                 shown_path(program), own_problem_advice(arguments, setup)));
  }
}

// Uses every argument except the first word, whose meaning depends on the command.
Setup setup_of_flags(const Arguments& arguments) {
  Setup setup{arguments.problem, arguments.program};
  ProblemSetup& problem = setup.problem;
  read_generator(arguments.generator, problem);
  make_absolute(setup.program.path);
  for (std::string* const path : problem.paths()) {
    if (*path != "-") {
      make_absolute(*path);
    }
  }
  if (!setup.program.path.empty() && !setup.program.mistake.empty()) {
    throw UsageError("give a PROGRAM or --mistake, not both");
  }
  if (!arguments.format.empty()) {
    read_format(arguments.format, problem);
  }
  if (arguments.runner != "auto" && arguments.runner != "process") {
    throw UsageError(
        fmt::format("--runner takes auto or process, not '{}'", excerpt(arguments.runner)));
  }
  BuildOptions& options = setup.program.options;
  options.fast_runners = arguments.runner == "auto";
  options.flags = split_words(arguments.flags);
  options.flags_folder = options.flags.empty() ? fs::path() : fs::current_path();
  problem.include_flags = include_flags_in(options.flags);
  options.run_flags = with_absolute_files(split_words(arguments.run_flags));
  for (std::string* tool : {&options.compiler, &options.interpreter}) {
    if (tool->find('/') != std::string::npos) {
      make_absolute(*tool);
    }
  }
  return setup;
}

}  // namespace

Setup read_setup(const Arguments& arguments, Wanted wanted) {
  Setup setup = setup_of_flags(arguments);
  const bool is_given_samples = !setup.problem.samples.empty();
  read_first_word(arguments, setup);
  if (setup.problem.statement == "-") {
    setup.problem.statement = keep_pasted_statement(setup.program.path);
  }
  if (!setup.program.path.empty()) {
    use_remembered_flags(arguments.remembers, setup);
  }
  if (!setup.program.path.empty() && setup.problem.builtin.empty()) {
    if (!names_inputs(setup.problem)) {
      take_files_beside_program(arguments, wanted, setup);
    } else if (!setup.problem.statement.empty() && setup.problem.generator.empty()) {
      take_programs_beside(setup.program.path, setup.problem);
    } else if (setup.problem.directory.empty()) {
      point_out_unused_judges(setup);
    }
  }
  if (wanted == Wanted::everything && setup.problem.builtin.empty()) {
    find_format_of_statement(setup.program.path, setup.problem);
  }
  if (wanted == Wanted::everything || is_given_samples) {
    find_format_of_samples(setup.program.path, setup.problem);
  }
  return setup;
}

ProblemSetup read_problem_setup(const Arguments& arguments) {
  ProblemSetup problem = setup_of_flags(arguments).problem;
  if (problem.statement == "-" && arguments.command == validate && arguments.first_word.empty()) {
    throw UsageError("standard input cannot be both the statement and the input; name a FILE");
  }
  if (problem.statement == "-") {
    problem.statement = keep_pasted_statement({});
  }
  find_format_of_statement({}, problem);
  const bool names_no_problem =
      arguments.first_word.empty() || fs::is_regular_file(arguments.first_word);
  if (names_no_problem && !problem.names_problem() && fs::exists(format_file_name)) {
    notice(fmt::format("taking {} as the format", format_file_name));
    read_format(format_file_name, problem);
  }
  // With a format, the first word may be an input.
  if (!arguments.first_word.empty() &&
      (problem.format.empty() || is_problem(arguments.first_word))) {
    set_problem(arguments.first_word, problem);
  }
  return problem;
}

std::string whole_seed(const Arguments& arguments) {
  if (!is_short_seed(arguments.first_word)) {
    return arguments.first_word;
  }
  Arguments rest = arguments;
  rest.first_word = std::exchange(rest.program.path, "");
  const ProblemSetup given =
      rest.first_word.empty() ? read_problem_setup(rest) : read_setup(rest).problem;
  const ProblemFiles files = assemble_problem_files(given);
  ProblemSetup problem = files.setup;
  if (files.generators.size() == 1) {
    problem.generator = files.generators.front();
  }
  if (format::parse_recipe(arguments.first_word) ? problem.format.empty()
                                                 : problem.generator.empty()) {
    throw UsageError(fmt::format(
        "the seed {} needs the --format or the --gen that gave it, or a program with those files "
        "beside it",
        arguments.first_word));
  }
  return arguments.first_word + seed_suffix(problem);
}

Setup with_flags_on_top(Setup stored, const Arguments& arguments) {
  auto [problem, program] = setup_of_flags(arguments);
  if (problem.statement == "-") {
    problem.statement = keep_pasted_statement({});
  }
  if (!program.mistake.empty() || (!program.path.empty() && program.path != stored.program.path)) {
    stored.program = {};
  }
  if (!problem.generator.empty()) {
    stored.problem.generator_arguments.clear();
  }
  apply_fields(fields_of(problem), stored.problem);
  apply_fields(fields_of(program), stored.program);
  stored.program.options.fast_runners = program.options.fast_runners;
  return stored;
}

std::vector<Setup> read_setups(const Arguments& arguments) {
  const Setup given = read_setup(arguments);
  if (given.problem.names_problem()) {
    return {given};
  }
  if (fs::exists(format_file_name)) {
    notice("no PROGRAM was given, so the built-in solutions are tested");
  }
  // A mistake or a profile selects the problems that have it.
  std::vector<Setup> all;
  std::optional<UnknownName> unknown;
  for (const BuiltinProblem& builtin : catalog()) {
    try {
      if (!given.program.mistake.empty()) {
        find_named(builtin.mistakes, "mistake", given.program.mistake);
      }
      if (!arguments.profile.empty()) {
        find_named(builtin.generators.profiles, "profile", arguments.profile);
      }
      all.emplace_back(given).problem.builtin = builtin.info.number;
    } catch (const UnknownName& error) {
      unknown = error.has_suggestion ? error : unknown.value_or(error);
    }
  }
  if (all.empty()) {
    throw UnknownName(unknown.value());
  }
  return all;
}

std::uint64_t campaign_seed(const Arguments& arguments) {
  return arguments.seed.value_or(arguments.shard.empty() ? std::random_device()() % 1'000'000'000
                                                         : 0);
}

Reading read_input(const Problem& problem, const std::string& file,
                   Reading (InputValidator::*read)(std::string_view)) {
  if (file == "-" && isatty(STDIN_FILENO) != 0) {
    tell("type or paste the input, then press Ctrl-D");
  }
  const std::string name = name_of_input(file);
  try {
    Reading reading = (*problem.inputs.validator.*read)(read_file(file, problem.max_input_bytes));
    for (const std::string& warning : reading.warnings) {
      tell(fmt::format("warning: {}: {}", name, warning));
    }
    return reading;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace refute::cli
