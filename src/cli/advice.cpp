#include "cli/advice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "cli/syntax.h"
#include "format/draft/draft.h"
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

// The brute force beside the program, or else a name for one.
std::string reference_name_for(const Setup& setup) {
  const fs::path program = setup.program.path;
  const std::vector<fs::path> beside =
      sources_for(file_roles().front(), program.parent_path(), program);
  return beside.empty() ? "brute" + program.extension().string() : shown_path(beside.front());
}

// What was typed, with these flags and their values in place of any of the same names.
Words with_flags(const Words& typed, const Words& flags) {
  Words words;
  for (auto word = typed.begin(); word != typed.end(); ++word) {
    const std::string name = word->substr(0, word->find('='));
    if (!name.starts_with("--") || std::ranges::count(flags, name) == 0) {
      words.push_back(*word);
    } else if (name == *word) {
      ++word;
    }
  }
  return words + flags;
}

// A rule such as `n % 2 == 1` or `u < v` keeps a value a little below its bound.
bool falls_short(std::int64_t reached, std::int64_t wanted) {
  return reached < wanted - std::max<std::int64_t>(1, wanted / 10);
}

// "n > 3,000 or a > 1,000", for the limits at which one count falls short of another.
std::string beyond(const Summary& summary, std::int64_t LimitReached::*got,
                   std::int64_t LimitReached::*wanted) {
  constexpr std::size_t max_named = 3;
  std::vector<std::string> phrases;
  for (const LimitReached& reached : summary.reached) {
    if (falls_short(reached.*got, reached.*wanted) && phrases.size() < max_named) {
      phrases.push_back(fmt::format("{} > {}", reached.name, with_commas(reached.*got)));
    }
  }
  return fmt::to_string(fmt::join(phrases, " or "));
}

class GapFinder {
 public:
  Summary& summary;
  const Problem& problem;
  const Setup& setup;
  const Arguments& arguments;

  void check_answers() {
    const LargeInputs& large = summary.campaign.large;
    const std::uint64_t uncompared = summary.uncompared_cases + large.cases - large.compared;
    const bool is_wrong = summary.has_warning(Warning::Kind::reference_is_wrong);
    const std::string reference = problem.title_is_reference ? problem.title : "the reference";
    const std::string which = beyond(summary, &LimitReached::compared, &LimitReached::run);
    const std::string answers = which.empty() ? "some answers" : "the answers for " + which;
    if (const std::string& word = problem.oracle.comparison.impossible; !word.empty()) {
      add(fmt::format("any answer but {}. Several can be right, so write a checker and give it "
                      "with --checker",
                      word),
          command_line({"init", "--checker"}));
    }
    if (!problem.oracle.can_judge()) {
      add("any other wrong answer, which cannot be seen without a brute force",
          command({"--ref", reference_name_for(setup)}));
    } else if (summary.has_warning(Warning::Kind::references_disagree)) {
      add("the answers on which the references disagree");
    } else if (problem.inputs.guesses_legality() && !is_wrong) {
      if (uncompared > summary.cases / 2) {
        add(fmt::format(
            "most of the guessed inputs, since {} does not answer them; the draft may lack a rule",
            reference));
      }
    } else if (is_wrong ||
               (uncompared > 0 && summary.has_warning(Warning::Kind::reference_crashed))) {
      add(fmt::format("{}, where {} fails", answers, reference));
    } else if (uncompared > 0) {
      add(fmt::format("{}, where {} is too slow", answers, reference),
          command({"--jury-time-limit", "20", "--time", longer_time()}));
    }
  }

  void check_inputs() {
    const std::string which = beyond(summary, &LimitReached::run, &LimitReached::limit);
    if (problem.inputs.guesses_legality()) {
      add(contains(problem.setup.format_source, format::guess_mark)
              ? "inputs beyond the samples' sizes and values, since the format is a draft; put the "
                "statement's limits in it"
              : "whether the inputs were legal, since the format has unread sentences");
    } else if (!problem.inputs.scaler) {
      add("sizes and values that the generator does not print; with --format in its place, refute "
          "goes up to the limits");
    } else if (!which.empty() && !summary.campaign.listed_every_input) {
      const bool is_fixed = arguments.cases || !arguments.profile.empty();
      const bool has_run_none =
          std::ranges::all_of(summary.reached, std::logical_not(), &LimitReached::run);
      add(has_run_none ? "any generated input" : "inputs with " + which,
          is_fixed ? "" : command({"--time", longer_time()}));
    }
  }

  void check_variety() {
    constexpr std::uint64_t enough_outputs = 20;
    if (const std::optional<std::string> only = summary.outputs.only_one_in(enough_outputs)) {
      add(
          fmt::format("answers other than \"{}\", since every input gave that one; if the programs "
                      "read a file, "
                      "name it with --input-file",
                      excerpt(*only, 40)));
    }
  }

  // "Every legal input passed" does not mean that sanitizers have seen every one.
  void check_inspections() {
    const std::uint64_t inspected = summary.campaign.large.inspected;
    if (summary.campaign.listed_every_input && !summary.interrupted && inspected > 0 &&
        inspected < summary.distinct_cases.value_or(summary.cases)) {
      add(fmt::format("array bounds, except on {}", counted(inspected, "input")),
          command({"--time", longer_time()}) + " --sanitize");
    }
  }

 private:
  void add(std::string text, std::string remedy = "") {
    summary.gaps.push_back({std::move(text), std::move(remedy)});
  }

  std::string longer_time() const {
    return fmt::format("{:g}", std::max(60.0, 10 * arguments.seconds.value_or(0)));
  }

  // After Ctrl-C, the command that resumes is the one to run.
  std::string command(const Words& flags) const {
    Words typed = arguments.typed;
    std::erase(typed, "--no-large");
    return summary.interrupted ? "" : command_line(with_flags(typed, flags));
  }
};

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

void refuse_likely_typos(const Arguments& arguments) {
  const std::string& first = arguments.first_word;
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
      "Give the statement, describe the input, or name a generator:\n  {}\n  {}\n  {}\n"
      "Beside the program, statement.*, input.format, gen.*, brute.*, check.* and samples such as "
      "1.in and 1.out need no flags.\n`{}` fetches a problem from the browser.",
      command_line(start + Words{"--statement", "problem.html"}),
      command_line(start + Words{"--format", "n; a[n]; 1 <= n <= 100; 1 <= a <= 1e9"}),
      command_line(start + Words{"--gen", "gen.py"}), command_line({"listen"}));
}

std::string new_problem_advice(const CompanionProblem& problem, const InboxEntry& filed) {
  std::string step = "Its input.format is read from the statement.";
  if (!filed.is_new) {
    step = "It was there already, and is left as it is.";
  } else if (problem.is_interactive) {
    step = "It is interactive: write input.format for the hidden input, and an interactor.py.";
  } else if (filed.format.empty()) {
    step = "No format could be drafted: write an input.format.";
  } else if (problem.statement.name.empty()) {
    step = "Put the statement's limits in its input.format.";
  } else if (!format::is_sure(filed.format)) {
    step = "Its input.format has guesses or unread sentences: check them against the statement.";
  }
  if (problem.lacks_limits) {
    step += " The statement gives no limits, so correct those in metadata.yaml.";
  }
  if (problem.allows_many_answers && !problem.is_interactive) {
    step += " Several answers can be right, so it needs a checker.";
  }
  const std::string folder = shown_path(filed.folder);
  return fmt::format("{}: {}, {:g} s, {} MB\n  {}\n  With my.cpp and brute.py in it: {}\n",
                     printable(folder), counted(problem.samples.size(), "sample"),
                     problem.limits.seconds, problem.limits.memory_mb, step,
                     printable(command_line({"stress", fs::path(folder) / "my.cpp"})));
}

void add_gaps(Summary& summary, const Problem& problem, const Setup& setup,
              const Arguments& arguments) {
  GapFinder finder{summary, problem, setup, arguments};
  const std::size_t known = summary.gaps.size();
  finder.check_answers();
  finder.check_inputs();
  const bool checked_all = summary.gaps.size() == known;
  finder.check_variety();
  finder.check_inspections();
  summary.campaign.listed_every_input = summary.campaign.listed_every_input && checked_all;
}

std::string resume_command(const Arguments& arguments, const Setup& setup, const SearchPlan& rest) {
  Words typed = arguments.typed;
  if (arguments.first_word.empty()) {
    typed.insert(typed.begin() + 1, setup.problem.builtin);
  }
  Words flags{"--seed", std::to_string(rest.campaign_seed.value_or(0)), "--from",
              std::to_string(rest.first_index)};
  if (std::isfinite(rest.seconds)) {
    flags = flags + Words{"--time", fmt::format("{:.1f}", std::max(0.1, rest.seconds))};
  }
  return command_line(with_flags(typed, flags));
}

}  // namespace refute::cli
