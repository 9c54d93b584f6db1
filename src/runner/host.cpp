#include "runner/host.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <functional>

#include "base/interrupt.h"
#include "base/text.h"
#include "process/cores.h"
#include "runtime/batch.h"

namespace refute {
namespace {

// As host_protocol.h spells the argument that varies. Empty if there is none.
std::string request_line(const Request& request) {
  return request.arguments.empty()
             ? ""
             : std::to_string(request.varying) + " " + request.arguments[request.varying];
}

// A host's answer to a request. Unless it is unfit, the result says how the case ended.
struct Reply {
  std::string line;  // Empty if the host is gone.
  ProcessResult result;
  std::optional<Unfit> unfit;
};

Reply parse_reply(std::string_view line) {
  Reply reply{std::string(line)};
  const std::vector<std::string_view> words = split_tokens(line);
  if (line.starts_with("unfit ") || line.starts_with("declined ")) {
    reply.unfit = {std::string(trim_end(line.substr(line.find(' ') + 1))), words[0] == "declined"};
  } else if (line == "memory\n") {
    reply.result.ending = Ending::out_of_memory;
  } else if (words.size() == 3 && (words[0] == "exit" || words[0] == "signal")) {
    reply.result = {.ending = words[0] == "exit" ? Ending::exited : Ending::signalled,
                    .code = parse_number<int>(words[1]).value_or(1),
                    .memory_kb = parse_number<std::int64_t>(words[2]).value_or(0)};
  } else {
    reply.unfit = {"it writes to the runner's descriptors"};
  }
  return reply;
}

// refute's end of runtime/host_protocol.h.
class HostProcess : public Host {
 public:
  HostProcess(HostCommand command, const ProcessLimits& enforced, int shared_descriptor)
      : command_(std::move(command)), enforced_(enforced), shared_descriptor_(shared_descriptor) {}

 protected:
  // Called on every tick of the wait for a reply, with the seconds so far.
  using Deadline = std::function<std::optional<Ending>(double seconds)>;

  const HostCommand& command() const { return command_; }
  const ProcessLimits& enforced() const { return enforced_; }
  const Keeper& keeper() const { return keeper_; }

  // Unless it runs already. `streams` become its standard streams, with -1 for /dev/null.
  std::optional<Unfit> start(const Request& request, std::array<int, 3> streams) {
    constexpr double start_seconds = 20;
    if (process_ != 0) {
      return std::nullopt;
    }
    const Descriptor null_device = open_null_device();
    std::ranges::replace(streams, -1, null_device.get());
    // refute keeps the reading end too, so that writing to a dead host raises no SIGPIPE.
    requests_ = Pipe();
    replies_ = Pipe();
    std::vector<int> descriptors{
        streams[0],        streams[1], streams[2], requests_.reader.get(), replies_.writer.get(),
        shared_descriptor_};
    std::erase(descriptors, -1);
    process_ =
        keeper_.start(with_arguments(command_.command, request), descriptors, enforced_.rlimits());
    replies_.writer = Descriptor();

    const Reply reply = await_reply([](double seconds) {
      return seconds > start_seconds ? std::optional(Ending::out_of_time) : std::nullopt;
    });
    if (reply.line == "ready\n") {
      return std::nullopt;
    }
    stop();
    return reply.line.starts_with("unfit ") ? reply.unfit : Unfit{"the runner does not start"};
  }

  // The host answers on the pinned core.
  Reply exchange(std::string_view request, const CorePin& pin, const Deadline& deadline) {
    place_on(pin.core());
    write_all(requests_.writer.get(), request);
    return await_reply(deadline);
  }

  keeper::EndedMessage stop() {
    core_ = any_core;
    return std::exchange(process_, 0) != 0 ? keeper_.finish() : keeper::EndedMessage{};
  }

  std::optional<Ending> timeout(const Request& request, double seconds) const {
    const bool is_late = seconds > request.seconds.value_or(enforced_.limits.seconds);
    return is_late ? std::optional(Ending::out_of_time) : std::nullopt;
  }

  // A host's heap is laid out differently, so a near miss is for a fresh process to settle.
  bool is_near_memory_limit(std::int64_t peak_kb) const {
    return peak_kb > std::int64_t{enforced_.limits.memory_mb} * 900;
  }

 private:
  void place_on(int core) {
    if (std::exchange(core_, core) != core) {
      move_to_core(process_, core);
    }
  }

  Reply await_reply(const Deadline& deadline) {
    // A host's CPU time adds up over its cases, so here the wall clock stands in for it.
    UsageMeter meter(process_, {.seconds = 1e12, .memory_mb = enforced_.limits.memory_mb});
    pollfd reply{replies_.reader.get(), POLLIN};
    while (poll(&reply, 1, UsageMeter::tick_ms) <= 0) {
      place_on(any_core);  // A long case is better off wherever there is room.
      if (interrupted()) {
        stop();
        throw Interrupted();
      }
      std::optional<Ending> overrun = meter.overrun();
      overrun = overrun ? overrun : deadline(meter.wall_seconds());
      if (overrun) {
        stop();
        return {.result = {.ending = *overrun}};
      }
    }
    std::array<char, 256> line;
    if (const ssize_t size = read(reply.fd, line.data(), line.size()); size > 0) {
      return parse_reply(std::string_view(line.data(), size));
    }
    if (const int status = stop().wait_status; WIFSIGNALED(status)) {
      return {.result = {.ending = Ending::signalled, .code = WTERMSIG(status)}};
    }
    return {.unfit = Unfit{"it ends its process directly"}};
  }

  HostCommand command_;
  ProcessLimits enforced_;
  int shared_descriptor_;
  Keeper keeper_;
  Pipe requests_;
  Pipe replies_;
  int process_ = 0;
  int core_ = any_core;
};

// Takes one case at a time, with files in memory as its standard streams.
class CaseHost : public HostProcess {
 public:
  using HostProcess::HostProcess;

  std::optional<Unfit> run(std::span<const Request> requests,
                           std::vector<ProcessResult>& results) override {
    const int errors = command().keeps_errors ? errors_.get() : -1;
    if (auto unfit = start(requests.front(), {input_.get(), output_.get(), errors})) {
      return unfit;
    }
    // The caller may not want the later results, so it waits only so long for them.
    constexpr double max_seconds = 0.005;
    const Stopwatch clock;
    const CorePin pin;
    for (const Request& request : requests) {
      Reply reply = run_case(request, pin);
      if (reply.unfit) {
        stop();
        return reply.unfit;
      }
      collect(results.emplace_back(std::move(reply.result)));
      if (!results.back().succeeded() || clock.seconds() > max_seconds) {
        break;
      }
    }
    return std::nullopt;
  }

 private:
  Reply run_case(const Request& request, const CorePin& pin) {
    input_.replace(request.input);
    keeper().reset_folder(request.files);
    command().command.files.supply_input(keeper().folder(), request.input);
    output_.replace("");
    if (command().keeps_errors) {
      errors_.replace("");
    }
    const Stopwatch clock;
    Reply reply = exchange(request_line(request) + "\n", pin, [&](double seconds) {
      const bool is_full = output_.size() >= enforced().rlimits().file_bytes;
      return is_full ? Ending::too_much_output : timeout(request, seconds);
    });
    reply.result.seconds = clock.seconds();
    return reply;
  }

  void collect(ProcessResult& result) {
    constexpr std::size_t kept_error_bytes = 4096;
    result.errors = command().keeps_errors ? errors_.read(kept_error_bytes) : "";
    if (result.ending == Ending::out_of_memory || is_near_memory_limit(result.memory_kb)) {
      result.ending = Ending::out_of_memory;
      stop();
    }
    collect_output(output_, keeper().folder(), command().command.files, enforced().limits, result);
  }

  MemoryFile input_;
  MemoryFile output_;
  MemoryFile errors_;
};

host::Batch* mapped_batch(const MemoryFile& file) {
  checked(ftruncate(file.get(), sizeof(host::Batch)), "cannot size a file in memory");
  void* const pages =
      mmap(nullptr, sizeof(host::Batch), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  checked(pages == MAP_FAILED ? -1 : 0, "cannot map a file in memory");
  return static_cast<host::Batch*>(pages);
}

// refute's end of runtime/batch.h. The program can write to that memory, so nothing in it is taken
// on trust.
class BatchHost : public HostProcess {
 public:
  using HostProcess::HostProcess;
  ~BatchHost() override { munmap(batch_, sizeof *batch_); }

  std::optional<Unfit> run(std::span<const Request> requests,
                           std::vector<ProcessResult>& results) override {
    const std::uint32_t count = hand_over(requests);
    if (count == 0) {
      return Unfit{"its inputs have several MB", true};
    }
    if (auto unfit = start(requests.front(), {file_.get(), -1, -1})) {
      return unfit;
    }
    std::uint32_t seen_finished = 0;
    double case_start_seconds = 0;  // To within a tick.
    const Stopwatch clock;
    Reply reply = exchange("\n", CorePin(), [&](double seconds) {
      if (const std::uint32_t finished = batch_->finished;
          finished > seen_finished && finished < count) {
        seen_finished = finished;
        case_start_seconds = seconds;
      }
      return timeout(requests.front(), seconds - case_start_seconds);
    });
    const double seconds = clock.seconds();
    if (reply.line == "done\n") {
      collect(count, seconds, results);
      return std::nullopt;
    }

    // The reply is about the first case that is not finished.
    stop();
    if (!collect(std::min(batch_->finished.load(), count - 1), case_start_seconds, results)) {
      return std::nullopt;
    }
    if (!reply.unfit) {
      results.emplace_back(std::move(reply.result)).seconds = seconds - case_start_seconds;
    }
    return reply.unfit;
  }

 private:
  // Gives how many of them fit.
  std::uint32_t hand_over(std::span<const Request> requests) {
    std::uint32_t count = 0;
    std::uint32_t end = 0;
    for (const Request& request : requests) {
      if (count == host::Batch::max_cases || request.seconds != requests[0].seconds ||
          request.input.size() > host::Batch::max_text_bytes - end) {
        break;
      }
      host::BatchCase& test = batch_->cases[count++];
      end += request.input.copy(batch_->inputs + end, request.input.size());
      test.input_end = end;
      test.argument[request_line(request).copy(test.argument, sizeof test.argument - 1)] = '\0';
    }
    batch_->count = count;
    batch_->finished = 0;
    return count;
  }

  // False if the host had to be stopped at one of them.
  bool collect(std::uint32_t count, double seconds, std::vector<ProcessResult>& results) {
    const std::span<const host::BatchCase> cases(batch_->cases, count);
    const std::size_t max_output_bytes = enforced().rlimits().file_bytes - 1;
    double all_ticks = 1;
    for (const host::BatchCase& test : cases) {
      all_ticks += static_cast<double>(test.ticks);
    }
    std::size_t start = 0;
    for (const host::BatchCase& test : cases) {
      const std::size_t end =
          std::clamp<std::size_t>(test.output_end, start, host::Batch::max_text_bytes);
      results.push_back(
          {.ending = end - start > max_output_bytes ? Ending::too_much_output : Ending::exited,
           .code = test.exit_code,
           .output = std::string(batch_->outputs + start, end - start),
           .seconds = seconds * static_cast<double>(test.ticks) / all_ticks,
           .memory_kb = test.peak_kb});
      start = end;
      if (is_near_memory_limit(test.peak_kb)) {
        results.back().ending = Ending::out_of_memory;
        stop();
        return false;
      }
    }
    return true;
  }

  MemoryFile file_;
  host::Batch* batch_ = mapped_batch(file_);
};

}  // namespace

Command with_arguments(Command command, const Request& request) {
  command.words = command.words + request.arguments;
  return command;
}

std::unique_ptr<Host> make_host(const HostCommand& command, const ProcessLimits& enforced,
                                int shared_descriptor) {
  if (command.takes_batches) {
    return std::make_unique<BatchHost>(command, enforced, shared_descriptor);
  }
  return std::make_unique<CaseHost>(command, enforced, shared_descriptor);
}

}  // namespace refute
