#pragma once

#include <optional>
#include <string>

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

// From the first marker to the end of its line, without the marker.
std::optional<std::string_view> rest_of_line(std::string_view text, std::string_view marker);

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

}  // namespace refute
