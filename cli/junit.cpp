#include "cli/junit.h"

#include <fmt/format.h>

#include "core/text.h"
#include "views/finding_view.h"

namespace refute::cli {
namespace {

// XML has no way to hold control characters, U+FFFE or U+FFFF.
std::string xml_text(std::string_view text) {
  std::string escaped = printable_lines(text);
  for (const auto& [from, to] : {std::pair{"&", "&amp;"},
                                 {"<", "&lt;"},
                                 {">", "&gt;"},
                                 {"\"", "&quot;"},
                                 {"\xef\xbf\xbe", "\\ufffe"},
                                 {"\xef\xbf\xbf", "\\uffff"}}) {
    escaped = replaced(escaped, from, to);
  }
  return escaped;
}

struct Suite {
  std::string name;
  double seconds = 0;
  int failures = 0;
  int errors = 0;
  std::vector<std::string> cases;

  void add(std::string_view case_name, std::string_view body) {
    cases.push_back(
        fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}">{}</testcase>)",
                    xml_text(name), xml_text(case_name), seconds, body));
  }

  void add_error(std::string_view case_name, std::string_view message) {
    ++errors;
    add(case_name, fmt::format(R"(<error message="{}"/>)", xml_text(message)));
  }

  std::string xml() const {
    return fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
        "time=\"{:.3f}\">\n{}\n  </testsuite>\n",
        xml_text(name), cases.size(), failures, errors, seconds, fmt::join(cases, "\n"));
  }
};

Suite suite_of(const Result& result) {
  Suite suite{result.problem, result.seconds};
  for (const Finding& finding : result.failures) {
    const Verdict verdict = finding.shrunk.verdict;
    ++suite.failures;
    suite.add(suite.failures == 1 ? result.subject
                                  : fmt::format("{} ({})", result.subject, suite.failures),
              fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", verdict_id(verdict),
                          verdict_words(verdict), xml_text(render_finding(finding, nullptr, {}))));
  }
  if (suite.cases.empty() && (result.interrupted || result.cases == 0)) {
    suite.add_error(result.subject, result.interrupted ? "interrupted" : "no case was compared");
  } else if (suite.cases.empty()) {
    suite.add(result.subject,
              fmt::format("<system-out>{} compared</system-out>", counted(result.cases, "case")));
  }
  return suite;
}

}  // namespace

std::string junit_report(const std::vector<Result>& results, std::string_view error) {
  std::string suites;
  for (const Result& result : results) {
    suites += suite_of(result).xml();
  }
  if (!error.empty()) {
    Suite suite{"refute"};
    suite.add_error("the run", error);
    suites += suite.xml();
  }
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n{}</testsuites>\n",
                     suites);
}

}  // namespace refute::cli
