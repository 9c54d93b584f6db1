#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "engine/same_bug.h"
#include "report/console.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/wording.h"

namespace refute::cli {
namespace {

std::string text_field(const Json& object, const char* name) {
  return object.contains(name) && !object[name].is_null() ? object[name].get<std::string>() : "";
}

std::string failure_text(const Json& failure) {
  std::string text = fmt::format("  {}\n", text_field(failure, "verdict"));
  for (const char* name : {"diagnosis", "detail", "input", "seed", "path"}) {
    if (const std::string value = text_field(failure, name); !value.empty()) {
      text += fmt::format("    {:<10}{}\n", name, excerpt(value, 300));
    }
  }
  return text;
}

// From the fields that print_json_summary() wrote.
AppliedLimits limits_from_json(const Json& object) {
  AppliedLimits applied{.judge = object.at("judge"), .comparison = object.at("comparison")};
  if (const Json& limits = object.at("limits"); !limits.is_null()) {
    applied.limits = {limits.at("seconds"), limits.at("memory_mb"), limits.at("output_mb")};
    applied.stack_mb = limits.at("stack_mb");
    applied.memory_is_heap = limits.at("memory_is_heap");
  }
  return applied;
}

// The sum of several summaries of one problem, as `stress --json` printed them.
class MergedSummary {
 public:
  explicit MergedSummary(std::string problem) : problem_(std::move(problem)) {}

  const std::string& problem() const { return problem_; }
  bool has_failures() const { return !failures_.empty(); }
  bool is_complete() const { return cases_ > 0 && missing_shards().empty(); }

  // Throws UsageError if it is not of the same campaign as the others.
  void add(const Json& summary) {
    require_same_setting(summary);
    const std::string shard = text_field(summary, "shard");
    const std::string seed = summary.value("campaign_seed", Json()).dump();
    cases_ += summary.at("cases").get<std::uint64_t>();
    seconds_ = std::max(seconds_, summary.at("seconds").get<double>());
    ++runs_;
    const Json& first = summary.at("failure");
    for (const Json& failure :
         summary.value("failures", first.is_null() ? Json::array() : Json::array({first}))) {
      add_failure(failure);
    }
    const std::vector<std::string_view> sides = split_at(shard, '/');
    if (const auto count = parse_number<int>(sides.back())) {
      std::set<int>& finished = finished_shards_[{seed, *count}];
      const int number = parse_number<int>(sides.front()).value_or(0);
      if (!summary.value("interrupted", false) && !finished.insert(number).second) {
        throw UsageError(
            fmt::format("shard {} of the seed {} is given twice", excerpt(shard), excerpt(seed)));
      }
    }
  }

  Json json() const {
    Json failures = Json::array();
    for (const auto& [key, failure] : failures_) {
      failures.push_back(failure);
    }
    Json total{{"problem", problem_},
               {"cases", cases_},
               {"seconds", seconds_},
               {"failure", failures.empty() ? Json() : failures[0]},
               {"failures", failures},
               {"runs", runs_},
               {"missing_shards", missing_shards()}};
    total.update(setting_);
    return total;
  }

  JunitSuite junit() const {
    JunitSuite suite{.problem = problem_,
                     .program = setting_.value("program", "the program"),
                     .seconds = seconds_,
                     .error = is_complete() ? "" : "shards or cases are missing",
                     .summary = text()};
    for (const auto& [key, failure] : failures_) {
      const std::string verdict = text_field(failure, "verdict");
      suite.failures.push_back({verdict, replaced(verdict, "-", " "), failure_text(failure)});
    }
    return suite;
  }

  std::string text() const {
    std::string text = fmt::format("{}: {} in {} from {}\n", problem_,
                                   counted(failures_.size(), "distinct failure"),
                                   counted(cases_, "case"), counted(runs_, "run"));
    for (const auto& [key, failure] : failures_) {
      text += failure_text(failure);
    }
    if (setting_.contains("limits")) {
      text += fmt::format("  limits: {}\n", limits_words(limits_from_json(setting_)));
    }
    if (!missing_shards().empty()) {
      text += fmt::format("  missing or unfinished shards: {}\n", fmt::join(missing_shards(), " "));
    }
    return printable_lines(text);
  }

 private:
  // An earlier release wrote none of these fields, so its summaries cannot be checked.
  void require_same_setting(const Json& summary) {
    if (!summary.contains("program_id")) {
      return;
    }
    for (const auto& [field, what] : {std::pair{"program", ""},
                                      {"program_id", "programs, or the same with other flags"},
                                      {"problem_id", "generators, references or validators"},
                                      {"judge", "judges"},
                                      {"limits", "limits"},
                                      {"comparison", "comparisons"}}) {
      const auto [known, is_new] = setting_.emplace(field, Json(summary.at(field)));
      if (*known != summary.at(field) && *what != '\0') {
        throw UsageError(fmt::format(
            "the runs of {} ({} and {}) are of different {}, so they are not one campaign",
            problem_, text_field(setting_, "program"), text_field(summary, "program"), what));
      }
    }
    limits_from_json(setting_);  // Here, an error still gets its line number.
  }

  // Of failures that are taken for one bug, the smallest is kept.
  void add_failure(const Json& failure) {
    const std::string input = failure.at("input");
    const std::string key =
        bug_key(failure.at("verdict").get<std::string>(), text_field(failure, "detail"),
                text_field(failure, "diagnosis"), input);
    const auto [known, is_new] = failures_.emplace(key, failure);
    if (!is_new && input.size() < text_field(known->second, "input").size()) {
      known->second = failure;
    }
  }

  std::vector<std::string> missing_shards() const {
    constexpr std::size_t max_listed = 100;
    std::vector<std::string> missing;
    for (const auto& [campaign, finished] : finished_shards_) {
      const int count = campaign.second;
      for (int number = 1; number <= count && missing.size() < max_listed; ++number) {
        if (!finished.contains(number)) {
          missing.push_back(fmt::format("{}/{}", number, count));
        }
      }
    }
    return missing;
  }

  std::string problem_;
  Json setting_ = Json::object();  // The fields that all the summaries agree on.
  std::uint64_t cases_ = 0;
  double seconds_ = 0;
  std::uint64_t runs_ = 0;
  std::map<std::string, Json> failures_;
  std::map<std::pair<std::string, int>, std::set<int>> finished_shards_;  // By seed and count.
};

// "-" is standard input.
void add_summaries(const std::string& file, std::vector<MergedSummary>& totals) {
  const std::string text = unix_text(read_file(file));
  const std::vector<std::string_view> lines = split_lines(text);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (trim_end(lines[at]).empty()) {
      continue;
    }
    try {
      const Json summary = Json::parse(lines[at]);
      const std::string problem = summary.at("problem");
      const auto total = std::ranges::find(totals, problem, &MergedSummary::problem);
      (total != totals.end() ? *total : totals.emplace_back(problem)).add(summary);
    } catch (const Json::exception& error) {
      throw UsageError(fmt::format("{}: line {} is not what stress --json prints: {}",
                                   name_of_input(file), at + 1, excerpt(error.what(), 200)));
    }
  }
}

}  // namespace

ExitCode merge(const Arguments& arguments) {
  start_junit(arguments.junit);
  std::vector<MergedSummary> totals;
  for (const std::string& file : arguments.files.empty() ? Words{"-"} : arguments.files) {
    add_summaries(file, totals);
  }
  std::vector<JunitSuite> suites;
  for (const MergedSummary& total : totals) {
    if (arguments.json) {
      print_json(total.json());
    } else {
      print(total.text());
    }
    suites.push_back(total.junit());
  }
  write_junit(arguments.junit, suites, totals.empty() ? "no shard reported" : "");
  if (std::ranges::any_of(totals, &MergedSummary::has_failures)) {
    return exit_counterexample;
  }
  if (totals.empty() || !std::ranges::all_of(totals, &MergedSummary::is_complete)) {
    complain("no failure is reported, but shards or cases are missing");
    return exit_broken;
  }
  return exit_ok;
}

}  // namespace refute::cli
