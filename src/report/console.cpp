#include "report/console.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <re2/re2.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "base/descriptor.h"
#include "base/text.h"
#include "base/words.h"

namespace refute {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

std::mutex console_mutex;
bool status_shown = false;

const Style& error_style() {
  static const Style style = style_for(STDERR_FILENO);
  return style;
}

bool write_over_status(int descriptor, std::string_view text, bool is_status = false) {
  const std::scoped_lock lock(console_mutex);
  if (std::exchange(status_shown, is_status)) {
    write_all(STDERR_FILENO, "\r\x1b[K");
  }
  return write_all(descriptor, text);
}

// An editor looks for "file:line:" at the start of a line.
bool starts_with_place(const std::string& message) {
  return !message.starts_with("--") && RE2::PartialMatch(message, R"(^[^:\n]*:\d+:)");
}

// False if there is no pager to start.
bool run_pager(std::string_view text) {
  const char* const chosen = std::getenv("PAGER");
  const std::vector<std::string_view> tokens = split_tokens(chosen != nullptr ? chosen : "less");
  Words words(tokens.begin(), tokens.end());
  std::vector<char*> arguments;
  std::ranges::transform(words, std::back_inserter(arguments),
                         [](std::string& word) { return word.data(); });
  arguments.push_back(nullptr);
  setenv("LESS", "FRSX", 0);

  MemoryFile file;
  file.replace(text);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, file.get(), STDIN_FILENO);
  pid_t pager = 0;
  const bool started = !words.empty() && posix_spawnp(&pager, arguments[0], &actions, nullptr,
                                                      arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  if (started) {
    std::signal(SIGINT, SIG_IGN);  // Ctrl-C is for the pager now.
    waitpid(pager, nullptr, 0);
  }
  return started;
}

}  // namespace

Style style_for(int descriptor) {
  if (isatty(descriptor) == 0) {
    return {};
  }
  // For terminals that do not tell their size, such as serial lines.
  constexpr int customary_width = 80;
  winsize size{};
  const bool sized = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return {.colour = environment("NO_COLOR").empty() && environment("TERM") != "dumb",
          .width = sized ? size.ws_col : customary_width};
}

const Style& output_style() {
  static const Style style = style_for(STDOUT_FILENO);
  return style;
}

void print(std::string_view text) {
  if (!write_over_status(STDOUT_FILENO, text)) {
    throw std::system_error(errno, std::generic_category(), "cannot write standard output");
  }
}

void print_program_text(std::string_view text) {
  print(isatty(STDOUT_FILENO) != 0 ? printable_lines(text) : std::string(text));
}

void print_paged(std::string_view text) {
  winsize terminal{};
  const bool is_long = ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_row > 0 &&
                       std::ranges::count(text, '\n') >= terminal.ws_row;
  if (!is_long || !run_pager(text)) {
    print(text);
  }
}

void tell(std::string_view line) {
  write_over_status(STDERR_FILENO,
                    paint(error_style(), Ink::faint, "refute: " + printable_lines(line)) + "\n");
}

void complain(const std::string& message) {
  const std::string lead =
      starts_with_place(message) ? "" : paint(error_style(), Ink::bad, "refute:") + " ";
  write_over_status(STDERR_FILENO, lead + printable_lines(trim_end(message)) + "\n");
}

// "a.txt: line 2, column 5: ..." becomes "a.txt:2:5: ...", as a compiler writes it.
void complain_of_input(const InputError& error) {
  std::string message = error.what();
  if (!message.starts_with("standard input") &&
      !RE2::Replace(&message, R"(: line (\d+), column (\d+): )", R"(:\1:\2: )")) {
    RE2::Replace(&message, R"(: line (\d+): )", R"(:\1: )");
  }
  complain(message);
}

void complain_of_jury(const JuryError& failure) {
  constexpr std::size_t shown_bytes = 2000;
  const std::string& input = failure.input();
  std::string message = failure.what();
  if (!input.empty()) {
    message += fmt::format("\nThe input{}:\n{}",
                           input.size() > shown_bytes
                               ? fmt::format("'s start ({} in all)", counted(input.size(), "byte"))
                               : "",
                           trim_end(std::string_view(input).substr(0, shown_bytes)));
  }
  complain(message);
}

void show_status(std::string_view line) {
  if (error_style().width > 1 && environment("TERM") != "dumb") {
    // A line that wraps could not be replaced.
    const std::string shown = printable(line.substr(0, error_style().width - 1));
    write_over_status(STDERR_FILENO, paint(error_style(), Ink::faint, shown), true);
  }
}

}  // namespace refute
