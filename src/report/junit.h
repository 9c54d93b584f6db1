#pragma once

#include <string>
#include <vector>

#include "engine/summary.h"

namespace refute {

struct JunitFailure {
  std::string type;  // The verdict, as JSON spells it.
  std::string message;
  std::string report;
};

// One problem: a test case for each failure, or else one for the error, or else one that passed.
struct JunitSuite {
  std::string problem;
  std::string program;
  double seconds = 0;
  std::vector<JunitFailure> failures;
  std::string error;
  std::string summary;
};

JunitSuite junit_suite(const Summary& summary);

// Does nothing if the path is empty. An error that ended the run, unless it is empty, gets a suite
// of its own.
void write_junit(const std::string& path, std::vector<JunitSuite> suites, std::string_view error);

// Writes a report of a run that did not finish. So a bad path is refused before the work, and a run
// that is killed leaves no old report.
inline void start_junit(const std::string& path) {
  write_junit(path, {}, "the run did not finish");
}

}  // namespace refute
