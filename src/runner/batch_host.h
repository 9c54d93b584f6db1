#pragma once

#include "runner/host.h"
#include "runtime/batch.h"

namespace refute {

// refute's end of runtime/batch.h. The program can write to that memory, so nothing in it is taken
// on trust.
class BatchHost : public Host {
 public:
  BatchHost(Command command, const ProcessLimits& enforced, int shared_descriptor);
  BatchHost(const BatchHost&) = delete;
  BatchHost& operator=(const BatchHost&) = delete;
  ~BatchHost() override;

  std::optional<Unfit> run(std::span<const Request> requests,
                           std::vector<ProcessResult>& results) override;

 private:
  // Gives how many of them fit.
  std::uint32_t hand_over(std::span<const Request> requests);
  // False if the host has had to be stopped at one of them.
  bool collect(std::uint32_t count, double seconds, std::vector<ProcessResult>& results);

  Command command_;
  HostProcess process_;
  MemoryFile file_;
  host::Batch* batch_;
};

}  // namespace refute
