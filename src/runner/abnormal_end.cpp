#include "runner/abnormal_end.h"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

#include "base/text.h"
#include "runner/sanitizer_reports.h"

namespace refute {
namespace {

constexpr std::size_t max_quote_bytes = 160;

std::string signal_words(int signal) {
  const char* const name = sigabbrev_np(signal);
  return name == nullptr ? fmt::format("signal {}", signal)
                         : fmt::format("SIG{} ({})", name, sigdescr_np(signal));
}

AbnormalEnd crash_of(const Executable& executable, const ProcessResult& result) {
  if (const std::vector<Fault> faults = sanitizer_faults(executable, result.errors);
      !faults.empty()) {
    return {.detail = faults.front().words(), .line = faults.front().line};
  }
  std::string words = result.ending == Ending::signalled ? signal_words(result.code) : "";
  if (const auto exception = uncaught_exception(result.errors)) {
    words += (words.empty() ? "" : ", ") + exception->substr(0, max_quote_bytes);
  }
  const auto line = faulty_line(executable, executable.source.file_name, result.errors);
  return {
      .detail = (words.empty() ? fmt::format("exit code {}", result.code) : words) + at_line(line),
      .line = line};
}

bool ran_out_of_heap(const Executable& executable, std::string_view errors) {
  return executable.language != nullptr && executable.language->limits_own_heap &&
         (errors.find("java.lang.OutOfMemoryError") != std::string_view::npos ||
          errors.find("heap out of memory") != std::string_view::npos);
}

}  // namespace

std::optional<AbnormalEnd> abnormal_end(const Executable& executable, const ProcessResult& result) {
  // A Java thread that dies of a full heap leaves the exit code at 0.
  const bool thread_ran_out =
      !result.errors.empty() &&
      ran_out_of_heap(executable, uncaught_exception(result.errors).value_or(""));
  if (result.succeeded() && !thread_ran_out) {
    return std::nullopt;
  }
  const Limits& limits = executable.limits;
  if (result.ending == Ending::too_much_output) {
    return AbnormalEnd{Verdict::output_limit,
                       fmt::format("more than {} MB of output", limits.output_mb)};
  }
  if (result.ending == Ending::out_of_memory || ran_out_of_heap(executable, result.errors)) {
    return AbnormalEnd{Verdict::memory_limit,
                       fmt::format("more than {} MB of memory", limits.memory_mb)};
  }
  if (result.ending == Ending::out_of_time) {
    return AbnormalEnd{Verdict::time_limit,
                       fmt::format("more than {:g} s of CPU time", limits.seconds)};
  }
  if (result.ending == Ending::stalled) {
    return AbnormalEnd{Verdict::time_limit, "it waits or sleeps instead of ending"};
  }
  return crash_of(executable, result);
}

std::optional<std::string_view> rest_of_line(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  text.remove_prefix(at + marker.size());
  return text.substr(0, text.find('\n'));
}

std::optional<SourceLine> source_line(const Executable& executable, int number) {
  const std::vector<std::string_view> lines = split_lines(executable.source.text);
  if (number < 1 || number > std::ssize(lines)) {
    return std::nullopt;
  }
  std::string_view line = trim_end(lines[number - 1]);
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return SourceLine{number, std::string(line.substr(0, max_quote_bytes))};
}

std::optional<SourceLine> faulty_line(const Executable& executable, const std::string& file_name,
                                      std::string_view errors) {
  if (executable.language == nullptr) {
    return std::nullopt;
  }
  const bool is_python = executable.language->hosting == Hosting::python;
  const std::string marker = file_name + (is_python ? "\", line " : ":");
  // Python prints the innermost frame last.
  const std::size_t at = is_python ? errors.rfind(marker) : errors.find(marker);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view rest = errors.substr(at + marker.size());
  const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
  return source_line(executable, parse_number<int>(digits).value_or(0));
}

std::optional<std::string> uncaught_exception(std::string_view errors) {
  if (const auto java = rest_of_line(errors, "Exception in thread \"")) {
    return std::string(rest_of_line(*java, "\" ").value_or(*java));
  }
  // The message is the first line after the last traceback's indented frames.
  if (const std::size_t at = errors.rfind("Traceback (most recent call last)");
      at != std::string_view::npos) {
    const std::vector<std::string_view> lines = split_lines(errors.substr(at));
    const auto message = std::find_if(lines.begin() + 1, lines.end(), [](std::string_view line) {
      return !line.empty() && !line.starts_with(' ');
    });
    // Where the middle of a long one is cut out, a frame's line may have lost its start.
    const bool is_cut = contains(errors.substr(at), "\n[...]\n");
    return std::string(is_cut || message == lines.end() ? lines.back() : *message);
  }
  if (const auto type = rest_of_line(errors, "after throwing an instance of ")) {
    const auto what = rest_of_line(errors, "what():  ");
    return fmt::format("uncaught {}{}{}", *type, what ? ", " : "", what.value_or(""));
  }
  if (errors.find("panicked at") != std::string_view::npos) {
    return "panic";
  }
  for (const std::string_view line : split_lines(errors)) {
    const std::string_view name = line.substr(0, line.find(": "));
    if (name.ends_with("Error") && name.find(' ') == std::string_view::npos) {
      return std::string(line);  // As Node.js prints it.
    }
  }
  return std::nullopt;
}

std::string crash_site(std::string_view detail) {
  const std::size_t line = std::min(detail.find(" at line "), detail.size());
  std::string site;
  for (const std::string_view word : split_tokens(detail.substr(0, line))) {
    if (word.find_first_of("0123456789") == std::string_view::npos) {
      site.append(word).append(" ");
    }
  }
  return site.append(detail.substr(line));
}

std::string in_users_terms(const Executable& executable, std::string_view message) {
  if (executable.language == nullptr || message.empty()) {
    return std::string(message);
  }
  const std::string& file_name = executable.source.file_name;
  std::string text = replaced(message, executable.entries.front().folder.string() + "/", "");
  // A compiler's messages in the program name the scratch folder in which it was built.
  for (std::size_t end = 0; (end = text.find("/" + file_name, end)) != std::string::npos;) {
    const std::size_t start = text.find_last_of(" \t\n\"'(", end) + 1;  // npos + 1 is 0.
    text.erase(start, end + 1 - start);
    end = start;
  }
  return replaced(text, file_name, executable.name);
}

}  // namespace refute
