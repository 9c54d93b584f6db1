#include "process/dialogue.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <span>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/interrupt.h"

namespace refute {
namespace {

enum class Activity : std::uint8_t {
  working,
  reading,  // It waits for the pipe.
  asleep,   // It waits for something else, or the kernel does not say for what.
};

bool is_asleep(const fs::path& thread) {
  std::string status;
  std::getline(std::ifstream(thread / "stat"), status, '\0');
  const std::size_t name_end = status.rfind(')');
  return name_end != std::string::npos && status.substr(name_end).starts_with(") S");
}

bool reads_from(const fs::path& thread, int pipe) {
  long call = -1;
  long descriptor = -1;
  std::ifstream(thread / "syscall") >> call >> std::hex >> descriptor;
  struct stat ours {};
  struct stat theirs {};
  return (call == SYS_read || call == SYS_readv) && fstat(pipe, &ours) == 0 &&
         stat((thread / "fd" / std::to_string(descriptor)).c_str(), &theirs) == 0 &&
         ours.st_ino == theirs.st_ino && ours.st_dev == theirs.st_dev;
}

// What a process, with its threads and its descendants, does at this moment.
Activity activity_of(int process, int pipe) {
  Activity activity = Activity::asleep;
  std::vector<int> family{process};
  for (std::size_t next = 0; next < family.size(); ++next) {
    for (const fs::path& thread : list_folder("/proc/" + std::to_string(family[next]) + "/task")) {
      if (!is_asleep(thread)) {
        return Activity::working;
      }
      if (reads_from(thread, pipe)) {
        activity = Activity::reading;
      }
      std::ifstream children(thread / "children");
      for (int child = 0; children >> child;) {
        family.push_back(child);
      }
    }
  }
  return activity;
}

// The program or the interactor. refute holds both ends of its pipes, so no write meets a closed
// one.
class Party {
 public:
  static constexpr std::size_t event_count = 4;

  explicit Party(const Speaker& speaker)
      : limits_(speaker.enforced.limits),
        process_(speaker.keeper, speaker.command, input_.reader.get(), output_.writer.get(),
                 speaker.enforced) {
    checked(fcntl(input_.writer.get(), F_SETFL, O_NONBLOCK), "cannot set up a pipe");
  }

  bool has_ended() const { return result_.has_value(); }
  const std::optional<ProcessResult>& result() const { return result_; }

  std::array<pollfd, event_count> events(const Party& other) const {
    const auto unless_ended = [&](int descriptor) { return has_ended() ? -1 : descriptor; };
    const bool has_pending = received_bytes_ < other.said_.size();
    return {{{unless_ended(process_.ended_event()), POLLIN},
             {unless_ended(process_.errors_event()), POLLIN},
             {unless_ended(output_.reader.get()), POLLIN},
             {unless_ended(has_pending ? input_.writer.get() : -1), POLLOUT}}};
  }

  // Gives its output since the last call.
  std::string_view handle(std::span<const pollfd> events) {
    const std::size_t known_bytes = said_.size();
    if (events[1].revents != 0) {
      process_.read_errors();
    }
    if (events[2].revents != 0) {
      read_more(output_.reader.get(), said_);
    }
    if (events[0].revents != 0) {
      end(std::nullopt);
    } else if (const std::optional<Ending> broken = has_ended() ? std::nullopt : overrun()) {
      end(broken);
    }
    return std::string_view(said_).substr(known_bytes);
  }

  void receive_from(const Party& other) {
    const std::string_view pending = std::string_view(other.said_).substr(received_bytes_);
    if (!pending.empty() && input_.writer.is_open()) {
      received_bytes_ +=
          std::max<ssize_t>(0, write(input_.writer.get(), pending.data(), pending.size()));
    }
  }

  bool has_received_all(const Party& other) const { return received_bytes_ == other.said_.size(); }
  bool has_input() const { return input_.writer.is_open(); }
  void close_input() { input_.writer = Descriptor(); }

  // Its output is looked at last, since it may have spoken just before it began to wait.
  Activity activity() const {
    const Activity now = activity_of(process_.id(), input_.reader.get());
    const bool has_pending = now == Activity::reading && holds_bytes(input_);
    return has_pending || holds_bytes(output_) ? Activity::working : now;
  }

  bool has_slept_too_long(double quiet_seconds) const {
    return !has_ended() && quiet_seconds > 2 * limits_.seconds + 1 &&
           activity() == Activity::asleep;
  }

  void end(std::optional<Ending> broken) {
    if (!has_ended()) {
      result_ = process_.finish(broken);
      while (read_more(output_.reader.get(), said_)) {
      }
    }
  }

 private:
  static bool holds_bytes(const Pipe& pipe) {
    int bytes = 0;
    return ioctl(pipe.reader.get(), FIONREAD, &bytes) == 0 && bytes > 0;
  }

  std::optional<Ending> overrun() {
    if (said_.size() > static_cast<std::size_t>(limits_.output_mb) << 20) {
      return Ending::too_much_output;
    }
    // Waiting for the other side is no fault.
    const std::optional<Ending> broken = process_.overrun();
    return broken == Ending::stalled ? std::nullopt : broken;
  }

  Limits limits_;
  Pipe input_;
  Pipe output_ = polled_pipe();
  Process process_;
  std::string said_;
  std::size_t received_bytes_ = 0;
  std::optional<ProcessResult> result_;
};

class Relay {
 public:
  Relay(const Speaker& program, const Speaker& interactor)
      : interactor_(interactor), program_(program) {}

  Dialogue run(const std::function<bool(const ProcessResult&)>& accepts) {
    const auto is_settled = [&] {
      return interactor_.has_ended() && (program_.has_ended() || !accepts(*interactor_.result()));
    };
    while (!is_settled() && !dialogue_.is_deadlocked) {
      if (!relay()) {
        handle_silence();
      }
      if (interactor_.has_ended() && program_.has_received_all(interactor_)) {
        program_.close_input();
      }
    }
    dialogue_.program = program_.result();
    dialogue_.interactor = interactor_.result();
    if (dialogue_.is_deadlocked) {
      collect_held_output();
    }
    program_.end(std::nullopt);
    interactor_.end(std::nullopt);
    return std::move(dialogue_);
  }

 private:
  // False if nothing happened for a tick.
  bool relay() {
    throw_if_interrupted();
    std::array<pollfd, 2 * Party::event_count> events{};
    std::ranges::copy(interactor_.events(program_), events.begin());
    std::ranges::copy(program_.events(interactor_), events.begin() + Party::event_count);
    // Many interactors read to the end of their input, and should not wait a whole tick for that.
    const int wait_ms = program_.has_ended() ? 1 : UsageMeter::tick_ms;
    const bool has_events = poll(events.data(), events.size(), wait_ms) != 0;
    record(false, interactor_.handle(std::span(events).first(Party::event_count)));
    record(true, program_.handle(std::span(events).last(Party::event_count)));
    program_.receive_from(interactor_);
    interactor_.receive_from(program_);
    return has_events;
  }

  void record(bool is_by_program, std::string_view text) {
    if (text.empty()) {
      return;
    }
    quiet_ = Stopwatch();
    if (dialogue_.is_deadlocked) {
      (is_by_program ? dialogue_.held_by_program : dialogue_.held_by_interactor) += text;
      return;
    }
    if (dialogue_.turns.empty() || dialogue_.turns.back().is_by_program != is_by_program) {
      dialogue_.turns.push_back({is_by_program});
    }
    dialogue_.turns.back().text += text;
  }

  void handle_silence() {
    // A runtime that waits by other means than read() only shows as asleep.
    constexpr double max_quiet_seconds = 0.25;
    const Activity interactor = interactor_.has_ended() ? Activity::asleep : interactor_.activity();
    if (program_.has_ended() && interactor_.has_input()) {
      if (interactor == Activity::reading ||
          (interactor == Activity::asleep && quiet_.seconds() > max_quiet_seconds)) {
        dialogue_.is_cut_short = true;
        interactor_.close_input();
      }
    } else if (interactor_.has_slept_too_long(quiet_.seconds())) {
      interactor_.end(Ending::stalled);
    } else if (interactor != Activity::working && program_.has_slept_too_long(quiet_.seconds())) {
      program_.end(Ending::stalled);
    } else if (!program_.has_ended()) {
      dialogue_.is_deadlocked =
          interactor == Activity::reading && program_.activity() == Activity::reading;
    }
  }

  // A program that meets the end of its input mostly exits, and that empties its buffer.
  void collect_held_output() {
    constexpr double max_seconds = 0.1;
    program_.close_input();
    interactor_.close_input();
    const auto is_done = [](const Party& party, const std::string& held) {
      return party.has_ended() || !held.empty();
    };
    for (const Stopwatch clock;
         clock.seconds() < max_seconds && !(is_done(program_, dialogue_.held_by_program) &&
                                            is_done(interactor_, dialogue_.held_by_interactor));) {
      relay();
    }
  }

  Party interactor_;
  Party program_;
  Dialogue dialogue_;
  Stopwatch quiet_;
};

}  // namespace

Dialogue run_dialogue(const Speaker& program, const Speaker& interactor,
                      const std::function<bool(const ProcessResult&)>& accepts) {
  return Relay(program, interactor).run(accepts);
}

}  // namespace refute
