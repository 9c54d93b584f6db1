#include "cli/json.h"

#include <cmath>

#include "cli/console.h"

namespace refute::cli {
namespace {

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

double rounded(double seconds) {
  return std::round(seconds * 1e6) / 1e6;
}

Json failure_json(const Finding& finding) {
  return {
      {"verdict", verdict_id(finding.shrunk.verdict)},
      {"seed", text_or_null(finding.seed.value_or(""))},
      {"input", finding.shrunk.input},
      {"expected", finding.shrunk.expected},
      {"actual", finding.shrunk.actual},
      {"path", text_or_null(finding.path)},
      {"diagnosis", finding.diagnosis ? Json(finding.diagnosis->mistake) : Json()},
      {"detail", text_or_null(finding.shrunk.detail)},
      {"pattern", text_or_null(finding.pattern)},
      {"notes", finding.notes},
      {"validated", finding.validated},
      {"original_input", finding.validated ? Json() : Json(finding.original.input)},
      {"replay", text_or_null(finding.replay_command)},
  };
}

}  // namespace

void print_json(const Json& object) {
  print(object.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n");
}

Json to_json(const Result& result) {
  Json failures = Json::array();
  for (const Finding& finding : result.failures) {
    failures.push_back(failure_json(finding));
  }
  Json object{{"problem", result.problem},
              {"cases", result.cases},
              {"seconds", rounded(result.seconds)},
              {"failure", failures.empty() ? Json() : failures[0]},
              {"failures", failures},
              {"saved_cases", result.saved_cases},
              {"rejected", result.rejected},
              {"campaign_seed", result.campaign_seed ? Json(*result.campaign_seed) : Json()},
              {"shard", text_or_null(result.shard)},
              {"runner", text_or_null(result.runner)},
              {"interrupted", result.interrupted},
              {"resume", text_or_null(result.resume_command)}};
  if (result.test_set_version) {
    object["test_set_version"] = *result.test_set_version;
  }
  for (const JudgedCase& test : result.tests) {
    object["tests"].push_back({{"name", test.name},
                               {"verdict", verdict_id(test.verdict)},
                               {"seconds", rounded(test.seconds)},
                               {"memory_kb", test.memory_kb}});
  }
  if (result.unreached_lines) {
    Json& lines = object["unreached_lines"] = Json::array();
    for (const SourceLine& line : *result.unreached_lines) {
      lines.push_back(line.number);
    }
  }
  return object;
}

}  // namespace refute::cli
