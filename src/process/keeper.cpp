#include "process/keeper.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstring>

#include "base/errors.h"

namespace refute {
namespace {

fs::path scratch_parent() {
  const char* const chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? fs::absolute(chosen) : "/tmp";
}

// In a session of its own, so that a signal to refute's group leaves it alive to clean up.
int spawn_keeper(int socket) {
  std::string path = helper_path("keeper");
  std::string pattern = scratch_parent() / "refute-XXXXXX";
  const std::array<char*, 3> arguments{path.data(), pattern.data(), nullptr};

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, keeper::socket_descriptor);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  pid_t process = 0;
  const int error =
      posix_spawn(&process, path.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + path);
  }
  return process;
}

void send_with_descriptors(int socket, std::string& bytes, const std::vector<int>& descriptors) {
  const std::size_t attached_bytes = descriptors.size() * sizeof(int);
  alignas(cmsghdr) std::array<char, CMSG_SPACE(keeper::max_descriptors * sizeof(int))> control{};
  iovec content{bytes.data(), bytes.size()};
  const msghdr message{.msg_iov = &content,
                       .msg_iovlen = 1,
                       .msg_control = control.data(),
                       .msg_controllen = CMSG_SPACE(attached_bytes)};
  cmsghdr* const attached = CMSG_FIRSTHDR(&message);
  attached->cmsg_len = CMSG_LEN(attached_bytes);
  attached->cmsg_level = SOL_SOCKET;
  attached->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(attached), descriptors.data(), attached_bytes);
  checked(sendmsg(socket, &message, MSG_NOSIGNAL), "cannot reach the process keeper");
}

template <class Message>
Message receive(int socket) {
  Message message;
  if (recv(socket, &message, sizeof message, 0) != sizeof message) {
    throw std::runtime_error("the process keeper ended unexpectedly");
  }
  return message;
}

}  // namespace

Keeper::Keeper() {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()),
          "cannot make a socket");
  socket_ = Descriptor(ends[0]);
  process_ = spawn_keeper(Descriptor(ends[1]).get());
  std::array<char, PATH_MAX> path{};
  if (recv(socket_.get(), path.data(), path.size() - 1, 0) <= 0) {
    waitpid(process_, nullptr, 0);
    throw std::runtime_error(fmt::format(
        "cannot make a scratch folder in {}; set TMPDIR to another", scratch_parent().string()));
  }
  folder_ = path.data();
}

Keeper::~Keeper() {
  socket_ = Descriptor();
  waitpid(process_, nullptr, 0);
}

void Keeper::reset_folder(const std::vector<NamedText>& files) const {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    fs::remove_all(entry.path());
  }
  for (const NamedText& file : files) {
    write_file(folder_ / file.name, file.text);
  }
}

int Keeper::start(const Command& command, const std::vector<int>& descriptors,
                  keeper::StartMessage limits) {
  limits.argument_count = command.words.size();
  std::string bytes(reinterpret_cast<const char*>(&limits), sizeof limits);
  // A judge's locale is not the user's, and Java needs UTF-8 to load a class with a Korean name.
  const std::string directory = command.directory.empty() ? folder_ : command.directory;
  const Words fixed{"TMPDIR=" + folder_.string(), "PWD=" + directory, "LC_ALL=C.UTF-8"};
  for (const std::string& word :
       Words{directory} + command.words + full_environment(command.environment + fixed)) {
    bytes.append(word.c_str(), word.size() + 1);
  }
  if (bytes.size() > keeper::max_message_bytes) {
    throw UsageError(fmt::format("the environment and the flags are over the limit of {} KB",
                                 keeper::max_message_bytes >> 10));
  }
  send_with_descriptors(socket_.get(), bytes, descriptors);
  const auto started = receive<keeper::StartedMessage>(socket_.get());
  if (started.error != 0) {
    const std::string what = "cannot run " + command.words.front();
    if (started.error == ENOEXEC || started.error == ENOENT || started.error == EACCES) {
      throw UsageError(fmt::format("{}: {}", what, std::strerror(started.error)));
    }
    throw std::system_error(started.error, std::generic_category(), what);
  }
  return started.process;
}

keeper::EndedMessage Keeper::finish() {
  send(socket_.get(), "", 1, MSG_NOSIGNAL);
  return receive<keeper::EndedMessage>(socket_.get());
}

}  // namespace refute
