#include "problems/problem_files.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/notice.h"
#include "problems/layouts/layouts.h"
#include "problems/samples.h"
#include "problems/statements.h"

namespace refute {
namespace {

// A further folder in which to look for testlib.h: the one named, or a testcase.ac checkout's.
std::optional<fs::path> testlib_folder(const ProblemSetup& setup, const fs::path& source) {
  if (!setup.testlib.empty()) {
    const fs::path given = setup.testlib;
    fs::path folder = fs::is_directory(given) ? given : given.parent_path();
    if (fs::exists(given) && fs::exists(folder / "testlib.h")) {
      return folder;
    }
    notice_once(fmt::format("--testlib: there is no testlib.h at {}", setup.testlib));
    return std::nullopt;
  }
  if (fs::exists(source.parent_path() / "testlib.h")) {
    return std::nullopt;
  }
  for (fs::path above = source.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (fs::exists(above / "third_party/testlib/testlib.h")) {
      return above / "third_party/testlib";
    }
  }
  return std::nullopt;
}

void apply_language_tag(const std::string& tag, BuildRequest& request) {
  if (tag.starts_with("cpp") && tag != "cpp23") {
    request.cpp_standard = "gnu++" + tag.substr(3);
  } else if (tag == "c99") {
    request.options.flags.insert(request.options.flags.begin(), "-std=gnu99");
  } else if (tag == "pypy3" && request.options.language.empty()) {
    request.options.language = "pypy";
  }
}

ProblemFiles read_layout(const ProblemSetup& setup) {
  if (!setup.directory.empty()) {
    return read_directory(setup.directory);
  }
  ProblemFiles files = fs::is_regular_file(setup.samples) ? read_cph_file(setup.samples)
                       : setup.samples.empty()            ? ProblemFiles{}
                                                          : read_atcoder_tools(setup.samples);
  if (setup.statement.empty()) {
    return files;
  }
  ProblemFiles stated = read_statement_file(setup.statement);
  stated.checker = files.checker;
  std::ranges::copy(files.fixed_cases, std::back_inserter(stated.fixed_cases));
  return stated;
}

void apply_flags(const ProblemSetup& setup, ProblemFiles& files) {
  files.setup = setup;
  if (!setup.generator.empty()) {
    files.generators = {setup.generator};
  } else if (!setup.format.empty() || !setup.samples.empty()) {
    files.generators.clear();
  }
  if (!setup.samples.empty() && !fs::is_regular_file(setup.samples)) {
    files.fixed_cases.resize(setup.statement.empty() ? 0 : files.fixed_cases.size());
    std::ranges::copy(samples_in(setup.samples, setup.samples_of),
                      std::back_inserter(files.fixed_cases));
  }
  for (const auto name : {&NamedFiles::input, &NamedFiles::output}) {
    if (!(setup.files.*name).empty()) {
      files.named_files.*name = setup.files.*name;
    }
  }
  files.named_files.require_plain_names();
  for (const auto& [given, role] : {std::pair{&setup.reference, &files.reference},
                                    {&setup.validator, &files.validator},
                                    {&setup.legalizer, &files.legalizer},
                                    {&setup.checker, &files.checker},
                                    {&setup.interactor, &files.interactor}}) {
    *role = given->empty() ? *role : fs::path(*given);
  }
  // A directory may have a comparison of its own, such as testcase.ac's reading of Baekjoon's.
  if (const Judge& chosen = chosen_judge(setup, *files.judge); &chosen != files.judge) {
    files.judge = &chosen;
    files.comparison = chosen.comparison;
  }
  ProblemSetup comparing = setup;
  comparing.tolerance = setup.tolerance > 0 ? setup.tolerance : files.tolerance;
  comparing.ignore_case |= files.ignores_case && setup.compare.empty();
  comparing.kattis = setup.kattis && !files.follows_kattis;
  files.comparison = chosen_comparison(comparing, files.comparison);
  files.follows_kattis = files.follows_kattis || setup.kattis;
}

bool lacks_checker(const ProblemFiles& files) {
  return files.allows_many_answers && files.checker.empty() && files.interactor.empty() &&
         files.setup.compare.empty() && files.setup.tolerance == 0;
}

void refuse_if_incomplete(const ProblemFiles& files) {
  const ProblemSetup& setup = files.setup;
  const auto refuse = [&](std::string_view why) {
    const std::string folder = setup.directory.empty() ? "" : shown_path(setup.directory);
    return UsageError(
        fmt::format("{} {}", folder.empty() || folder == "." ? files.title : folder, why));
  };
  if (files.is_interactive && files.interactor.empty()) {
    throw refuse(
        "is an interactive problem, so it needs a program that plays the judge: give --interactor, "
        "or save one there as interactor.py or interactor.cpp");
  }
  if (!setup.directory.empty() && files.fixed_cases.empty() && files.generators.empty() &&
      setup.format.empty()) {
    throw refuse(
        "has no cases: no generator*, singlegen*, testcase* or *.in file; add an input.format, or "
        "give --format or --gen");
  }
  if (lacks_checker(files) && files.comparison.impossible.empty()) {
    throw refuse(
        "allows several answers but has no checker that refute can run, so a right answer could be "
        "called wrong; give --checker (`refute init --checker` starts one), --tolerance or "
        "--compare");
  }
  if (!files.legalizer.empty() && (setup.format.empty() || !files.generators.empty())) {
    throw UsageError(
        "a legalizer changes the inputs of a format, so it needs --format or --statement, and no "
        "generator");
  }
}

}  // namespace

bool describes_problem(const fs::path& folder) {
  return fs::exists(folder / metadata_file_name) || fs::exists(folder / kattis_file_name) ||
         fs::exists(folder / library_checker_file_name);
}

ProblemFiles read_directory(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw UsageError(folder.string() + " is not a directory");
  }
  if (fs::exists(folder / kattis_file_name) && fs::is_directory(folder / "data")) {
    return read_kattis_package(folder);
  }
  if (fs::exists(folder / library_checker_file_name) && fs::is_directory(folder / "gen")) {
    return read_library_checker(folder);
  }
  return read_testcase_ac(folder);
}

std::string ProblemFiles::id() const {
  std::string contents = setup.format;
  std::vector<fs::path> deciding = generators;
  deciding.insert(deciding.end(), {reference, validator, legalizer});
  for (const FixedCase& fixed : fixed_cases) {
    deciding.push_back(fixed.input);
  }
  deciding.push_back(interactor);
  for (const std::string& argument : setup.generator_arguments) {
    contents += "\n" + argument;
  }
  for (const fs::path& path : deciding) {
    contents += fs::is_regular_file(path) ? fingerprint(read_file(path)) : "";
  }
  return fmt::format("own{:.8}", fingerprint(contents));
}

BuildRequest ProblemFiles::build_request(const fs::path& path, BuildOptions options) const {
  BuildRequest request{.path = path, .limits = limits, .options = std::move(options)};
  if (!setup.directory.empty()) {
    const bool is_own = path.string().starts_with(setup.directory + "/");
    request.cpp_standard = is_own && !own_cpp_standard.empty() ? own_cpp_standard : "gnu++2b";
    const auto tag = language_tags.find(path.filename());
    if (tag != language_tags.end() && path.parent_path() == setup.directory) {
      apply_language_tag(tag->second, request);
    }
  }
  const Language& language = choose_language(path, request.options);
  // In a package, that is the entry to a folder of modules.
  if (has_own_test_set && (path.filename() == "main.py" || path.filename() == "__main__.py")) {
    request.library_folders = {path.parent_path()};
  }
  if (language.is_native()) {
    request.library_folders = header_folders;
    if (const auto folder = testlib_folder(setup, path)) {
      request.library_folders.push_back(*folder);
    }
  }
  return request;
}

BuildRequest ProblemFiles::program_request(const ProgramSetup& program) const {
  BuildRequest request = build_request(program.path, with_own_limits(program.options));
  request.judge = judge;
  request.files = named_files;
  if (judge->name != baekjoon_judge && judge->name != no_judge) {
    request.cpp_standard.clear();
  }
  return request;
}

BuildOptions ProblemFiles::with_own_limits(BuildOptions options) const {
  options.output_mb = options.output_mb > 0 ? options.output_mb : output_mb;
  return options;
}

std::optional<statement::StatedAnswers> answers_stated_for(const ProblemSetup& setup) {
  const fs::path folder = setup.directory;
  const fs::path file = !setup.statement.empty() || folder.empty()
                            ? fs::path(setup.statement)
                            : statement_beside(folder, {}, folder / format_file_name);
  try {
    return file.empty() ? std::nullopt
                        : std::optional(statement::stated_answers(
                              statement::parse_statement(statement_bytes(file))));
  } catch (const UsageError&) {
    return std::nullopt;  // A directory's statement.txt may be anything.
  }
}

ProblemFiles assemble_problem_files(const ProblemSetup& setup) {
  ProblemFiles files = read_layout(setup);
  apply_flags(setup, files);
  const fs::path format = fs::path(setup.directory) / format_file_name;
  if (!setup.directory.empty() && setup.format.empty() && fs::exists(format)) {
    read_format_file(files.setup, format, !files.generators.empty());
  }
  if (lacks_checker(files)) {
    files.comparison.impossible =
        answers_stated_for(setup).value_or(statement::StatedAnswers{}).impossible;
  }
  refuse_if_incomplete(files);
  return files;
}

}  // namespace refute
