#include <fmt/format.h>

#include <array>

#include "base/errors.h"
#include "base/text.h"
#include "cli/advice.h"
#include "cli/commands.h"
#include "embedded/templates.h"
#include "problems/samples.h"
#include "problems/statements.h"
#include "report/console.h"

namespace refute::cli {
namespace {

struct Template {
  std::string_view name;
  std::string_view extension;
  std::string_view correct;
  std::string_view solution;
  std::string_view checker;
};

using namespace templates;
constexpr std::array<Template, 3> starting_points{{
    {"cpp", ".cpp", correct_cpp, solution_cpp, checker_cpp},
    {"python", ".py", correct_py, solution_py, checker_py},
    {"java", ".java", correct_java, solution_java, checker_java},
}};

const Template& chosen_template(const Arguments& arguments, std::string_view usual) {
  const std::string& language = arguments.template_language;
  return find_named(starting_points, "language", language.empty() ? usual : language);
}

void write_checker(const Arguments& arguments) {
  const Template& chosen = chosen_template(arguments, "python");
  const fs::path path =
      fs::path(arguments.first_word) / ("checker" + std::string(chosen.extension));
  if (is_name_taken(path)) {
    throw UsageError(path.string() + " already exists; init overwrites nothing");
  }
  fs::create_directories(clean_path(path).parent_path());
  write_file(path, chosen.checker);
  print(fmt::format(
      "Wrote {0}, which accepts the answer's tokens in any order. Put your problem's rule in it.\n"
      "Beside the program it needs no flag; elsewhere, give --checker {0}\n",
      printable(path.string())));
}

void write_example(const Arguments& arguments) {
  const Template& chosen = chosen_template(arguments, "cpp");
  const std::string extension(chosen.extension);
  const fs::path folder = arguments.first_word;
  if (fs::exists(folder) && !(fs::is_directory(folder) && list_folder(folder).empty())) {
    throw UsageError(fmt::format("{} already exists; init only writes to a new or empty directory",
                                 arguments.first_word));
  }
  fs::create_directories(folder);
  write_file(folder / "metadata.yaml", metadata_yaml);
  write_file(folder / "sample_1.in", sample_1_in);
  write_file(folder / "sample_1.out", sample_1_out);
  write_file(folder / "input.format", input_format);
  write_file(folder / ("correct" + extension), chosen.correct);
  write_file(folder / ("solution" + extension), chosen.solution);
  print(
      fmt::format("Wrote an example problem, the largest sum of a stretch of an array, to {0}:\n"
                  "  input.format    what the input looks like\n"
                  "  correct{1:<9}the brute force\n"
                  "  solution{1:<8}the program under test\n"
                  "Put your own problem in them and in the sample, and run:\n  {2}\n",
                  printable(arguments.first_word), extension,
                  command_line({"stress", folder, folder / ("solution" + extension)})));
}

void write_from_statement(const Arguments& arguments) {
  const fs::path file = arguments.problem.statement;
  const fs::path folder = clean_path(fs::current_path() / arguments.first_word);
  const std::string bytes = statement_bytes(file);
  const std::string extension = file.extension();
  const bool keeps_extension = extension == ".html" || extension == ".md";
  // An error should name the user's file, and not the copy.
  const NamedStatement checked(name_of_input(file), bytes);
  const CompanionProblem problem =
      problem_of_statement("statement" + (keeps_extension ? extension : ".txt"), bytes);
  std::vector<NamedText> files = problem.files();
  files.insert(files.end(), {{format_file_name}, problem.statement});
  for (const NamedText& one : files) {
    const fs::path path = folder / one.name;
    if (is_name_taken(path) && !(fs::is_regular_file(path) && read_file(path) == bytes)) {
      throw UsageError(shown_path(path) + " already exists; init overwrites nothing");
    }
  }
  fs::create_directories(folder);
  print(new_problem_advice(problem, {.folder = folder, .format = write_problem(problem, folder)}));
}

}  // namespace

ExitCode init(const Arguments& arguments) {
  const bool has_statement = !arguments.problem.statement.empty();
  if (arguments.first_word.empty() && !arguments.writes_checker && !has_statement) {
    throw UsageError("init needs a DIR to write, --statement or --checker");
  }
  try {
    if (has_statement) {
      write_from_statement(arguments);
    }
    if (arguments.writes_checker || !has_statement) {
      (arguments.writes_checker ? write_checker : write_example)(arguments);
    }
  } catch (const std::system_error& error) {
    throw UsageError(fmt::format("cannot write {}: {}",
                                 shown_path(fs::current_path() / arguments.first_word),
                                 error.code().message()));
  }
  return exit_ok;
}

}  // namespace refute::cli
