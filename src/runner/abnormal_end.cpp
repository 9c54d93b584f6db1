#include "runner/abnormal_end.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "base/text.h"

namespace refute {
namespace {

constexpr std::size_t max_quote_bytes = 160;

// From the first marker to the end of its line, without the marker.
std::optional<std::string_view> rest_of_line(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  text.remove_prefix(at + marker.size());
  return text.substr(0, text.find('\n'));
}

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
  return executable.language->limits_own_heap &&
         (contains(errors, "java.lang.OutOfMemoryError") || contains(errors, "heap out of memory"));
}

constexpr std::string_view undefined_mark = ": runtime error: ";
constexpr std::string_view address_mark = "ERROR: AddressSanitizer: ";

std::size_t next_report(std::string_view errors, std::size_t from) {
  const std::size_t mark =
      std::min(errors.find(undefined_mark, from), errors.find(address_mark, from));
  return mark == std::string_view::npos ? errors.size() : errors.rfind('\n', mark) + 1;
}

// Empty if the first marker is missing.
std::string_view text_between(std::string_view text, std::string_view before,
                              std::string_view after) {
  const std::string_view rest = rest_of_line(text, before).value_or("");
  return rest.substr(0, rest.find(after));
}

// "implicit conversion from type 'long' of value 4294967296 (64-bit, signed) to type 'int' changed
// the value to 0 (32-bit, signed)". Unsigned values and characters are truncated on purpose.
Fault narrowing_fault(std::string_view message) {
  const bool counts = !contains(message, "unsigned)") && !contains(message, "(8-bit");
  return {
      counts ? Fault::Kind::narrowing : Fault::Kind::other,
      fmt::format("{} does not fit in type '{}', and becomes {}",
                  text_between(message, "of value ", " "), text_between(message, "to type '", "'"),
                  text_between(message, "the value to ", " "))};
}

Fault undefined_fault(std::string_view message) {
  constexpr std::size_t max_bytes = 200;
  if (message.starts_with("implicit conversion")) {
    return narrowing_fault(message);
  }
  Fault fault{.what = std::string(message.substr(0, std::min(message.find("; cast"), max_bytes)))};
  if (message.starts_with("signed integer overflow") || message.starts_with("negation of") ||
      message.starts_with("shift exponent")) {
    fault.kind = Fault::Kind::overflow;
  } else if (contains(message, "out of bounds")) {
    // Only a container's report has a size. There, only an index equal to it may be harmless.
    const std::optional<std::string_view> size = rest_of_line(message, "for a size of ");
    const bool is_outside = size && size != text_between(message, "index ", " ");
    fault.kind = is_outside ? Fault::Kind::overrun : Fault::Kind::stray_index;
  } else if (contains(message, "insufficient space") &&
             (message.starts_with("load of") || message.starts_with("store to"))) {
    fault.kind = Fault::Kind::overrun;
  }
  return fault;
}

// GCC 13 changed the words.
bool is_past_end(std::string_view place) {
  return contains(place, "to the right of") || contains(place, "bytes after");
}

// "a 4-byte write, 0 bytes past the end of a block of 400 bytes: ", or nothing.
std::string access_words(std::string_view report) {
  const bool writes = contains(report, "WRITE of size ");
  const std::string_view size =
      text_between(report, writes ? "WRITE of size " : "READ of size ", " ");
  // An address between two variables is listed for both. It is mostly the earlier that overflows.
  std::string_view place;
  for (const std::string_view line : split_lines(report)) {
    if (place.empty() || is_past_end(line)) {
      place = rest_of_line(line, " is located ").value_or(place);
    }
  }
  if (size.empty() || place.empty()) {
    return "";
  }
  const std::string access = fmt::format("a {}-byte {}", size, writes ? "write" : "read");
  const bool is_past = is_past_end(place);
  if (!is_past && !contains(place, "to the left of") && !contains(place, "bytes before")) {
    return access + ": ";
  }
  const std::string_view before_bytes = place.substr(0, place.find("-byte region"));
  const std::string block =
      contains(place, "global variable")
          ? fmt::format("'{}', which has {}", text_between(place, "variable '", "'"),
                        text_between(place, "of size ", " "))
          : fmt::format("a block of {}", before_bytes.substr(before_bytes.rfind(' ') + 1));
  return fmt::format("{}, {} bytes {} {} bytes: ", access, place.substr(0, place.find(' ')),
                     is_past ? "past the end of" : "before", block);
}

// An assertion or an exception aborts the program, and ASan then prints where that was.
Fault address_fault(std::string_view report, std::string_view errors) {
  const std::string_view name = text_between(report, address_mark, " on ");
  if (name != "ABRT") {
    const bool is_overrun =
        contains(name, "-buffer-") || name == "container-overflow" || name == "heap-use-after-free";
    return {is_overrun ? Fault::Kind::overrun : Fault::Kind::other,
            access_words(report) + std::string(name)};
  }
  if (const auto assertion = rest_of_line(errors, "Assertion ")) {
    // The program's own assertions are quoted otherwise, and fail in the judge's build too.
    const bool is_overrun = assertion->starts_with('\'') &&
                            (contains(*assertion, "empty()") || contains(*assertion, "size()"));
    return {is_overrun ? Fault::Kind::overrun : Fault::Kind::other,
            fmt::format("assertion {}", assertion->substr(0, assertion->rfind('.')))};
  }
  return {Fault::Kind::other, uncaught_exception(errors).value_or(std::string(name))};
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
  const bool is_python = executable.language->is_python();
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
  if (contains(errors, "panicked at")) {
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
  if (executable.language->is_prebuilt() || message.empty()) {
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

std::vector<Fault> sanitizer_faults(const Executable& executable, std::string_view errors) {
  std::vector<Fault> faults;
  for (std::size_t start = next_report(errors, 0);
       executable.is_native() && start < errors.size();) {
    const std::size_t end = next_report(errors, errors.find('\n', start));
    const std::string_view report = errors.substr(start, end - start);
    const auto message = rest_of_line(report, undefined_mark);
    Fault fault = message ? undefined_fault(*message) : address_fault(report, errors);
    fault.line = faulty_line(executable, executable.source.file_name, report);
    // The report of the index says more than that of the access which follows it.
    if (fault.kind == Fault::Kind::overrun && !faults.empty() && faults.back().line == fault.line &&
        faults.back().kind <= Fault::Kind::stray_index) {
      faults.back().kind = Fault::Kind::overrun;
    } else {
      faults.push_back(std::move(fault));
    }
    start = end;
  }
  return faults;
}

std::string_view before_sanitizer_reports(std::string_view errors) {
  constexpr std::array openings{"AddressSanitizer:DEADLYSIGNAL", "================="};
  const std::size_t report = next_report(errors, 0);
  std::size_t end = report;
  for (const char* const opening : openings) {
    end = report < errors.size() ? std::min(end, errors.substr(0, report).rfind(opening)) : end;
  }
  return errors.substr(0, end);
}

}  // namespace refute
