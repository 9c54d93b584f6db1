// Runs a command, once or on every save, and turns its errors into an exit code.

#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <functional>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "cli/commands.h"
#include "cli/syntax.h"
#include "report/console.h"
#include "toolchain/cache.h"

namespace refute::cli {
namespace {

// Resets inherited state: closed standard streams, an ignored SIGCHLD, a low descriptor limit. It
// also tunes the allocator.
void prepare_process() {
  // A closed standard stream would give its number to the next file that is opened.
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", O_RDWR);
    }
  }
  std::signal(SIGCHLD, SIG_DFL);
  // Else the memory of every large input goes back to the system, and is faulted in again.
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  // Each job holds about ten descriptors for each program.
  rlimit descriptors{};
  if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
    descriptors.rlim_cur =
        std::max(descriptors.rlim_cur, std::min<rlim_t>(descriptors.rlim_max, 1 << 16));
    setrlimit(RLIMIT_NOFILE, &descriptors);
  }
}

// Turns whatever the command throws into a message and an exit code.
ExitCode with_errors_reported(const std::function<ExitCode()>& command) {
  try {
    return command();
  } catch (const Interrupted&) {
    if (!is_run_abandoned()) {
      tell("interrupted");
    }
    return exit_interrupted;
  } catch (const InputError& error) {
    complain_of_input(error);
    return exit_usage;
  } catch (const UsageError& error) {
    complain(error.what());
    return exit_usage;
  } catch (const JuryError& error) {
    complain_of_jury(error);
    return exit_broken;
  } catch (const std::exception& error) {
    complain(error.what());
    return exit_broken;
  }
}

ExitCode run_command_line(const Words& words) {
  // Two commands for the installation's own use, which --help does not list.
  if (!words.empty() && (words[0] == "_manual" || words[0] == "_complete")) {
    print(words[0] == "_manual" ? manual_page() : completions({words.begin() + 1, words.end()}));
    return exit_ok;
  }
  const Arguments arguments = parse_command_line(words);
  if (arguments.command == nullptr) {
    return exit_ok;
  }
  const auto command = [&] { return arguments.command(arguments); };
  return arguments.watch ? watch(arguments, [&] { return with_errors_reported(command); })
                         : command();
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
  const cli::ExitCode code =
      cli::with_errors_reported([&] { return cli::run_command_line(words); });
  detach_postponed_builds();
  return code;
}
