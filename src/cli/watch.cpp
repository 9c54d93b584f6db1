#include <fmt/format.h>

#include <chrono>
#include <map>
#include <set>
#include <thread>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/commands.h"
#include "problems/statements.h"
#include "report/console.h"
#include "toolchain/cache.h"

namespace refute::cli {
namespace {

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
         split_words(arguments.generator) + problem.more_references +
             Words{arguments.first_word, arguments.program.path, arguments.format,
                   arguments.generator, problem.reference, problem.samples, problem.validator,
                   problem.checker, problem.interactor}) {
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
      return file.extension() == ".format" && !is_written_by_user(file);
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

}  // namespace

ExitCode watch(const Arguments& arguments, const std::function<ExitCode()>& command) {
  Watcher watcher(arguments);
  catch_interrupts();
  while (!interrupted()) {
    std::optional<fs::path> changed;
    std::jthread waiter([&] {
      changed = watcher.await_change();
      abandon_run(changed.has_value());
    });
    command();
    if (!interrupted()) {
      tell("watching for changes; Ctrl-C ends it");
      run_postponed_builds();
    }
    waiter.join();
    abandon_run(false);
    if (changed) {
      tell(fmt::format("{} was saved", shown_path(*changed)));
    }
  }
  return exit_interrupted;
}

}  // namespace refute::cli
