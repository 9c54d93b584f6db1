#include "report/json.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/text.h"
#include "report/console.h"
#include "report/wording.h"

namespace refute {
namespace {

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json number_or_null(const std::optional<SourceLine>& line) {
  return line ? Json(line->number) : Json();
}

double rounded(double seconds) {
  return std::round(seconds * 1e6) / 1e6;
}

Json limits_json(const AppliedLimits& applied) {
  if (!applied.limits) {
    return {};
  }
  return {{"seconds", applied.limits->seconds},
          {"memory_mb", applied.limits->memory_mb},
          {"memory_is_heap", applied.memory_is_heap},
          {"stack_mb", applied.stack_mb},
          {"output_mb", applied.limits->output_mb}};
}

// As `diff -U0` writes it, for `patch`.
std::string unified_diff(const std::string& file, const std::vector<Hunk>& hunks) {
  std::string text = fmt::format("--- {0}\n+++ {0}\n", file);
  std::ptrdiff_t growth = 0;
  for (const auto& [line, removed, added] : hunks) {
    text += fmt::format("@@ -{},{} +{},{} @@\n", line - (removed.empty() ? 1 : 0), removed.size(),
                        line + growth - (added.empty() ? 1 : 0), added.size());
    for (const std::string& one : removed) {
      text += fmt::format("-{}\n", one);
    }
    for (const std::string& one : added) {
      text += fmt::format("+{}\n", one);
    }
    growth += std::ssize(added) - std::ssize(removed);
  }
  return text;
}

Json fix_json(const Failure& failure) {
  if (!failure.repair || !failure.repair->fix) {
    return {};
  }
  const Fix& fix = *failure.repair->fix;
  return {{"line", fix.hunks.front().line},
          {"diff", unified_diff(failure.subject.source, fix.hunks)},
          {"path", text_or_null(fix.path)},
          {"cases", fix.tests.cases},
          {"large_cases", fix.tests.large_cases},
          {"note", text_or_null(fix_caveat(failure))}};
}

Json suspects_json(const Failure& failure) {
  Json lines = Json::array();
  for (const Suspect& suspect :
       failure.repair ? failure.repair->suspects : std::vector<Suspect>{}) {
    lines.push_back(suspect.line.number);
  }
  return lines;
}

Json breach_json(const std::optional<Breach>& breach) {
  if (!breach) {
    return {};
  }
  Json evidence = Json::array();
  for (const auto& [title, text] : breach->exhibits) {
    evidence.push_back({{"title", title}, {"text", text.str()}});
  }
  return {{"kind", breach->id()}, {"evidence", evidence}};
}

Json failure_json(const Failure& failure) {
  const bool is_validated = failure.legality == Legality::sure;
  return {
      {"verdict", verdict_id(failure.shrunk.verdict)},
      {"seed", text_or_null(failure.seed.value_or(""))},
      {"input", failure.shrunk.input.str()},
      {"expected", failure.shrunk.has_answer ? Json(failure.shrunk.expected.str()) : Json()},
      {"actual", failure.shrunk.actual.str()},
      {"dialogue", failure.shrunk.dialogue ? Json(failure.shrunk.dialogue->str()) : Json()},
      {"check", breach_json(failure.shrunk.breach)},
      {"path", text_or_null(failure.path)},
      {"diagnosis", failure.diagnosis ? Json(failure.diagnosis->mistake) : Json()},
      {"detail", text_or_null(detail_words(failure))},
      {"line", number_or_null(failure.shrunk.line)},
      {"description", text_or_null(failure.description)},
      {"style", text_or_null(failure.style)},
      {"pattern", text_or_null(failure.pattern)},
      {"notes", notes_of(failure)},
      {"sample", text_or_null(failure.sample)},
      {"dropped_guess", text_or_null(failure.dropped_guess)},
      {"validated", is_validated},
      {"original_input", is_validated ? Json() : Json(failure.original.input.str())},
      {"replay", text_or_null(failure.replay_command)},
      {"suspects", suspects_json(failure)},
      {"fix", fix_json(failure)},
      {"edits", failure.repair ? Json{{"tried", failure.repair->tried_edits},
                                      {"seconds", rounded(failure.repair->seconds)}}
                               : Json()},
  };
}

std::string dumped(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Json slowest_json(const SlowestInput& slowest) {
  return {{"seconds", rounded(slowest.seconds)},
          {"memory_kb", slowest.memory_kb},
          {"growth", slowest.growth ? Json(std::round(*slowest.growth * 100) / 100) : Json()},
          {"line", number_or_null(slowest.line)},
          {"description", text_or_null(slowest.description)},
          {"style", text_or_null(slowest.style)},
          {"seed", text_or_null(slowest.seed.value_or(""))},
          {"path", text_or_null(slowest.path)}};
}

void add_test_set(const TestSetResult& result, Json& object) {
  if (result.version) {
    object["test_set_version"] = *result.version;
  }
  for (const JudgedCase& test : result.tests) {
    object["tests"].push_back({{"name", test.name},
                               {"verdict", verdict_id(test.verdict)},
                               {"seconds", rounded(test.seconds)},
                               {"memory_kb", test.memory_kb},
                               {"compared", test.compared}});
  }
}

void add_package(const PackageResult& result, Json& object) {
  for (const JudgedSubmission& row : result.submissions) {
    const std::string_view verdict =
        row.refusal.empty() ? verdict_id(row.verdict) : "compile-error";
    object["submissions"].push_back(
        {{"name", row.name},
         {"expected", replaced(row.expected, " ", "-")},
         {"verdict", row.skipped.empty() ? Json(verdict) : Json()},
         {"as_expected", row.skipped.empty() ? Json(row.is_as_expected) : Json()},
         {"case", text_or_null(row.test)},
         {"seconds", rounded(row.seconds)},
         {"detail", text_or_null(row.skipped + row.refusal)}});
  }
  if (result.derived_time_limit) {
    object["derived_time_limit"] = *result.derived_time_limit;
  }
}

Json summary_json(const Summary& summary) {
  const LargeInputs& large = summary.campaign.large;
  Json object{{"problem", summary.subject.label},
              {"cases", summary.cases},
              {"seconds", rounded(summary.seconds)},
              {"saved_cases", summary.campaign.saved_cases},
              {"rejected", summary.campaign.rejected},
              {"campaign_seed", summary.campaign_seed ? Json(*summary.campaign_seed) : Json()},
              {"shard", text_or_null(summary.campaign.shard)},
              {"runner", text_or_null(summary.runner)},
              {"interrupted", summary.interrupted},
              {"resume", text_or_null(summary.campaign.resume_command)},
              {"program", summary.subject.program},
              {"program_id", summary.subject.program_id},
              {"problem_id", summary.subject.problem_id},
              {"judge", summary.subject.applied.judge},
              {"limits", limits_json(summary.subject.applied)},
              {"comparison", summary.subject.applied.comparison},
              {"distinct_cases", summary.distinct_cases ? Json(*summary.distinct_cases) : Json()},
              {"fresh_runs", summary.fresh_runs},
              {"uncompared_cases", summary.uncompared_cases},
              {"large",
               {{"cases", large.cases},
                {"compared", large.compared},
                {"inspected", large.inspected},
                {"seconds", rounded(large.seconds)}}},
              {"exhaustive", summary.campaign.listed_every_input},
              {"notes", warning_lines(summary)},
              {"warnings", Json::array()},
              {"reached", Json::array()},
              {"checked", summary.checked},
              {"unchecked", Json::array()}};
  for (const Warning& warning : summary.warnings) {
    object["warnings"].push_back({{"text", warning.text}, {"line", number_or_null(warning.line)}});
  }
  for (const LimitReached& reached : summary.reached) {
    object["reached"].push_back({{"name", reached.name},
                                 {"limit", reached.limit},
                                 {"run", reached.run},
                                 {"compared", reached.compared}});
  }
  for (const Gap& gap : summary.gaps) {
    object["unchecked"].push_back({{"text", gap.text}, {"command", text_or_null(gap.command)}});
  }
  if (summary.slowest) {
    object["slowest"] = slowest_json(*summary.slowest);
  }
  if (summary.test_set) {
    add_test_set(*summary.test_set, object);
  }
  if (summary.package) {
    add_package(*summary.package, object);
  }
  if (summary.unreached_lines) {
    Json& lines = object["unreached_lines"] = Json::array();
    for (const SourceLine& line : *summary.unreached_lines) {
      lines.push_back(line.number);
    }
  }
  return object;
}

}  // namespace

void print_json(const Json& object) {
  print(dumped(object) + "\n");
}

// A failure may hold hundreds of MB, so they are turned into JSON and printed one at a time.
void print_json_summary(const Summary& summary) {
  std::string unprinted = dumped(summary_json(summary));
  unprinted.pop_back();  // The closing brace.
  const auto add_failure = [&](std::string_view lead, const Failure& failure) {
    constexpr std::size_t max_held_bytes = 1 << 20;
    unprinted += lead;
    const std::string text = dumped(failure_json(failure));
    if (text.size() > max_held_bytes) {
      print(std::exchange(unprinted, ""));
      print(text);
    } else {
      unprinted += text;
    }
  };
  if (summary.failures.empty()) {
    unprinted += R"(,"failure":null,"failures":[)";
  } else {
    add_failure(R"(,"failure":)", summary.failures.front());
    std::string_view lead = R"(,"failures":[)";
    for (const Failure& failure : summary.failures) {
      add_failure(std::exchange(lead, ","), failure);
    }
  }
  print(unprinted + "]}\n");
}

}  // namespace refute
