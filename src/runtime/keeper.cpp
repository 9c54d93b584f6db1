// A keeper starts programs for refute, one at a time, and cleans up after them.
//
// It is a process of its own for two reasons. It survives refute being killed, sees the socket
// close, and removes what is left. And it is small: Linux counts the memory of the process that
// starts a program into that program's peak.

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runtime/keeper_protocol.h"
#include "runtime/process_table.h"

namespace refute::keeper {
namespace {

struct Order {
  StartMessage limits;
  const char* directory = nullptr;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  std::vector<int> descriptors;
};

template <class Message>
void tell(const Message& message) {
  // If refute is gone, the next read says so.
  send(socket_descriptor, &message, sizeof message, MSG_NOSIGNAL);
}

// Nothing once refute has closed the socket.
std::optional<Order> receive_order() {
  static std::array<char, max_message_bytes> bytes;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(max_descriptors * sizeof(int))> control{};
  iovec content{bytes.data(), bytes.size()};
  msghdr message{.msg_iov = &content, .msg_iovlen = 1, .msg_control = control.data()};
  ssize_t size = 1;
  while (size == 1) {  // A request to end a program that has already ended.
    message.msg_controllen = control.size();
    size = recvmsg(socket_descriptor, &message, MSG_CMSG_CLOEXEC);
  }
  const cmsghdr* attached = CMSG_FIRSTHDR(&message);
  if (size <= 0 || attached == nullptr) {
    return std::nullopt;
  }

  Order order;
  std::memcpy(&order.limits, bytes.data(), sizeof order.limits);
  char* word = &bytes[sizeof order.limits];
  order.directory = word;
  while ((word += std::strlen(word) + 1) < bytes.data() + size) {
    const bool is_argument = order.arguments.size() < order.limits.argument_count;
    (is_argument ? order.arguments : order.environment).push_back(word);
  }
  order.arguments.push_back(nullptr);
  order.environment.push_back(nullptr);
  order.descriptors.resize((attached->cmsg_len - CMSG_LEN(0)) / sizeof(int));
  std::memcpy(order.descriptors.data(), CMSG_DATA(attached), attached->cmsg_len - CMSG_LEN(0));
  return order;
}

bool set_limit(int resource, rlim_t value) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) {
    return false;
  }
  limit.rlim_cur = std::min(value, limit.rlim_max);
  return setrlimit(resource, &limit) == 0;
}

// In the child. Returns only on failure, with errno set.
void become_program(Order& order) {
  // Out of the way first, so that placing one descriptor cannot close another.
  for (int& descriptor : order.descriptors) {
    descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, max_descriptors);
  }
  for (int place = 0; place < std::ssize(order.descriptors); ++place) {
    if (dup2(order.descriptors[place], place) < 0) {
      return;
    }
  }
  sigset_t none;
  sigemptyset(&none);
  const StartMessage& limits = order.limits;
  if (sigprocmask(SIG_SETMASK, &none, nullptr) == 0 && setpgid(0, 0) == 0 &&
      prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && chdir(order.directory) == 0 &&
      set_limit(RLIMIT_CORE, 0) &&
      (limits.stack_bytes == 0 || set_limit(RLIMIT_STACK, limits.stack_bytes)) &&
      (limits.file_bytes == 0 || set_limit(RLIMIT_FSIZE, limits.file_bytes))) {
    execve(order.arguments[0], order.arguments.data(), order.environment.data());
  }
}

StartedMessage start(Order& order) {
  // The pipe closes on a successful exec, and carries the error otherwise.
  std::array<int, 2> errors{};
  if (pipe2(errors.data(), O_CLOEXEC) != 0) {
    return {.error = errno};
  }
  StartedMessage started{.process = fork()};
  if (started.process == 0) {
    const int report = fcntl(errors[1], F_DUPFD_CLOEXEC, max_descriptors);
    become_program(order);
    const int error = errno;
    _exit(write(report, &error, sizeof error) > 0 ? 126 : 127);
  }
  started.error = started.process < 0 ? errno : 0;
  close(errors[1]);
  if (read(errors[0], &started.error, sizeof started.error) > 0) {
    waitpid(started.process, nullptr, 0);
  }
  close(errors[0]);
  return started;
}

// Reaps adopted orphans. The program itself stays a zombie, so that its number, which is also its
// group's, cannot be given to another process before the group is killed.
bool has_ended(pid_t program) {
  while (true) {
    siginfo_t info{};
    if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == program) {
      return true;
    }
    if (info.si_pid == 0) {
      return false;
    }
    waitpid(info.si_pid, nullptr, 0);
  }
}

// Until the program ends, refute speaks or leaves, or a signal asks the keeper to go. True for that
// last reason.
bool await_end(pid_t program, int signals) {
  std::array<pollfd, 2> events{{{socket_descriptor, POLLIN}, {signals, POLLIN}}};
  while (!has_ended(program) && events[0].revents == 0) {
    poll(events.data(), events.size(), -1);
    signalfd_siginfo signal{};
    if (read(signals, &signal, sizeof signal) > 0 && signal.ssi_signo != SIGCHLD) {
      return true;
    }
  }
  return false;
}

// Descendants that left the group were handed to the keeper, as their subreaper, when their parents
// died. Killing those hands over the next generation.
void end_orphans() {
  while (true) {
    const pid_t reaped = waitpid(-1, nullptr, WNOHANG);
    if (reaped < 0) {
      return;
    }
    if (reaped == 0) {
      for (const ProcessFacts& process : process_table()) {
        if (process.parent == getpid()) {
          kill(process.id, SIGKILL);
          waitpid(process.id, nullptr, 0);
        }
      }
    }
  }
}

EndedMessage finish(pid_t program) {
  kill(-program, SIGKILL);
  kill(program, SIGKILL);
  EndedMessage ended;
  rusage usage{};
  wait4(program, &ended.wait_status, 0, &usage);
  ended.cpu_microseconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 +
                           usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
  ended.memory_kb = usage.ru_maxrss;
  end_orphans();
  return ended;
}

void serve(int signals) {
  while (std::optional<Order> order = receive_order()) {
    const StartedMessage started = start(*order);
    std::ranges::for_each(order->descriptors, close);
    tell(started);
    if (started.error == 0) {
      const bool leaving = await_end(started.process, signals);
      const EndedMessage ended = finish(started.process);
      if (leaving) {
        return;
      }
      tell(ended);
    }
  }
}

int keep(std::string folder_pattern) {
  sigset_t watched;
  sigemptyset(&watched);
  for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) {
    sigaddset(&watched, signal);
  }
  if (sigprocmask(SIG_BLOCK, &watched, nullptr) != 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) {
    return 1;
  }
  // refute measures time and memory itself, and the user's shell must not cut a program off sooner.
  for (const int resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU}) {
    set_limit(resource, RLIM_INFINITY);
  }
  const int signals = signalfd(-1, &watched, SFD_NONBLOCK | SFD_CLOEXEC);
  if (signals < 0 || mkdtemp(folder_pattern.data()) == nullptr) {
    return 1;
  }
  if (chdir(folder_pattern.c_str()) == 0) {
    send(socket_descriptor, folder_pattern.data(), folder_pattern.size(), MSG_NOSIGNAL);
    serve(signals);
  }
  std::error_code error;
  std::filesystem::remove_all(folder_pattern, error);
  return error ? 1 : 0;
}

// Linux may share the processor equally among sessions, whatever their processes' priorities.
void pass_on_low_priority() {
  if (const int niceness = getpriority(PRIO_PROCESS, 0); niceness > 0) {
    const int group = open("/proc/self/autogroup", O_WRONLY | O_CLOEXEC);
    dprintf(group, "%d", niceness);
    close(group);
  }
}

}  // namespace
}  // namespace refute::keeper

int main(int argc, char** argv) {
  refute::keeper::pass_on_low_priority();
  return argc == 2 ? refute::keeper::keep(argv[1]) : 2;
}
