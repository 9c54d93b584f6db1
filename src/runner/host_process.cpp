#include "runner/host_process.h"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "base/interrupt.h"
#include "base/text.h"

namespace refute {

std::optional<Unfit> HostProcess::start(const Command& command, std::vector<int> streams) {
  constexpr double start_seconds = 20;
  // refute keeps the reading end too, so that writing to a dead host raises no SIGPIPE.
  requests_ = Pipe();
  Pipe replies;
  replies_ = std::move(replies.reader);
  streams.insert(streams.end(), {requests_.reader.get(), replies.writer.get()});
  if (shared_descriptor_ >= 0) {
    streams.push_back(shared_descriptor_);
  }
  process_ = keeper_.start(command, streams, enforced_.rlimits());
  replies.writer = Descriptor();

  const Reply reply = await_reply([](double seconds) {
    return seconds > start_seconds ? std::optional(Ending::out_of_time) : std::nullopt;
  });
  const auto* const line = std::get_if<std::string>(&reply);
  if (line != nullptr && *line == "ready\n") {
    return std::nullopt;
  }
  stop();
  return line != nullptr && line->starts_with("unfit ") ? std::get<Unfit>(outcome_in(reply))
                                                        : Unfit{"the runner does not start"};
}

HostProcess::Reply HostProcess::exchange(std::string_view request, const CorePin& pin,
                                         const Deadline& deadline) {
  place_on(pin.core());
  write_all(requests_.writer.get(), request);
  return await_reply(deadline);
}

keeper::EndedMessage HostProcess::stop() {
  core_ = any_core;
  return std::exchange(process_, 0) != 0 ? keeper_.finish() : keeper::EndedMessage{};
}

void HostProcess::place_on(int core) {
  if (std::exchange(core_, core) != core) {
    move_to_core(process_, core);
  }
}

HostProcess::Reply HostProcess::await_reply(const Deadline& deadline) {
  // A host's CPU time adds up over its cases, so here the wall clock stands in for it.
  UsageMeter meter(process_, {.seconds = 1e12, .memory_mb = enforced_.limits.memory_mb});
  pollfd reply{replies_.get(), POLLIN};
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
      return ProcessResult{.ending = *overrun};
    }
  }
  std::array<char, 256> line;
  if (const ssize_t size = read(replies_.get(), line.data(), line.size()); size > 0) {
    return std::string(line.data(), size);
  }
  if (const int status = stop().wait_status; WIFSIGNALED(status)) {
    return ProcessResult{.ending = Ending::signalled, .code = WTERMSIG(status)};
  }
  return Unfit{"it ends its process directly"};
}

std::variant<ProcessResult, Unfit> outcome_in(HostProcess::Reply reply) {
  if (auto* const result = std::get_if<ProcessResult>(&reply)) {
    return std::move(*result);
  }
  if (auto* const unfit = std::get_if<Unfit>(&reply)) {
    return std::move(*unfit);
  }
  const std::string_view line = std::get<std::string>(reply);
  if (line.starts_with("unfit ") || line.starts_with("declined ")) {
    return Unfit{std::string(trim_end(line.substr(line.find(' ') + 1))),
                 line.starts_with("declined ")};
  }
  if (line == "memory\n") {
    return ProcessResult{.ending = Ending::out_of_memory};
  }
  const std::vector<std::string_view> words = split_tokens(line);
  if (words.size() != 3 || (words[0] != "exit" && words[0] != "signal")) {
    return Unfit{"it writes to the runner's descriptors"};
  }
  return ProcessResult{.ending = words[0] == "exit" ? Ending::exited : Ending::signalled,
                       .code = parse_number<int>(words[1]).value_or(1),
                       .memory_kb = parse_number<std::int64_t>(words[2]).value_or(0)};
}

}  // namespace refute
