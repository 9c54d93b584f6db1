#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/notice.h"
#include "cli/reporting.h"
#include "cli/self_description.h"
#include "cli/syntax.h"
#include "report/console.h"

namespace refute::cli {
namespace {

// Resets inherited state: closed standard streams, an ignored SIGCHLD, a low descriptor limit.
void prepare_process() {
  // A closed standard stream would give its number to the next file that is opened.
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", O_RDWR);
    }
  }
  std::signal(SIGCHLD, SIG_DFL);
  // Each job holds about ten descriptors for each program.
  rlimit descriptors{};
  if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
    descriptors.rlim_cur =
        std::max(descriptors.rlim_cur, std::min<rlim_t>(descriptors.rlim_max, 1 << 16));
    setrlimit(RLIMIT_NOFILE, &descriptors);
  }
}

ExitCode run(const std::vector<std::string>& words) {
  // Two commands for the installation's own use, which --help does not list.
  if (!words.empty() && (words[0] == "_manual" || words[0] == "_complete")) {
    print(words[0] == "_manual" ? manual_page() : completions({words.begin() + 1, words.end()}));
    return exit_ok;
  }
  return run_command_line(words);
}

}  // namespace
}  // namespace refute::cli

int main(int argc, char** argv) {
  using namespace refute;
  const Words words(argv + 1, argv + argc);
  cli::prepare_process();
  // The name for commands that refute prints. scripts/run sets it, as refute may not be on PATH.
  const char* const typed_as = std::getenv("REFUTE_COMMAND");
  set_command_name(typed_as != nullptr ? typed_as : argv[0]);
  listen_to_notices([](std::string_view line) { tell(line); });
  return cli::with_errors_reported([&] { return cli::run(words); });
}
