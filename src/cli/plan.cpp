#include "cli/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "cli/setups.h"
#include "problems/samples.h"
#include "process/cores.h"

namespace refute::cli {
namespace {

constexpr double default_seconds = 10;
constexpr std::uint64_t max_shards = 1'000'000;

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> sides = split_at(text, '/');
  const Shard shard{parse_number<std::uint64_t>(sides.front()).value_or(0),
                    parse_number<std::uint64_t>(sides.back()).value_or(0)};
  if (sides.size() != 2 || shard.number < 1 || shard.number > shard.count ||
      shard.count > max_shards) {
    throw UsageError(fmt::format("--shard takes I/N with 1 <= I <= N <= {}, not '{}'", max_shards,
                                 excerpt(text)));
  }
  return shard;
}

}  // namespace

std::uint64_t campaign_seed(const Arguments& arguments) {
  return arguments.seed.value_or(arguments.shard.empty() ? std::random_device()() % 1'000'000'000
                                                         : 0);
}

SearchPlan search_plan(const Arguments& arguments, std::size_t problem_count) {
  SearchPlan plan{.first_index = arguments.first_index,
                  .jobs = arguments.jobs > 0 ? arguments.jobs : core_count(),
                  .shard = arguments.shard.empty() ? Shard{} : parse_shard(arguments.shard)};
  plan.campaign_seed = campaign_seed(arguments);
  plan.end_index = arguments.cases.value_or(plan.end_index);
  if (arguments.seconds || !arguments.cases) {
    plan.seconds = arguments.seconds.value_or(default_seconds) / static_cast<double>(problem_count);
  }
  return plan;
}

PipelineOptions pipeline_options(const Arguments& arguments) {
  return {.out = arguments.out,
          .shrink_seconds = arguments.shrink_seconds.value_or(PipelineOptions{}.shrink_seconds),
          .keep_going = arguments.keep_going,
          .tries_saved = !arguments.skip_saved,
          .tries_large = !arguments.skip_large && arguments.profile.empty(),
          .program = {.locates_crashes = arguments.keep_going}};
}

std::vector<Setup> problems_to_run(const Arguments& arguments) {
  const Setup given = setup_from(arguments);
  if (given.problem.names_problem()) {
    return {given};
  }
  if (fs::exists(format_file_name)) {
    notice("with no PROGRAM, it is the built-in solutions that are tested");
  }
  // A mistake or a profile selects the problems that have it.
  std::vector<Setup> all;
  std::optional<UsageError> unknown;
  for (const BuiltinProblem& builtin : catalog()) {
    try {
      if (!given.program.mistake.empty()) {
        find_named(builtin.mistakes, "mistake", given.program.mistake);
      }
      if (!arguments.profile.empty()) {
        find_named(builtin.generators.profiles, "profile", arguments.profile);
      }
      all.push_back(given);
      all.back().problem.builtin = builtin.info.number;
    } catch (const UsageError& error) {
      const bool has_suggestion = std::string_view(error.what()).ends_with('?');
      unknown = has_suggestion || !unknown ? error : *unknown;
    }
  }
  if (all.empty()) {
    throw UsageError(*unknown);
  }
  return all;
}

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

std::string resume_command(const Arguments& arguments, const Setup& setup, const SearchPlan& rest) {
  Words typed = arguments.typed;
  if (arguments.target.empty()) {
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
