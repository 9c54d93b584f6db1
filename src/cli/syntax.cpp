#include "cli/syntax.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "cli/advice.h"

namespace refute::cli {
namespace {

constexpr const char* problem_help =
    "A number or a name from `refute list`, or a problem directory";

// Declares one command's options.
class Options {
 public:
  Options(CLI::App& command, Arguments& arguments) : command_(command), to_(arguments) {}

  Options& text(const std::string& name, const std::string& value_name, std::string& value,
                const std::string& help) {
    command_.add_option(name, value, help)->type_name(value_name)->take_last();
    return *this;
  }

  Options& positional(const std::string& name, std::string& value, const std::string& help,
                      bool required = true) {
    command_.add_option(name, value, help)->type_name("")->required(required);
    return *this;
  }

  Options& flag(const std::string& name, bool& value, const std::string& help) {
    command_.add_flag(name, value, help);
    return *this;
  }

  // CLI11 would take -1 for a huge unsigned number, and nan for a time.
  template <class Number, class Target>
  Options& number(const std::string& name, const std::string& value_name, Target& value, Number min,
                  Number max, const std::string& help) {
    const auto store = [=, &value](const std::string& typed) {
      const std::optional<Number> parsed = parse_number<Number>(typed);
      if (!parsed || !(*parsed >= min && *parsed <= max)) {
        throw UsageError(fmt::format("{} takes a {}number from {} to {}, not '{}'", name,
                                     std::is_integral_v<Number> ? "whole " : "", min, max,
                                     excerpt(typed)));
      }
      value = *parsed;
    };
    command_.add_option_function<std::string>(name, store, help)
        ->type_name(value_name)
        ->take_last();
    return *this;
  }

  Options& problem_or_files() {
    return positional("PROBLEM", to_.first_word,
                      std::string(problem_help) +
                          "; without one, the flags or the files beside PROGRAM describe it",
                      false);
  }

  Options& builtin_problem(bool required = true) {
    return positional("PROBLEM", to_.first_word, "A number or a name from `refute list`", required);
  }

  Options& input_file() {
    return positional("FILE", to_.file, "An input; by default standard input", false);
  }

  Options& seed(const std::string& help) {
    return number<std::uint64_t>("--seed", "N", to_.seed, 0, UINT64_MAX, help);
  }

  Options& extent() {
    seed("The campaign's seed; by default a new one");
    number<std::uint64_t>("--cases", "N", to_.cases, 0, max_index, "Stop after this many cases");
    number("--time", "SECONDS", to_.seconds, 0.0, 1e9,
           "Stop after this long; 10 unless --cases is given");
    return flag("--keep-going", to_.keep_going,
                "Collect distinct failures instead of stopping at the first");
  }

  Options& campaign() {
    number("--jobs", "N", to_.jobs, 1, 1024, "Cases to run at once; by default one for each core");
    text("--profile", "NAME", to_.profile, "Draw cases from this profile only");
    text("--shard", "I/N", to_.shard, "Run only part I of N of the seed's cases");
    number<std::uint64_t>("--from", "INDEX", to_.first_index, 0, max_index,
                          "Resume the campaign at this case");
    flag("--no-large", to_.skip_large, "Do not try large inputs");
    return flag("--no-saved", to_.skip_saved, "Do not try saved failures first");
  }

  Options& program() {
    BuildOptions& options = to_.program.options;
    positional("PROGRAM", to_.program.path,
               "A source file or an executable; by default the built-in solution", false);
    text("--mistake", "NAME", to_.program.mistake,
         "Test this planted mistake instead of a program");
    flag("--sanitize", to_.program.sanitize,
         "Build C and C++ with ASan, UBSan and library assertions");
    text("--runner", "auto|process", to_.runner, "With process, every case gets a new process");
    text("--lang", "NAME", options.language, "The program's language, if its name does not tell");
    text("--compiler", "COMMAND", options.compiler, "Use this compiler, such as clang++");
    text("--interpreter", "COMMAND", options.interpreter, "Use this interpreter, such as pypy3");
    text("--flags", "WORDS", to_.flags,
         "Compiler flags to go after the judge's, which they override");
    text("--run-flags", "WORDS", to_.run_flags, "Flags for the interpreter or the JVM");
    number("--time-limit", "SECONDS", options.seconds, 0.001, 3600.0,
           "CPU time for one case, with no language bonus");
    number("--memory-limit", "MB", options.memory_mb, 1, 1 << 18,
           "Memory for one case, with no language bonus");
    number("--stack-limit", "MB", options.stack_mb, 1, 1 << 18,
           "The stack's size; by default the judge's");
    number("--output-limit", "MB", options.output_mb, 1, 1024, "Output for one case");

    ProblemSetup& problem = to_.problem;
    std::vector<std::string_view> names;
    std::ranges::transform(judges(), std::back_inserter(names), &Judge::name);
    text("--judge", fmt::to_string(fmt::join(names, "|")), problem.judge,
         "Take this judge's comparison, flags, stack and language bonus");
    text("--compare", "judge|spaces|exact|tokens|float", problem.compare,
         "How outputs are compared");
    number("--tolerance", "ERROR", problem.tolerance, 1e-18, 1.0,
           "The absolute or relative error allowed; implies --compare float");
    return flag("--ignore-case", problem.ignore_case, "Accept Yes for YES");
  }

  Options& testlib() {
    return text("--testlib", "PATH", to_.problem.testlib, "testlib.h, or its folder");
  }

  Options& kattis() {
    return flag("--kattis", to_.problem.kattis,
                "The validator, the checker and the interactor follow Kattis's conventions, as "
                "does the comparison");
  }

  Options& statement() {
    return text(
        "--statement", "FILE", to_.problem.statement,
        "The problem's statement: a saved page, Markdown or copied text; - is standard input");
  }

  Options& legalizer() {
    return text("--legalizer", "FILE", to_.problem.legalizer,
                "A program that turns each input of the format into a legal one");
  }

  Options& format() {
    statement();
    return text("-f,--format", "TEXT|FILE", to_.format,
                "What the input looks like, as in 'n; a[n]; 1 <= n <= 100; 1 <= a <= 1e9'");
  }

  Options& jury() {
    ProblemSetup& problem = to_.problem;
    format();
    text("--samples", "DIR", problem.samples, "Samples to check, and to draft a format from");
    text("--input-file", "NAME", problem.files.input,
         "The file that the program must read, such as input.txt");
    text("--output-file", "NAME", problem.files.output, "The file that the program must write");
    text("-g,--gen,--generator", "COMMAND", to_.generator,
         "A generator's file, perhaps with arguments: 'gen.py 10 {seed}'; without {seed}, the seed "
         "is the last argument");
    const auto store_references = [&problem](const Words& files) {
      problem.reference = files.front();
      problem.more_references.assign(files.begin() + 1, files.end());
    };
    command_
        .add_option_function<Words>("-r,--ref,--brute", store_references,
                                    "A reference solution, such as a brute force; of several, only "
                                    "what all agree on counts")
        ->type_name("FILE")
        ->allow_extra_args(false);
    text("--validator", "FILE", problem.validator, "A program that exits with 0 on a legal input");
    legalizer();
    text("--checker", "FILE", problem.checker, "A program that judges an output, as testlib's do");
    text("--interactor", "FILE", problem.interactor,
         "A program that plays the judge of an interactive problem, as testlib's do");
    number(
        "--jury-time-limit", "SECONDS", problem.jury_seconds, 0.001, 3600.0,
        "CPU time for one run of any of these; by default at least 10, and less for a large input");
    return kattis().testlib();
  }

  Options& json() { return flag("--json", to_.json, "Print JSON, one object a line"); }

  Options& results() {
    text("--out", "DIR", to_.out, "Where failures are saved; by default refute-out");
    number("--shrink-time", "SECONDS", to_.shrink_seconds, 0.0, 1e6,
           "The budget for shrinking a failure; by default 5");
    flag("--add-test", to_.adds_test, "Add the counterexample to the tests beside the program");
    return junit().json();
  }

  Options& junit() { return text("--junit", "FILE", to_.junit, "Also write a JUnit XML report"); }

  Options& files(const std::string& name, const std::string& help, bool required) {
    command_.add_option(name, to_.files, help)->type_name("")->required(required);
    return *this;
  }

 private:
  static constexpr std::uint64_t max_index = 1'000'000'000'000'000;

  CLI::App& command_;
  Arguments& to_;
};

class Parser {
 public:
  Parser() {
    app.set_version_flag("--version", "refute " REFUTE_VERSION);
    app.footer("Start with: refute stress my.cpp\nEach command has a --help of its own.");
    app.require_subcommand(0, 1);
    declare_searches();
    declare_tools();
  }

  CLI::App app{"refute finds the smallest input that breaks a contest solution.", "refute"};
  Arguments parsed;

 private:
  Options add(const std::string& name, ExitCode (*action)(const Arguments&),
              const std::string& help) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.footer("");
    command.callback([this, action] { parsed.command = action; });
    return {command, parsed};
  }

  Options add_search(const std::string& name, ExitCode (*action)(const Arguments&),
                     const std::string& help) {
    return add(name, action, help)
        .problem_or_files()
        .program()
        .flag("--remember", parsed.remembers,
              "Keep the judge, limits and comparison that are given, for later runs in this folder")
        .flag("--watch", parsed.watch, "Run again whenever a source or the format is saved");
  }

  void declare_searches() {
    add_search("stress", stress, "Look for a counterexample, shrink it and save it")
        .extent()
        .campaign()
        .jury()
        .results();
    add_search(
        "fix", fix,
        "Like stress, and then look for an edit that makes the program pass; PROBLEM may be a "
        "saved failure, and is by default the latest")
        .extent()
        .campaign()
        .jury()
        .results()
        .number("--fix-time", "SECONDS", parsed.fix_seconds, 0.0, 1e6,
                "The budget for edits; by default 20")
        .flag("--apply", parsed.applies_fix,
              "Write the edit into the program's file, and keep a copy of the old one");
    add_search("fuzz", fuzz, "Like stress, guided by coverage through libFuzzer")
        .extent()
        .jury()
        .flag("--unseeded", parsed.unseeded,
              "Start from one tiny case instead of the generators' cases")
        .results();
    add_search("slowest", slowest, "Look for the legal input that takes the longest")
        .seed("The search's seed; by default a new one")
        .number("--time", "SECONDS", parsed.seconds, 0.0, 1e9,
                "Search for this long; by default 10")
        .jury()
        .results();
    add_search(
        "judge", judge,
        "Give a verdict on the samples or a fixed test set, or judge a package's submissions")
        .jury()
        .results();
    add("replay", replay, "Run a case again, from its seed or its saved folder")
        .positional("SEED|DIR", parsed.first_word,
                    "As a failure's report gives them; by default the latest failure", false)
        .program()
        .jury()
        .results();
    add("shrink", shrink, "Shrink a failing input that you bring")
        .problem_or_files()
        .program()
        .text("--input", "FILE", parsed.file, "The input; by default standard input")
        .jury()
        .results();
  }

  void declare_tools() {
    add("trace", trace, "Show the simulation step by step")
        .builtin_problem()
        .input_file()
        .text("--steps", "A-B", parsed.steps, "Only these steps")
        .text("--rows", "A-B", parsed.rows, "Only these rows, counted from 1")
        .text("--columns", "A-B", parsed.columns, "Only these columns, counted from 1")
        .flag("--plain", parsed.plain, "Only the boards, in the input's own notation")
        .text("--html", "OUT", parsed.html, "Write a page with a player instead");
    add("gen", gen, "Print an input")
        .positional("SEED|PROBLEM", parsed.first_word,
                    "A failure's seed, or a problem to draw a case for", false)
        .format()
        .legalizer()
        .text("-g,--gen", "FILE", parsed.generator, "Your generator, in place of a format")
        .seed("The case's number; by default a new one")
        .text("--profile", "NAME", parsed.profile,
              "A format has tiny, small (the default), medium, large and max")
        .testlib()
        .json();
    add("solve", solve, "Print the answer")
        .positional("PROBLEM", parsed.first_word, problem_help)
        .input_file()
        .flag("--reference", parsed.use_reference,
              "Use the naive reference instead of the optimized solution")
        .testlib()
        .json();
    add("validate", validate, "Say whether an input is legal and, if not, where and why")
        .positional("PROBLEM", parsed.first_word, problem_help, false)
        .format()
        .input_file()
        .kattis()
        .testlib()
        .json();
    add("infer", infer, "Print the input's format, from a statement or from samples")
        .statement()
        .json()
        .files("SAMPLES", "Sample inputs, or a directory of them", false);
    add("list", list, "List the problems, or one problem's profiles and planted mistakes")
        .builtin_problem(false)
        .json();
    add("listen", listen,
        "Receive problems from the browser: from refute's userscript or Competitive Companion")
        .positional("DIR", parsed.first_word,
                    "Where to make a directory for each problem; by default here", false)
        .number("--port", "N", parsed.port, 0, 65535,
                "By default the first free one of the extension's")
        .flag("--once", parsed.once, "End after one problem or one contest")
        .json();
    add("init", init,
        "Write a problem directory from a statement, or an example or a checker to start from")
        .statement()
        .positional("DIR", parsed.first_word,
                    "Where to write; for a statement or a checker, by default here", false)
        .flag("--checker", parsed.writes_checker, "Write only a checker, by default in Python")
        .text("--lang", "cpp|python|java", parsed.template_language,
              "The language of its programs");
    add("merge", merge, "Sum up the JSON of several shards, with their distinct failures")
        .junit()
        .json()
        .files("FILES", "What stress --json printed; by default standard input", false);
  }
};

// Declaring the options takes milliseconds, so it is done once.
Parser& parser() {
  static Parser only;
  return only;
}

}  // namespace

std::vector<const CLI::App*> all_commands() {
  return std::as_const(parser().app).get_subcommands({});
}

Words command_names() {
  Words names;
  std::ranges::transform(all_commands(), std::back_inserter(names), &CLI::App::get_name);
  return names;
}

bool takes_value(const std::string& flag) {
  return flag.starts_with('-') && std::ranges::any_of(all_commands(), [&](const CLI::App* command) {
           const CLI::Option* const option = command->get_option_no_throw(flag);
           return option != nullptr && option->get_expected_min() > 0;
         });
}

Arguments parse_command_line(Words words) {
  if (!words.empty() && words[0] == "help") {
    words = Words(words.begin() + 1, words.end()) + Words{"--help"};
  }
  CLI::App& app = parser().app;
  if (!words.empty() && !words[0].starts_with('-')) {
    if (const auto meant = command_meant_by("stress", words);
        meant && language_of(words[0]) != nullptr) {
      throw UsageError("a command comes first:\n  " + *meant);
    }
    if (const Words names = command_names(); std::ranges::count(names, words[0]) == 0) {
      throw unknown_name("command", words[0], {names.begin(), names.end()});
    }
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& help) {
    app.exit(help);
    return {};
  } catch (const CLI::ParseError& error) {
    refuse_several_programs(words);
    throw UsageError(fmt::format("{}; see refute {} --help", error.what(), words.at(0)));
  }
  Arguments& parsed = parser().parsed;
  if (parsed.command == nullptr) {
    throw UsageError("a command is needed\n\n" + app.help());
  }
  parsed.typed = words;
  return parsed;
}

}  // namespace refute::cli
