// A package in the Kattis and ICPC problem format, in its legacy version or a later one.

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/text.h"
#include "problems/layouts/layouts.h"
#include "problems/layouts/settings.h"

namespace refute {
namespace {

constexpr double seconds_if_unstated = 10;

bool has_word(const Words& words, std::string_view word) {
  return std::ranges::count(words, word) > 0;
}

bool is_python_2(const fs::path& source) {
  const std::string text = source.extension() == ".py" ? read_file(source) : "";
  std::string_view rest = text;
  return text.starts_with("#!") && contains(take_line(rest), "python2");
}

// A program is a file, or a folder of them. refute builds one source, with the headers and modules
// beside it.
Submission program_at(const fs::path& path) {
  Submission program{.path = path};
  if (fs::is_directory(path)) {
    std::vector<fs::path> sources = list_folder(path);
    std::erase_if(sources, [](const fs::path& file) { return language_of(file) == nullptr; });
    const auto main = std::ranges::find_if(sources, [](const fs::path& file) {
      return file.filename() == "main.py" || file.filename() == "__main__.py";
    });
    if (sources.size() == 1 || main != sources.end()) {
      program.path = main != sources.end() ? *main : sources.front();
    } else {
      program.obstacle = sources.empty() ? "unsupported language" : "it has several sources";
    }
  } else if (language_of(path) == nullptr) {
    program.obstacle = "unsupported language";
  }
  if (program.obstacle.empty() && is_python_2(program.path)) {
    program.obstacle = "unsupported language";
  }
  return program;
}

// Several validators would all have to agree, so only a single one is taken. Else it is empty.
fs::path sole_program_in(const fs::path& folder) {
  const std::vector<fs::path> all = list_folder(folder);
  const Submission program = all.size() == 1 ? program_at(all.front()) : Submission{};
  return program.obstacle.empty() ? program.path : fs::path();
}

// What the groups of test data tell the validators.
struct GroupFlags {
  std::optional<Words> for_output;
  bool has_input_flags = false;
};

[[noreturn]] void refuse_feature(const fs::path& place, std::string_view feature) {
  throw UsageError(fmt::format("{} {}, which refute does not support", shown_path(place), feature));
}

// The settings of a group or of one case. Gives the flags for the output validator.
Words read_settings(const fs::path& path, Words output_flags, GroupFlags& flags) {
  const Settings settings(path);
  if (!settings.words("args").empty()) {
    refuse_feature(path, "gives the submissions arguments");
  }
  for (const char* key : {"output_validator_flags", "output_validator_args"}) {
    output_flags = settings.has(key) ? settings.words(key) : output_flags;
  }
  flags.has_input_flags |=
      settings.has("input_validator_flags") || settings.has("input_validator_args");
  return output_flags;
}

// False for a link to an enclosing group, which would make an endless loop.
bool is_further_group(const fs::path& path) {
  for (fs::path above = path.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (fs::equivalent(above, path)) {
      return false;
    }
  }
  return true;
}

void add_test_data(const fs::path& group, Words output_flags, GroupFlags& flags,
                   ProblemFiles& files) {
  for (const char* file : {"testdata.yaml", "test_group.yaml"}) {
    output_flags = read_settings(group / file, output_flags, flags);
  }
  const fs::path data = fs::path(files.setup.directory) / "data";
  for (const fs::path& path : list_folder(group)) {
    const auto beside = [&](const char* extension) {
      return fs::path(path).replace_extension(extension);
    };
    if (fs::is_directory(path)) {
      const bool is_judged =
          group != data || path.filename() == "sample" || path.filename() == "secret";
      if (is_judged && is_further_group(path)) {
        add_test_data(path, output_flags, flags, files);
      }
    } else if (path.extension() == ".in") {
      if (fs::is_directory(beside(".files"))) {
        refuse_feature(beside(".files"), "gives the submissions files");
      }
      const Words own_flags = read_settings(beside(".yaml"), output_flags, flags);
      if (flags.for_output.value_or(own_flags) != own_flags) {
        refuse_feature(path, "has other flags for the output validator than the cases before it");
      }
      flags.for_output = own_flags;
      const fs::path answer = beside(".ans");
      files.fixed_cases.push_back(
          {.input = path,
           .answer = fs::exists(answer) ? std::optional(answer) : std::nullopt,
           .label = path.lexically_relative(data).replace_extension()});
    }
  }
}

// The flags of Kattis's default output validator.
Comparison comparison_from(const Words& flags, const fs::path& folder) {
  Comparison comparison{.mode = has_word(flags, "space_change_sensitive")
                                    ? Comparison::Mode::exact
                                    : Comparison::Mode::tokens,
                        .ignore_case = !has_word(flags, "case_sensitive")};
  double absolute = 0;
  double relative = 0;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    if (!flag->starts_with("float_")) {
      continue;
    }
    const auto error = flag + 1 == flags.end() ? std::nullopt : decimal_value(flag[1]);
    if (!error) {
      throw UsageError(fmt::format("{}: the validator's flag {} needs a number after it",
                                   shown_path(folder), *flag));
    }
    if (has_word(flags, "space_change_sensitive")) {
      refuse_feature(folder, "has a tolerance together with space_change_sensitive");
    }
    absolute = *flag == "float_relative_tolerance" ? absolute : static_cast<double>(*error);
    relative = *flag == "float_absolute_tolerance" ? relative : static_cast<double>(*error);
    comparison.mode = Comparison::Mode::floats;
    comparison.tolerance = absolute;
    comparison.relative_tolerance = relative == absolute ? std::nullopt : std::optional(relative);
  }
  return comparison;
}

// DOMjudge and BAPCtools keep the limit in a file of its own.
std::optional<double> time_limit_beside(const fs::path& folder) {
  const fs::path path = folder / ".timelimit";
  if (!fs::exists(path)) {
    return std::nullopt;
  }
  const auto seconds = parse_number<double>(trim_end(plain_text(read_file(path, 1 << 10))));
  if (!seconds || !(*seconds > 0 && *seconds <= 3600)) {
    throw UsageError(shown_path(path) + ":1: expected the time limit in seconds");
  }
  return seconds;
}

void read_limits(const Settings& limits, bool is_legacy, ProblemFiles& files) {
  files.limits.memory_mb = std::max(1, static_cast<int>(limits.number("memory", 2048)));
  files.output_mb = std::clamp(static_cast<int>(limits.number("output", 8)), 1, 1024);
  const std::optional<double> stated = limits.has("time_limit")
                                           ? limits.number("time_limit", 0)
                                           : time_limit_beside(files.setup.directory);
  files.limits.seconds = stated.value_or(seconds_if_unstated);
  if (!stated) {
    files.package.time_rule = {
        is_legacy ? limits.number("time_multiplier", 5)
                  : limits.section("time_multipliers").number("ac_to_time_limit", 2),
        limits.number("time_resolution", 1)};
  }
}

void add_submissions(const fs::path& folder, bool is_legacy, ProblemFiles& files) {
  const std::vector<Verdict> none;
  const std::vector<std::pair<std::string, Expectation>> kinds{
      {"accepted", {"accepted"}},
      {"partially_accepted", {"partly accepted", failing_verdicts}},
      {"wrong_answer", {"wrong answer", wrong_verdicts}},
      {"time_limit_exceeded",
       {"time limit", {Verdict::time_limit}, is_legacy ? wrong_verdicts : none}},
      {"run_time_error", {"runtime error", crash_verdicts, is_legacy ? failing_verdicts : none}},
      {"brute_force",
       {"time limit or crash",
        {Verdict::time_limit, Verdict::runtime_error, Verdict::memory_limit}}},
      {"rejected", {"rejected", failing_verdicts}}};
  for (const auto& [kind, expectation] : kinds) {
    for (const fs::path& path : list_folder(folder / kind)) {
      Submission submission = program_at(path);
      submission.name = path.lexically_relative(folder);
      submission.expectation = expectation;
      // The table of languages has the fastest first.
      if (kind == "accepted" && submission.obstacle.empty() &&
          (files.reference.empty() ||
           language_of(submission.path) < language_of(files.reference))) {
        files.reference = submission.path;
      }
      files.package.submissions.push_back(std::move(submission));
    }
  }
}

void add_validators(const fs::path& folder, const Words& kinds, const GroupFlags& flags,
                    ProblemFiles& files) {
  // With flags, what is legal depends on the group.
  if (!flags.has_input_flags) {
    const bool has_new_name = fs::exists(folder / "input_validators");
    files.validator =
        sole_program_in(folder / (has_new_name ? "input_validators" : "input_format_validators"));
  }
  fs::path custom;
  if (fs::is_directory(folder / "output_validator")) {
    files.allows_many_answers = true;
    const Submission whole = program_at(folder / "output_validator");
    custom = whole.obstacle.empty() ? whole.path : sole_program_in(folder / "output_validator");
  } else if (has_word(kinds, "custom")) {
    files.allows_many_answers = true;
    custom = sole_program_in(folder / "output_validators");
  }
  files.is_interactive = has_word(kinds, "interactive");
  (files.is_interactive ? files.interactor : files.checker) = custom;
  if (files.is_interactive) {
    files.reference.clear();  // A dialogue with it would not give the .ans file.
  }
}

}  // namespace

ProblemFiles read_kattis_package(const fs::path& folder) {
  const Settings problem(folder / kattis_file_name);
  const bool is_legacy = problem.text("problem_format_version", "legacy").starts_with("legacy");
  const Words kinds = problem.words("type") + problem.words("validation");
  if (has_word(kinds, "multi-pass") || has_word(kinds, "submit-answer")) {
    problem.refuse("type", "names a kind of problem that refute does not support");
  }
  if (fs::is_directory(folder / "include")) {
    refuse_feature(folder / "include", "adds code to every submission");
  }
  if (problem.has("constants")) {
    refuse_feature(folder / kattis_file_name, "has constants to fill in");
  }
  const std::string name = folder.filename();
  ProblemFiles files{.setup = {.directory = folder},
                     .title = problem.is_text("name") ? problem.text("name")
                                                      : problem.section("name").text("en", name),
                     .judge = &judge_named(kattis_judge),
                     .follows_kattis = true,
                     .has_own_test_set = true};
  read_limits(problem.section("limits"), is_legacy, files);
  GroupFlags flags;
  add_test_data(folder / "data", {}, flags, files);
  add_submissions(folder / "submissions", is_legacy, files);
  add_validators(folder, kinds, flags, files);
  files.checker_arguments = problem.words("validator_flags") + flags.for_output.value_or(Words{});
  if (!files.allows_many_answers) {
    files.comparison = comparison_from(files.checker_arguments, folder);
  }
  return files;
}

}  // namespace refute
