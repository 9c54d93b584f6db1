#include "runner/host.h"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "base/interrupt.h"
#include "base/text.h"

namespace refute {
namespace {

constexpr double start_seconds = 20;
constexpr std::size_t kept_error_bytes = 4096;

std::variant<ProcessResult, Unfit> parse_reply(std::string_view line) {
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

}  // namespace

Command with_arguments(Command command, const Request& request) {
  command.words = command.words + request.arguments;
  return command;
}

Host::Host(HostCommand command, const ProcessLimits& enforced, int shared_descriptor)
    : command_(std::move(command)), enforced_(enforced), shared_descriptor_(shared_descriptor) {
  if (command_.keeps_errors) {
    errors_.emplace();
  }
}

std::variant<ProcessResult, Unfit> Host::run(const Request& request) {
  if (process_ == 0) {
    if (auto unfit = start(request)) {
      return *unfit;
    }
  }
  input_.replace(request.input);
  // A program that can open no file can only write on from the start, so the position tells what is
  // new. That saves freeing the last output's memory and getting it back.
  if (command_.uses_files) {
    keeper_.reset_folder(request.files);
    output_.replace("");
  } else {
    output_.rewind();
  }
  if (errors_) {
    errors_->replace("");
  }
  const Stopwatch clock;
  const auto reply = exchange(request);

  std::variant<ProcessResult, Unfit> result;
  if (const auto* line = std::get_if<std::string>(&reply)) {
    result = parse_reply(*line);
  } else if (const int status = stop().wait_status; std::get<Ending>(reply) != Ending::exited) {
    result = ProcessResult{.ending = std::get<Ending>(reply)};
  } else if (WIFSIGNALED(status)) {
    result = ProcessResult{.ending = Ending::signalled, .code = WTERMSIG(status)};
  } else {
    result = Unfit{"it ends its process directly"};
  }

  auto* const ended = std::get_if<ProcessResult>(&result);
  if (ended != nullptr) {
    ended->seconds = clock.seconds();
    ended->errors = errors_ ? errors_->read(kept_error_bytes) : "";
    // A host's heap is laid out differently, so a near miss is for a fresh process to settle.
    if (ended->memory_kb > std::int64_t{enforced_.limits.memory_mb} * 900) {
      ended->ending = Ending::out_of_memory;
    }
    collect_output(output_, output_size(), enforced_.limits, *ended);
  }
  if (process_ != 0 && (ended == nullptr || ended->ending == Ending::out_of_memory)) {
    stop();
  }
  return result;
}

std::optional<Unfit> Host::start(const Request& request) {
  // refute keeps the reading end too, so that writing to a dead host raises no SIGPIPE.
  requests_ = Pipe();
  Pipe replies;
  replies_ = std::move(replies.reader);
  const Descriptor null_device = open_null_device();
  std::vector<int> descriptors{input_.get(), output_.get(),
                               errors_ ? errors_->get() : null_device.get(), requests_.reader.get(),
                               replies.writer.get()};
  if (shared_descriptor_ >= 0) {
    descriptors.push_back(shared_descriptor_);
  }
  process_ =
      keeper_.start(with_arguments(command_.command, request), descriptors, enforced_.rlimits());
  replies.writer = Descriptor();

  const auto reply = await_reply(start_seconds);
  const auto* const line = std::get_if<std::string>(&reply);
  if (line != nullptr && *line == "ready\n") {
    return std::nullopt;
  }
  stop();
  return line != nullptr && line->starts_with("unfit ") ? std::get<Unfit>(parse_reply(*line))
                                                        : Unfit{"the runner does not start"};
}

std::variant<std::string, Ending> Host::exchange(const Request& request) {
  const CorePin pin;
  place_on(pin.core());
  write_all(requests_.writer.get(), request.arguments.empty()
                                        ? "\n"
                                        : std::to_string(request.varying) + " " +
                                              request.arguments[request.varying] + "\n");
  return await_reply(request.seconds.value_or(enforced_.limits.seconds));
}

void Host::place_on(int core) {
  if (std::exchange(core_, core) != core) {
    move_to_core(process_, core);
  }
}

std::variant<std::string, Ending> Host::await_reply(double seconds) {
  // A host's CPU time adds up over its cases, so here the wall clock stands in for it.
  UsageMeter meter(process_, {.seconds = 1e12, .memory_mb = enforced_.limits.memory_mb});
  pollfd reply{replies_.get(), POLLIN};
  while (poll(&reply, 1, UsageMeter::tick_ms) <= 0) {
    place_on(any_core);  // A long case is better off wherever there is room.
    if (interrupted()) {
      stop();
      throw Interrupted();
    }
    if (const auto overrun = meter.overrun()) {
      return *overrun;
    }
    if (output_size() >= enforced_.rlimits().file_bytes) {
      return Ending::too_much_output;
    }
    if (meter.wall_seconds() > seconds) {
      return Ending::out_of_time;
    }
  }
  std::array<char, 256> line;
  const ssize_t size = read(replies_.get(), line.data(), line.size());
  if (size <= 0) {
    return Ending::exited;
  }
  return std::string(line.data(), size);
}

std::size_t Host::output_size() const {
  return command_.uses_files ? output_.size() : output_.position();
}

keeper::EndedMessage Host::stop() {
  process_ = 0;
  core_ = any_core;
  return keeper_.finish();
}

}  // namespace refute
