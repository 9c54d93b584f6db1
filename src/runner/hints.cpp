#include "runner/hints.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "runner/abnormal_end.h"

namespace refute {
namespace {

// Quoted strings on one line that end as the names of text files do.
std::vector<std::string> file_names_in(std::string_view source) {
  std::vector<std::string> names;
  for (const char quote : {'"', '\''}) {
    for (const std::string_view piece : split_at(source, quote)) {
      const bool is_name = piece.ends_with(".txt") || piece.ends_with(".in") ||
                           piece.ends_with(".inp") || piece == "input";
      if (is_name && piece.size() < 200 && piece.find('\n') == std::string_view::npos &&
          std::ranges::count(names, piece) == 0) {
        names.emplace_back(piece);
      }
    }
  }
  return names;
}

// All that a run leaves behind: its ending, its output, and the files that it wrote.
struct Effects {
  bool succeeded = false;
  std::string output;
  std::map<std::string, std::string> files;

  friend bool operator==(const Effects&, const Effects&) = default;
};

// With a copy of the input under the given name, unless that is empty.
Effects effects_of(const Executable& executable, const std::string& input, const fs::path& given) {
  Keeper keeper;
  if (!given.empty()) {
    fs::create_directories((keeper.folder() / given).parent_path());
    write_file(keeper.folder() / given, input);
  }
  ProcessLimits enforced = executable.enforced;
  enforced.limits.seconds = std::min(enforced.limits.seconds, 1.0);
  const ProcessResult result = run_process(keeper, executable.command, input, enforced);
  Effects effects{result.succeeded(), result.succeeded() ? result.output : ""};
  for (const fs::path& file : list_folder(keeper.folder())) {
    if (fs::is_regular_file(file) && file.filename() != given) {
      effects.files[file.filename()] = fingerprint(read_file(file));
    }
  }
  return effects;
}

// A name in the source proves nothing: it may be in a comment, or under #ifndef ONLINE_JUDGE. So
// the program is run with and without the file, to see whether that matters.
std::vector<std::string> file_hints(const Executable& executable, const Run& failure) {
  constexpr std::size_t max_names = 4;
  std::vector<std::string> names = file_names_in(executable.source.text);
  std::erase(names, executable.command.files.input);
  std::erase(names, executable.command.files.output);
  names.resize(std::min(names.size(), max_names));
  const Effects without = names.empty() ? Effects{} : effects_of(executable, failure.input, {});
  std::vector<std::string> hints;
  for (const std::string& name : names) {
    const fs::path path = fs::path(name).lexically_normal();
    const bool can_be_given = path.is_relative() && *path.begin() != "..";
    const bool is_in_crash =
        failure.verdict == Verdict::runtime_error && failure.errors.find(name) != std::string::npos;
    if (without.files.contains(path)) {
      hints.push_back(
          fmt::format("It writes to the file {0}. The judge reads standard output only, unless the "
                      "problem names that file: then give --output-file {0}.",
                      name));
    } else if (is_in_crash ||
               (can_be_given && effects_of(executable, failure.input, path) != without)) {
      hints.push_back(
          fmt::format("It reads the file {0}. The judge has no such file and would fail "
                      "it too: read standard input instead. If the problem names that file, give "
                      "--input-file {0}.",
                      name));
    }
  }
  return hints;
}

std::optional<std::string> debug_output_hint(const Run& failure) {
  constexpr std::size_t max_bytes = 1 << 20;  // A list of the lines takes many times their size.
  if (failure.actual.size() > max_bytes || failure.expected.size() > max_bytes) {
    return std::nullopt;
  }
  const std::vector<std::string_view> expected = split_lines(trim_end(failure.expected));
  std::vector<std::string_view> actual = split_lines(trim_end(failure.actual));
  std::vector<std::string_view> extra;
  // From the end, since debug lines mostly come before the answer.
  auto wanted = expected.rbegin();
  std::ranges::reverse(actual);
  for (const std::string_view line : actual) {
    if (wanted != expected.rend() && trim_end(line) == trim_end(*wanted)) {
      ++wanted;
    } else if (!trim_end(line).empty()) {
      extra.push_back(line);
    }
  }
  if (expected.empty() || wanted != expected.rend() || extra.empty()) {
    return std::nullopt;
  }
  return fmt::format(
      "The right answer is there, but with {} more, starting with \"{}\". If that is "
      "debug output, remove it: the judge would fail it too.",
      counted(extra.size(), "line"), excerpt(extra.back(), 40));
}

}  // namespace

std::vector<std::string> plain_hints(const Executable& executable, const Run& failure) {
  if (failure.verdict == Verdict::flaky) {
    return {
        "The same input gave different results. Look for uninitialised memory, an access out of "
        "bounds, or a dependence on the time or on random numbers."};
  }
  std::vector<std::string> hints = file_hints(executable, failure);
  if (failure.verdict != Verdict::wrong_answer) {
    return hints;
  }
  if (auto hint = debug_output_hint(failure)) {
    hints.push_back(std::move(*hint));
  }
  // A thread that dies leaves the exit code at 0.
  if (const auto exception = uncaught_exception(failure.errors)) {
    hints.push_back(fmt::format("Its standard error shows an exception: {}{}",
                                excerpt(*exception, 160),
                                at_line(faulty_line(executable, executable.name, failure.errors))));
  }
  return hints;
}

}  // namespace refute
