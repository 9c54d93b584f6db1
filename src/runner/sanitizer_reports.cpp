#include "runner/sanitizer_reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "runner/abnormal_end.h"

namespace refute {
namespace {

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
// the value to 0 (32-bit, signed)". Unsigned values and characters are cut on purpose.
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
    // Only a container's report has a size. There, only the index of the end may be harmless.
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
