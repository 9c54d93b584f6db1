#pragma once

#include <poll.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "tests/cli/command.h"

namespace refute {

// A refute that runs beside the test, and is killed with this object.
class Background {
 public:
  Background(const fs::path& folder, const Words& arguments)
      : process_(keeper_.start({Words{REFUTE_PROGRAM} + arguments, {}, folder},
                               {open_null_device().get(), said_.get(), said_.get()})) {}

  // What it has said on both streams since the last call, up to the end of that line. It fails the
  // test if that does not come.
  std::string await(std::string_view words) {
    for (const Stopwatch clock; clock.seconds() < 120;) {
      const std::string news = said_.read(said_.size()).substr(seen_bytes_);
      if (const std::size_t end = news.find('\n', news.find(words)); end != std::string::npos) {
        seen_bytes_ += end + 1;
        return news.substr(0, end + 1);
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    ADD_FAILURE() << "it never said: " << words << '\n' << said_.read(said_.size());
    return "";
  }

  void interrupt() const { kill(process_, SIGINT); }

  int await_exit_code() {
    pollfd ended{keeper_.ended_event(), POLLIN};
    poll(&ended, 1, 120'000);
    const int status = keeper_.finish().wait_status;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

 private:
  Keeper keeper_;
  MemoryFile said_;
  int process_;
  std::size_t seen_bytes_ = 0;
};

}  // namespace refute
