// What refute says about itself: the list of its problems, its manual and shell completions.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "catalog/catalog.h"
#include "cli/commands.h"
#include "cli/syntax.h"
#include "embedded/cli_files.h"
#include "report/console.h"
#include "report/json.h"
#include "toolchain/language.h"

namespace refute::cli {
namespace {

template <class Items>
Words names_of(const Items& items) {
  Words names;
  for (const auto& item : items) {
    if (std::ranges::count(names, item.name) == 0) {
      names.emplace_back(item.name);
    }
  }
  return names;
}

template <class Items>
std::string with_summaries(std::string_view title, const Items& items) {
  const std::size_t width = std::ranges::max(names_of(items), {}, &std::string::size).size();
  std::string text = fmt::format("\n{}\n", title);
  for (const auto& item : items) {
    text += fmt::format("  {:<{}}  {}\n", item.name, width, item.summary);
  }
  return text;
}

std::string as_paragraph(std::string_view title, const Words& names) {
  constexpr std::size_t indent = 12;
  // It is wrapped even if it goes to no terminal.
  const Style style{.width = output_style().width > 0 ? output_style().width : 100};
  const Panel lines = wrapped(fmt::to_string(fmt::join(names, " ")), indent, style);
  return fmt::format("  {:<10}{}", title, indented(lines, indent).substr(indent));
}

void list_one(const BuiltinProblem& builtin, bool json, bool in_full) {
  const auto& profiles = builtin.generators.profiles;
  if (json) {
    print_json({{"problem", builtin.info.number},
                {"name", builtin.info.name},
                {"title", builtin.info.title},
                {"profiles", names_of(profiles)},
                {"mistakes", names_of(builtin.mistakes)}});
    return;
  }
  print(fmt::format("{} ({}): {:g} s, {} MB\n",
                    paint(output_style(), Ink::strong, builtin.heading()), builtin.info.name,
                    builtin.info.limits.seconds, builtin.info.limits.memory_mb));
  print(in_full ? with_summaries("Profiles", profiles) +
                      with_summaries("Planted mistakes", builtin.mistakes)
                : as_paragraph("profiles", names_of(profiles)) +
                      as_paragraph("mistakes", names_of(builtin.mistakes)) + "\n");
}

std::string roff(std::string_view text) {
  return replaced(replaced(text, "-", "\\-"), "`", "");
}

// Empty for a flag without a value.
std::string value_name(const CLI::Option& option) {
  return option.get_expected_min() > 0 ? option.get_type_name() : "";
}

Words values_of(const CLI::Option& option, const Words& words) {
  if (const std::string name = value_name(option); contains(name, "|")) {
    const std::vector<std::string_view> choices = split_at(name, '|');
    return {choices.begin(), choices.end()};
  }
  if (option.get_name() == "--lang") {
    return names_of(languages());
  }
  Words values;
  const auto named = std::ranges::find_if(words, find_builtin);
  for (const BuiltinProblem& builtin : catalog()) {
    if (named == words.end() || find_builtin(*named) == &builtin) {
      if (option.get_name() == "--profile") {
        values = values + names_of(builtin.generators.profiles);
      } else if (option.get_name() == "--mistake") {
        values = values + names_of(builtin.mistakes);
      }
    }
  }
  return values;
}

Words candidates(const Words& words) {
  const std::vector<const CLI::App*> commands = all_commands();
  const auto command = std::ranges::find(commands, words.front(), &CLI::App::get_name);
  if (words.size() == 1 || command == commands.end()) {
    return command_names();
  }
  Words names;
  for (const CLI::Option* option : (*command)->get_options()) {
    const std::string name = option->get_name();
    if (name == words[words.size() - 2] && !value_name(*option).empty()) {
      return values_of(*option, words);
    }
    if (words.back().starts_with('-')) {
      names.push_back(name);
    } else if (name.ends_with("PROBLEM") &&
               std::none_of(words.begin(), words.end() - 1, find_builtin)) {
      for (const BuiltinProblem& builtin : catalog()) {
        names.insert(names.end(),
                     {std::string(builtin.info.number), std::string(builtin.info.name)});
      }
    }
  }
  return names;
}

}  // namespace

ExitCode list(const Arguments& arguments) {
  if (!arguments.first_word.empty()) {
    list_one(builtin_named(arguments.first_word), arguments.json, true);
    return exit_ok;
  }
  for (const BuiltinProblem& builtin : catalog()) {
    list_one(builtin, arguments.json, false);
  }
  return exit_ok;
}

std::string manual_page() {
  std::string sections;
  for (const CLI::App* command : all_commands()) {
    sections +=
        fmt::format(".SS refute {}\n{}.\n", command->get_name(), roff(command->get_description()));
    for (const CLI::Option* option : command->get_options()) {
      if (option->get_name() != "--help") {
        sections += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(option->get_name()),
                                value_name(*option), roff(option->get_description()));
      }
    }
  }
  return replaced(replaced(cli_files::manual_1, "@COMMANDS@\n", sections), "@VERSION@",
                  REFUTE_VERSION);
}

std::string completions(const Words& words) {
  const Words names = words.empty() ? Words{} : candidates(words);
  std::string lines;
  for (const std::string& name : std::set(names.begin(), names.end())) {
    lines += name.starts_with(words.back()) ? name + "\n" : "";
  }
  return lines;
}

}  // namespace refute::cli
