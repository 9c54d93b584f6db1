// Runs a command, once or on every save, and turns its errors into an exit code.

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>
#include <thread>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/syntax.h"
#include "format/draft/draft.h"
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

bool is_edited_by_hand(const fs::path& file) {
  const fs::path extension = file.extension();
  return language_of(file) != nullptr || extension == ".h" || extension == ".hpp" ||
         extension == ".format" || extension == ".yaml";
}

// It polls the files' stamps, since a drive that Windows shares sends no events, and many
// editors save by replacing the file.
class Watcher {
 public:
  explicit Watcher(const Arguments& arguments) {
    const ProblemSetup& problem = arguments.problem;
    for (const std::string& name :
         split_words(arguments.generator) +
             Words{arguments.target, arguments.program.path, arguments.format, arguments.generator,
                   problem.reference, problem.samples, problem.validator, problem.checker,
                   problem.interactor}) {
      std::error_code no_path;
      if (fs::is_directory(name, no_path)) {
        folders_.insert(clean_path(name));
      } else if (fs::exists(name, no_path)) {
        files_.insert(clean_path(name));
        folders_.insert(clean_path(name).parent_path());
      }
    }
    if (folders_.empty()) {
      throw UsageError("--watch needs a program's file to watch");
    }
    stamps_ = read_stamps();
  }

  // Nothing on Ctrl-C.
  std::optional<fs::path> await_change() {
    constexpr std::chrono::milliseconds interval(50);
    std::optional<fs::path> changed;
    while (!interrupted()) {
      std::this_thread::sleep_for(interval);
      const Stamps before = std::exchange(stamps_, read_stamps());
      // An editor may write a file in several steps.
      if (changed && before == stamps_) {
        return changed;
      }
      for (const auto& [file, stamp] : stamps_) {
        const auto known = before.find(file);
        if (known == before.end() ? !is_own_draft(file) : known->second != stamp) {
          changed = file;
        }
      }
    }
    return std::nullopt;
  }

 private:
  using Stamps = std::map<fs::path, std::string>;

  static bool is_own_draft(const fs::path& file) {
    try {
      return file.extension() == ".format" && contains(read_file(file), format::guess_mark);
    } catch (const UsageError&) {
      return false;
    }
  }

  Stamps read_stamps() const {
    Stamps stamps;
    for (const fs::path& folder : folders_) {
      for (const fs::path& file : list_folder(folder)) {
        if (files_.contains(file) || is_edited_by_hand(file)) {
          stamps[file] = file_stamp(file);
        }
      }
    }
    return stamps;
  }

  std::set<fs::path> folders_;
  std::set<fs::path> files_;
  Stamps stamps_;
};

// Runs the command, and again whenever a source or a format beside what it names is saved, until
// Ctrl-C. A run that is under way then is given up.
ExitCode watch(const Arguments& arguments, ExitCode (*command)(const Arguments&)) {
  Watcher watcher(arguments);
  catch_interrupts();
  while (!interrupted()) {
    std::optional<fs::path> changed;
    std::jthread waiter([&] {
      changed = watcher.await_change();
      abandon_run(changed.has_value());
    });
    with_errors_reported([&] { return command(arguments); });
    if (!interrupted()) {
      tell("watching for changes; Ctrl-C ends it");
    }
    waiter.join();
    abandon_run(false);
    if (changed) {
      tell(fmt::format("{} was saved", shown_path(*changed)));
    }
  }
  return exit_interrupted;
}

ExitCode run(const Words& words) {
  // Two commands for the installation's own use, which --help does not list.
  if (!words.empty() && (words[0] == "_manual" || words[0] == "_complete")) {
    print(words[0] == "_manual" ? manual_page() : completions({words.begin() + 1, words.end()}));
    return exit_ok;
  }
  const Invocation invocation = parse_command_line(words);
  if (invocation.command == nullptr) {
    return exit_ok;
  }
  return invocation.arguments.watch ? watch(invocation.arguments, invocation.command)
                                    : invocation.command(invocation.arguments);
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
