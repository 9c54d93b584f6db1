// A directory of testcase.ac. Its FORMAT.en.md names the files.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "problems/layouts/layouts.h"
#include "problems/layouts/settings.h"
#include "problems/samples.h"

namespace refute {
namespace {

void read_metadata(const Settings& metadata, ProblemFiles& files) {
  files.title = metadata.text("title", files.title);
  files.limits.seconds = metadata.number("timeLimitMs", 2000) / 1000;
  files.limits.memory_mb = std::max(1, static_cast<int>(metadata.number("memoryLimitMb", 256)));
  files.language_tags = metadata.texts("codes");
  files.allows_many_answers = metadata.truth("isSpecialJudge");
  files.tolerance = metadata.has("tolerance") ? metadata.number("tolerance", 1) : 0;
  files.ignores_case = metadata.truth("ignoreCase");
  files.is_interactive = metadata.truth("interactive") || metadata.truth("isInteractive");
  if (metadata.truth("outputOnly")) {
    files.fixed_cases.push_back({});
  }
  files.named_files = {metadata.text("inputFile"), metadata.text("outputFile")};
  if (metadata.has("judge")) {
    // Only refute writes this key. A generator's text is still tidied, so that its seeds hold.
    files.tidies_text = !files.generators.empty();
    const auto judge =
        std::ranges::find(judges(), lower_case(metadata.text("judge")), &Judge::name);
    if (judge == judges().end()) {
      metadata.refuse("judge", "must be a name that --judge takes");
    }
    files.judge = &*judge;
    files.comparison = judge->comparison;
  }
}

bool has_role(const fs::path& file, std::string_view role) {
  const std::string name = file.filename();
  const std::string stem = name.substr(0, name.find('.'));
  return stem == role || stem.starts_with(fmt::format("{}_", role));
}

// The sources with a role, in the order of the language table, which puts the fastest first.
std::vector<fs::path> programs_with_role(const std::vector<fs::path>& files,
                                         std::string_view role) {
  std::vector<fs::path> programs;
  std::ranges::copy_if(files, std::back_inserter(programs), [&](const fs::path& file) {
    return has_role(file, role) && language_of(file) != nullptr;
  });
  std::ranges::stable_sort(programs, {}, language_of);
  const auto unknown = std::ranges::find_if(files, [&](const fs::path& file) {
    return has_role(file, role) && file.extension() != ".out";
  });
  if (programs.empty() && unknown != files.end()) {
    // Building it says what is wrong with it, unless it is executable.
    programs.push_back(*unknown);
  }
  return programs;
}

void add_fixed_cases(const fs::path& folder, ProblemFiles& files) {
  files.fixed_cases = fixed_cases_in(folder);
  for (const fs::path& program : programs_with_role(files_in(folder), "singlegen")) {
    const fs::path answer = program.string() + ".out";
    files.fixed_cases.push_back(
        {program, fs::exists(answer) ? std::optional(answer) : std::nullopt, true});
  }
}

void add_submissions(const std::vector<fs::path>& all, Package& package) {
  for (const auto& [role, expectation] :
       {std::pair<std::string_view, Expectation>{"correct", {"accepted"}},
        {"rejected", {"rejected", failing_verdicts}}}) {
    for (const fs::path& file : all) {
      if (has_role(file, role) && file.has_extension()) {
        package.submissions.push_back({file.filename(), file, expectation});
      }
    }
  }
}

}  // namespace

ProblemFiles read_testcase_ac(const fs::path& folder) {
  ProblemFiles files{.title = folder.filename(), .tidies_text = true};
  const std::vector<fs::path> all = files_in(folder);
  const auto first_with_role = [&](std::string_view role) {
    const std::vector<fs::path> programs = programs_with_role(all, role);
    return programs.empty() ? fs::path() : programs.front();
  };
  files.reference = first_with_role("correct");
  files.validator = first_with_role("validator");
  files.checker = first_with_role("checker");
  files.interactor = first_with_role("interactor");
  files.generators = programs_with_role(all, "generator");
  if (!files.reference.empty()) {
    files.comparison.mode = Comparison::Mode::spaces;
  }
  if (!files.reference.empty() || fs::exists(folder / metadata_file_name)) {
    files.judge = &judge_named(baekjoon_judge);
  }
  add_fixed_cases(folder, files);
  add_submissions(all, files.package);
  read_metadata(Settings(folder / metadata_file_name), files);
  return files;
}

}  // namespace refute
