#include "views/page.h"

#include "views/finding_view.h"
#include "views/trace_view.h"

namespace refute {
namespace {

std::string preformatted(std::string_view text) {
  std::string page = "<!doctype html><meta charset=utf-8><pre>";
  for (const char byte : text) {
    page += byte == '<' ? "&lt;" : std::string(1, byte);
  }
  return page;
}

}  // namespace

std::string render_report_page(const Finding& finding, const Trace* trace) {
  return preformatted(render_finding(finding, trace, {}));
}

std::string render_trace_page(std::string_view problem_heading, std::string_view input,
                              const Trace& trace) {
  return preformatted(std::string(problem_heading) + "\n" + std::string(input) +
                      render_trace(trace, {}, {}));
}

}  // namespace refute
