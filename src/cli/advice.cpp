#include "cli/advice.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "cli/syntax.h"
#include "problems/beside.h"

namespace refute::cli {
namespace {

struct SortedWords {
  Words sources;  // Those that are no flag's value.
  Words others;
};

SortedWords sort_words(const Words& words) {
  SortedWords sorted;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool is_value = word != words.begin() && takes_value(word[-1]);
    const bool is_source = !is_value && !word->starts_with('-') && language_of(*word) != nullptr;
    (is_source ? sorted.sources : sorted.others).push_back(*word);
  }
  return sorted;
}

const FileRole& reference_role() {
  return file_roles().front();
}

}  // namespace

std::optional<std::string> command_meant_by(const std::string& command, const Words& words) {
  auto [sources, others] = sort_words(words);
  if (sources.empty()) {
    return std::nullopt;
  }
  // The program is the first that has no role, and the flags go in the order of the table.
  const auto roleless = std::ranges::find(
      sources, nullptr, [](const std::string& source) { return role_of(source, {}); });
  const auto place = roleless == sources.end() ? sources.begin() : roleless;
  const std::string program = std::move(*place);
  sources.erase(place);
  Words meant{command, program};
  for (const FileRole& role : file_roles()) {
    auto source = std::ranges::find(
        sources, &role, [&](const std::string& name) { return role_of(name, program); });
    if (source == sources.end() && std::ranges::count(others, role.flag) == 0) {
      source = std::ranges::find(sources, nullptr,
                                 [&](const std::string& name) { return role_of(name, program); });
    }
    if (source != sources.end()) {
      meant = meant + Words{std::string(role.flag), *source};
      sources.erase(source);
    }
  }
  return command_line(meant + others);
}

void refuse_several_programs(const Words& typed) {
  const Words rest(typed.begin() + 1, typed.end());
  if (sort_words(rest).sources.size() > 1) {
    throw UsageError(fmt::format(
        "give one program, with the brute force after --ref and a generator after --gen:\n  {}",
        command_meant_by(typed.front(), rest).value()));
  }
}

void refuse_likely_slips(const Arguments& arguments) {
  const std::string& first = arguments.target;
  const std::string& second = arguments.program.path;
  if (language_of(first) != nullptr && fs::is_regular_file(second)) {
    throw UsageError(fmt::format("an input of your own goes after --input:\n  {}",
                                 command_line({"shrink", first, "--input", second})));
  }
  if (!second.empty()) {
    return;
  }
  for (const fs::path& file : list_folder(fs::current_path())) {
    if (file.stem() == first && language_of(file) != nullptr) {
      throw UsageError(fmt::format("there is no problem '{}'; did you mean {}?", printable(first),
                                   shown_path(file)));
    }
  }
}

void point_out_unused_judges(const Setup& setup) {
  const fs::path program = setup.program.path;
  for (const FileRole& role : file_roles()) {
    if (!role.judges() || !(setup.problem.*role.field).empty()) {
      continue;
    }
    for (const fs::path& source : sources_for(role, program.parent_path(), program)) {
      notice_once(fmt::format("{0} is not used, since a flag names the inputs; add {1} {0}",
                              shown_path(source), role.flag));
    }
  }
}

std::string own_problem_advice(const Arguments& arguments, const Setup& setup) {
  const fs::path program = setup.program.path.empty() ? "my.cpp" : setup.program.path;
  const std::string& reference = setup.problem.reference;
  const Words start{
      arguments.typed.front(), shown_path(program), "--ref",
      reference.empty() ? "brute" + program.extension().string() : shown_path(reference)};
  return fmt::format(
      "Describe the input, or name a generator:\n  {}\n  {}\n"
      "Beside the program, input.format, gen.*, brute.*, check.* and samples such as 1.in and "
      "1.out "
      "need no flags.\n`{}` fetches a problem's samples from the browser.",
      command_line(start + Words{"--format", "n; a[n]; 1 <= n <= 100; 1 <= a <= 1e9"}),
      command_line(start + Words{"--gen", "gen.py"}), command_line({"listen"}));
}

std::string reference_name_for(const Setup& setup) {
  const fs::path program = setup.program.path;
  const std::vector<fs::path> beside =
      sources_for(reference_role(), program.parent_path(), program);
  return beside.empty() ? "brute" + program.extension().string() : shown_path(beside.front());
}

}  // namespace refute::cli
