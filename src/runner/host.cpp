#include "runner/host.h"

#include "runner/batch_host.h"

namespace refute {
namespace {

// Takes one case at a time, with files in memory as its standard streams.
class CaseHost : public Host {
 public:
  CaseHost(HostCommand command, const ProcessLimits& enforced, int shared_descriptor)
      : command_(std::move(command)), process_(enforced, shared_descriptor) {}

  std::optional<Unfit> run(std::span<const Request> requests,
                           std::vector<ProcessResult>& results) override {
    if (!process_.is_running()) {
      const Descriptor null_device = open_null_device();
      const int errors = command_.keeps_errors ? errors_.get() : null_device.get();
      if (auto unfit = process_.start(with_arguments(command_.command, requests.front()),
                                      {input_.get(), output_.get(), errors})) {
        return unfit;
      }
    }
    // The caller may not want the later results, so it waits only so long for them.
    constexpr double max_seconds = 0.005;
    const Stopwatch clock;
    const CorePin pin;
    for (const Request& request : requests) {
      std::variant<ProcessResult, Unfit> outcome = run_case(request, pin);
      if (auto* const unfit = std::get_if<Unfit>(&outcome)) {
        process_.stop();
        return std::move(*unfit);
      }
      results.push_back(std::get<ProcessResult>(std::move(outcome)));
      if (!results.back().succeeded() || clock.seconds() > max_seconds) {
        break;
      }
    }
    return std::nullopt;
  }

 private:
  std::variant<ProcessResult, Unfit> run_case(const Request& request, const CorePin& pin) {
    input_.replace(request.input);
    process_.keeper().reset_folder(request.files);
    command_.command.files.supply_input(process_.keeper().folder(), request.input);
    output_.replace("");
    if (command_.keeps_errors) {
      errors_.replace("");
    }
    const Stopwatch clock;
    std::variant<ProcessResult, Unfit> outcome = outcome_in(exchange(request, pin));
    if (auto* const result = std::get_if<ProcessResult>(&outcome)) {
      return completed(std::move(*result), clock.seconds());
    }
    return outcome;
  }

  HostProcess::Reply exchange(const Request& request, const CorePin& pin) {
    return process_.exchange(
        request_line(request) + "\n", pin, [&](double seconds) -> std::optional<Ending> {
          const ProcessLimits& enforced = process_.enforced();
          if (output_.size() >= enforced.rlimits().file_bytes) {
            return Ending::too_much_output;
          }
          const bool is_late = seconds > request.seconds.value_or(enforced.limits.seconds);
          return is_late ? std::optional(Ending::out_of_time) : std::nullopt;
        });
  }

  ProcessResult completed(ProcessResult result, double seconds) {
    constexpr std::size_t kept_error_bytes = 4096;
    result.seconds = seconds;
    result.errors = command_.keeps_errors ? errors_.read(kept_error_bytes) : "";
    if (process_.is_near_memory_limit(result.memory_kb)) {
      result.ending = Ending::out_of_memory;
    }
    if (result.ending == Ending::out_of_memory) {
      process_.stop();
    }
    const Limits& limits = process_.enforced().limits;
    collect_output(output_, output_.size(), limits, result);
    collect_output_file(process_.keeper().folder(), command_.command.files, limits, result);
    return result;
  }

  HostCommand command_;
  HostProcess process_;
  MemoryFile input_;
  MemoryFile output_;
  MemoryFile errors_;
};

}  // namespace

Command with_arguments(Command command, const Request& request) {
  command.words = command.words + request.arguments;
  return command;
}

std::string request_line(const Request& request) {
  return request.arguments.empty()
             ? ""
             : std::to_string(request.varying) + " " + request.arguments[request.varying];
}

std::unique_ptr<Host> make_host(const HostCommand& command, const ProcessLimits& enforced,
                                int shared_descriptor) {
  if (command.takes_batches) {
    return std::make_unique<BatchHost>(command.command, enforced, shared_descriptor);
  }
  return std::make_unique<CaseHost>(command, enforced, shared_descriptor);
}

}  // namespace refute
