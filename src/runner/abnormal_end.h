#pragma once

// Reads how a run went wrong from its ending, and from what runtimes and sanitizers write on
// standard error.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "toolchain/executable.h"

namespace refute {

struct AbnormalEnd {
  Verdict verdict = Verdict::runtime_error;
  std::string detail;
  std::optional<SourceLine> line;
};

// Why a run did not end well, in the judge's terms. The output is not looked at.
std::optional<AbnormalEnd> abnormal_end(const Executable& executable, const ProcessResult& result);

// Without its indentation, and cut short. Nothing if the source has no such line.
std::optional<SourceLine> source_line(const Executable& executable, int number);

// That of the innermost frame in the file of that name.
std::optional<SourceLine> faulty_line(const Executable& executable, const std::string& file_name,
                                      std::string_view errors);

// The exception that a language's runtime reported on standard error, if any.
std::optional<std::string> uncaught_exception(std::string_view errors);

// A runtime error's detail less the numbers that vary with the input, such as a bad index.
std::string crash_site(std::string_view detail);

// With the build's own paths turned into the user's file name.
std::string in_users_terms(const Executable& executable, std::string_view message);

// What the sanitizers and the library's assertions wrote on standard error, in order.
std::vector<Fault> sanitizer_faults(const Executable& executable, std::string_view errors);

// What the program itself wrote there, up to the first of those.
std::string_view before_sanitizer_reports(std::string_view errors);

}  // namespace refute
