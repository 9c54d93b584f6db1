#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "process/cores.h"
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

// Why a host cannot serve a program, as a clause: "it opens a file".
struct Unfit {
  std::string reason;
  bool only_this_case = false;
};

// refute's end of runtime/host_protocol.h. The process starts on first use, and again after a case
// that ended it.
class Host {
 public:
  // `shared_descriptor`, unless it is -1, is passed on after the protocol's own.
  Host(HostCommand command, const ProcessLimits& enforced, int shared_descriptor);

  // The result has standard error only if the command keeps it, and its time is by the wall clock.
  std::variant<ProcessResult, Unfit> run(const Request& request);

 private:
  std::optional<Unfit> start(const Request& request);
  std::variant<std::string, Ending> exchange(const Request& request);
  void place_on(int core);
  // A line, or else the limit that was broken, or else Ending::exited if the host is gone.
  std::variant<std::string, Ending> await_reply(double seconds);
  std::size_t output_size() const;
  keeper::EndedMessage stop();

  HostCommand command_;
  ProcessLimits enforced_;
  int shared_descriptor_;
  Keeper keeper_;
  MemoryFile input_;
  MemoryFile output_;
  std::optional<MemoryFile> errors_;
  Pipe requests_;
  Descriptor replies_;
  int process_ = 0;
  int core_ = any_core;
};

}  // namespace refute
