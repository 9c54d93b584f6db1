#include "report/junit.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/files.h"
#include "base/text.h"
#include "report/views.h"
#include "report/wording.h"

namespace refute {
namespace {

// XML has no way to hold control characters, U+FFFE or U+FFFF.
std::string xml_safe(std::string_view text) {
  return replaced(replaced(printable_lines(text), "\ufffe", "\\ufffe"), "\uffff", "\\uffff");
}

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes,
                           std::string_view text = {}) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [attribute, value] : attributes) {
    element.append_attribute(attribute) = xml_safe(value).c_str();
  }
  if (!text.empty()) {
    element.text() = xml_safe(text).c_str();
  }
  return element;
}

void add_suite(pugi::xml_node parent, const JunitSuite& suite) {
  const std::string time = fmt::format("{:.3f}", suite.seconds);
  const bool is_error = suite.failures.empty() && !suite.error.empty();
  const pugi::xml_node element =
      add_element(parent, "testsuite",
                  {{"name", suite.problem},
                   {"tests", std::to_string(std::max<std::size_t>(1, suite.failures.size()))},
                   {"failures", std::to_string(suite.failures.size())},
                   {"errors", is_error ? "1" : "0"},
                   {"time", time}});
  int cases = 0;
  const auto add_case = [&] {
    const std::string name =
        ++cases == 1 ? suite.program : fmt::format("{} ({})", suite.program, cases);
    return add_element(element, "testcase",
                       {{"classname", suite.problem}, {"name", name}, {"time", time}});
  };
  for (const JunitFailure& failure : suite.failures) {
    add_element(add_case(), "failure", {{"type", failure.type}, {"message", failure.message}},
                failure.report);
  }
  if (is_error) {
    add_element(add_case(), "error", {{"message", suite.error}});
  } else if (suite.failures.empty()) {
    add_element(add_case(), "system-out", {}, suite.summary);
  }
}

}  // namespace

JunitSuite junit_suite(const Summary& summary) {
  JunitSuite suite{.problem = summary.subject.label,
                   .program = summary.subject.program,
                   .seconds = summary.seconds,
                   .summary = fmt::format("{} compared\nLimits: {}",
                                          counted(summary.cases - summary.uncompared_cases, "case"),
                                          limits_words(summary.subject.applied))};
  for (const Failure& failure : summary.failures) {
    const Verdict verdict = failure.shrunk.verdict;
    suite.failures.push_back({std::string(verdict_id(verdict)), std::string(verdict_words(verdict)),
                              render_failure(failure, nullptr, {})});
  }
  const PackageResult package = summary.package.value_or(PackageResult{});
  for (const JudgedSubmission& row : package.submissions) {
    if (!row.is_as_expected) {
      suite.failures.push_back(
          {"unexpected-verdict",
           fmt::format("{}: expected {}, got {}", row.name, row.expected, row.got()),
           row.test + row.refusal});
    }
  }
  if (summary.interrupted || summary.cases == 0) {
    suite.error = summary.interrupted ? "interrupted" : "no case was compared";
  }
  return suite;
}

void write_junit(const std::string& path, std::vector<JunitSuite> suites, std::string_view error) {
  if (path.empty()) {
    return;
  }
  if (!error.empty()) {
    suites.push_back({.problem = "refute", .program = "the run", .error = std::string(error)});
  }
  pugi::xml_document document;
  const pugi::xml_node root = document.append_child("testsuites");
  for (const JunitSuite& suite : suites) {
    add_suite(root, suite);
  }
  std::ostringstream xml;
  document.save(xml, "  ");
  write_named_file(path, xml.str(), "<testsuites");
}

}  // namespace refute
