#include "report/page.h"

#include <fmt/format.h>

#include "embedded/page_sources.h"
#include "report/page_data.h"

namespace refute {
namespace {

// CMake gives a hash in hexadecimal, and a content security policy wants it in base 64.
std::string base64_from_hex(std::string_view hex) {
  constexpr std::string_view hex_digits = "0123456789abcdef";
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned bits = 0;
  int held = 0;
  for (const char digit : hex) {
    bits = bits << 4 | static_cast<unsigned>(hex_digits.find(digit));
    held += 4;
    if (held >= 6) {
      held -= 6;
      text += digits[(bits >> held) & 63];
    }
  }
  if (held > 0) {
    text += digits[(bits << (6 - held)) & 63];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

// Only a '<' can end a script element or start a comment in it. In JSON it stands only in strings,
// where its escape means the same.
std::string inert(std::string_view json) {
  std::string text;
  text.reserve(json.size());
  for (const char byte : json) {
    if (byte == '<') {
      text += "\\u003c";
    } else {
      text += byte;
    }
  }
  return text;
}

// The data is the only part that varies, and the script puts it on the page as text, never as HTML.
std::string page_with(std::string_view json) {
  using namespace page_sources;
  return fmt::format(fmt::runtime(page_html),
                     fmt::arg("script_hash", base64_from_hex(page_js_sha256)),
                     fmt::arg("page_style", page_css), fmt::arg("board_style", board_css),
                     fmt::arg("data", inert(json)), fmt::arg("script", page_js));
}

}  // namespace

std::string render_report_page(const Failure& failure, const Trace* trace) {
  return page_with(report_data(failure, trace));
}

std::string render_trace_page(std::string_view problem_heading, std::string_view input,
                              const Trace& trace) {
  return page_with(trace_data(problem_heading, input, trace));
}

}  // namespace refute
