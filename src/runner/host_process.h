#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "process/cores.h"
#include "toolchain/executable.h"

namespace refute {

// Why a host cannot serve a program, as a clause: "it opens a file".
struct Unfit {
  std::string reason;
  bool only_this_case = false;
};

// refute's end of runtime/host_protocol.h.
class HostProcess {
 public:
  // Is asked on every tick of the wait for a reply, with the seconds so far.
  using Deadline = std::function<std::optional<Ending>(double seconds)>;
  // A line; or else how the case ended, or why it has no ending, once the host is gone.
  using Reply = std::variant<std::string, ProcessResult, Unfit>;

  // `shared_descriptor`, unless it is -1, is passed on after the protocol's own.
  HostProcess(const ProcessLimits& enforced, int shared_descriptor)
      : enforced_(enforced), shared_descriptor_(shared_descriptor) {}

  const Keeper& keeper() const { return keeper_; }
  const ProcessLimits& enforced() const { return enforced_; }
  bool is_running() const { return process_ != 0; }

  // `streams` become its standard input, output and error.
  std::optional<Unfit> start(const Command& command, std::vector<int> streams);
  // The host answers on the pinned core.
  Reply exchange(std::string_view request, const CorePin& pin, const Deadline& deadline);
  keeper::EndedMessage stop();

  // A host's heap is laid out differently, so a near miss is for a fresh process to settle.
  bool is_near_memory_limit(std::int64_t peak_kb) const {
    return peak_kb > std::int64_t{enforced_.limits.memory_mb} * 900;
  }

 private:
  void place_on(int core);
  Reply await_reply(const Deadline& deadline);

  ProcessLimits enforced_;
  int shared_descriptor_;
  Keeper keeper_;
  Pipe requests_;
  Descriptor replies_;
  int process_ = 0;
  int core_ = any_core;
};

// What a reply says about its case. The result has no output and no time.
std::variant<ProcessResult, Unfit> outcome_in(HostProcess::Reply reply);

}  // namespace refute
