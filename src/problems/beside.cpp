#include "problems/beside.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "problems/layouts/companion.h"
#include "problems/layouts/layouts.h"
#include "problems/samples.h"
#include "problems/statements.h"

namespace refute {
namespace {

std::string own_prefix(const fs::path& program) {
  return lower_case(program.stem().string()) + "_";
}

bool is_named_after(const fs::path& source, const fs::path& program) {
  return lower_case(source.stem().string()).starts_with(own_prefix(program));
}

// Gives a description for the notice, which is empty if there are none.
std::string take_samples(const fs::path& folder, const fs::path& program, ProblemSetup& setup) {
  if (const std::optional<fs::path> file = cph_file_of(program)) {
    setup.samples = *file;
    return counted(read_cph_file(*file).fixed_cases.size(), "sample") + " and the limits from cph";
  }
  FoundSamples found = find_samples(folder, program);
  if (found.answered_count == 0) {
    return "";
  }
  // A draft is kept in the innermost folder that has them all.
  setup.samples = folder;
  for (const fs::path& place : {folder / "tests", folder / "samples"}) {
    if (FoundSamples inner = find_samples(place, program);
        inner.answered_count == found.answered_count) {
      setup.samples = place;
      found = std::move(inner);
    }
  }
  const std::size_t all = found.all_count;
  const std::size_t own = found.own.size();
  if (own == all) {
    return counted(all, "sample");
  }
  setup.samples_of = program;
  return fmt::format("{} of the {}, which by name {} for {}", own, counted(all, "sample"),
                     own == 1 ? "is" : "are", program.filename().string());
}

// What a directory's own layout gives, where its files have other names than file_roles() lists.
ProblemSetup roles_in(const ProblemFiles& files) {
  return {.generator = files.generators.empty() ? fs::path() : files.generators.front(),
          .reference = files.reference,
          .validator = files.validator,
          .checker = files.checker,
          .interactor = files.interactor};
}

// Gives descriptions for the notice.
Words take_roles(const fs::path& folder, const fs::path& program, ProblemSetup& setup,
                 const std::function<bool(const FileRole&)>& is_wanted) {
  Words taken;
  for (const FileRole& role : file_roles()) {
    const std::vector<fs::path> sources = sources_for(role, folder, program);
    if (!(setup.*role.field).empty() || sources.empty() || !is_wanted(role)) {
      continue;
    }
    if (sources.size() > 1) {
      throw UsageError(fmt::format("both {} and {} could be {}; name one with {}",
                                   shown_path(sources[0]), shown_path(sources[1]), role.words,
                                   role.flag));
    }
    setup.*role.field = sources.front();
    taken.push_back(fmt::format("{} as {}", shown_path(sources.front()), role.words));
  }
  return taken;
}

}  // namespace

const std::vector<FileRole>& file_roles() {
  static const std::vector<FileRole> roles{
      {&ProblemSetup::reference,
       "--ref",
       "the reference",
       {"brute", "bruteforce", "brute_force", "naive", "ref", "correct"}},
      {&ProblemSetup::generator, "--gen", "the generator", {"gen", "generator"}},
      {&ProblemSetup::validator, "--validator", "the validator", {"validator"}},
      {&ProblemSetup::legalizer, "--legalizer", "the legalizer", {"legalizer", "legalize"}},
      {&ProblemSetup::checker, "--checker", "the checker", {"check", "checker"}},
      {&ProblemSetup::interactor, "--interactor", "the interactor", {"interactor"}}};
  return roles;
}

const FileRole* role_of(const fs::path& source, const fs::path& program) {
  const std::string stem =
      lower_case(source.stem().string())
          .substr(is_named_after(source, program) ? own_prefix(program).size() : 0);
  const auto role = std::ranges::find_if(file_roles(), [&](const FileRole& known) {
    return std::ranges::count(known.stems, stem) > 0;
  });
  return role != file_roles().end() && language_of(source) != nullptr ? &*role : nullptr;
}

std::vector<fs::path> sources_for(const FileRole& role, const fs::path& folder,
                                  const fs::path& program) {
  std::vector<fs::path> sources = files_in(folder);
  std::erase_if(sources, [&](const fs::path& source) {
    return source == program || role_of(source, program) != &role;
  });
  const auto is_shared = [&](const fs::path& source) { return !is_named_after(source, program); };
  if (!std::ranges::all_of(sources, is_shared)) {
    std::erase_if(sources, is_shared);
  }
  return sources;
}

void take_files_in(const fs::path& folder, const fs::path& program, Wanted wanted,
                   ProblemSetup& setup) {
  Words taken;
  ProblemSetup given;
  bool has_samples = false;
  if (describes_problem(folder) || !setup.directory.empty()) {
    const ProblemFiles files = read_directory(folder);
    if (std::exchange(setup.directory, folder).empty()) {
      taken.push_back(fmt::format("the problem {} with {}", files.title,
                                  counted(files.fixed_cases.size(), "fixed case")));
    }
    given = roles_in(files);
    has_samples = !files.fixed_cases.empty();
  } else if (std::string samples = take_samples(folder, program, setup); !samples.empty()) {
    taken.push_back(std::move(samples));
    has_samples = true;
  }
  const bool makes_inputs = wanted == Wanted::everything || !has_samples;
  taken = taken + take_roles(folder, program, setup, [&](const FileRole& role) {
            return (given.*role.field).empty() && (makes_inputs || role.judges());
          });
  const fs::path format =
      fs::exists(own_format(program)) ? own_format(program) : folder / format_file_name;
  if (setup.statement = statement_beside(folder, program, format); !setup.statement.empty()) {
    taken.push_back(shown_path(setup.statement) + " as the statement");
  }
  const bool takes_format = makes_inputs && fs::exists(format) && given.generator.empty() &&
                            (setup.statement.empty() || is_written_by_user(format));
  if (takes_format) {
    taken.push_back(shown_path(format) + " as the format");
  }
  if (!taken.empty()) {
    notice(fmt::format("taking {}", fmt::join(taken, ", ")));
  }
  if (takes_format) {
    read_format_file(setup, format, !setup.generator.empty());
  }
}

void take_programs_beside(const fs::path& program, ProblemSetup& setup) {
  const Words taken = take_roles(program.parent_path(), program, setup, [](const FileRole& role) {
    return role.field != &ProblemSetup::generator;
  });
  if (!taken.empty()) {
    notice(fmt::format("taking {}", fmt::join(taken, ", ")));
  }
}

void find_format_of_samples(const fs::path& program, ProblemSetup& setup) {
  if (setup.samples.empty() || !setup.format.empty()) {
    return;
  }
  const bool shares_folder = fs::is_regular_file(setup.samples) || !setup.samples_of.empty();
  const fs::path path =
      shares_folder ? own_format(program) : fs::path(setup.samples) / format_file_name;
  if (fs::exists(path)) {
    read_format_file(setup, path, !setup.generator.empty());
    notice_once("using the format in " + shown_path(path));
  } else if (setup.generator.empty()) {
    const ProblemFiles files = assemble_problem_files(setup);
    if (!files.fixed_cases.empty()) {
      set_format(setup, draft_and_save(files.fixed_cases, path), shown_path(path), false);
    }
  }
}

}  // namespace refute
