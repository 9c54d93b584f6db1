#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/executable.h"

namespace refute {

// One run of a program.
struct Request {
  std::string_view input;
  Words arguments;
  std::size_t varying = 0;        // Which of those may differ from the last request's.
  std::vector<NamedText> files;   // Put in its working directory.
  std::string_view report_name;   // A file to read from there after a fresh run.
  std::optional<double> seconds;  // In place of the program's own time limit.
};

Command with_arguments(Command command, const Request& request);

// A host's refusal to serve a program.
struct Unfit {
  std::string reason;  // For debugging the runners: "it opens a file".
  bool only_this_case = false;
};

// A process that runs one program on many inputs. It starts on first use, and again after a case
// that ended it.
class Host {
 public:
  virtual ~Host() = default;

  // Runs the first request, and perhaps further ones with the same limit, and appends their
  // results. If it cannot serve the one that follows those, it says why. A result has standard
  // error only if the command keeps it, and its time is by the wall clock.
  virtual std::optional<Unfit> run(std::span<const Request> requests,
                                   std::vector<ProcessResult>& results) = 0;
};

// `shared_descriptor`, unless it is -1, is passed on after the protocol's own.
std::unique_ptr<Host> make_host(const HostCommand& command, const ProcessLimits& enforced,
                                int shared_descriptor);

}  // namespace refute
