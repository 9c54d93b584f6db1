#include "views/trace_view.h"

#include <fmt/core.h>

namespace refute {

std::string render_trace(const Trace& trace, const TraceOptions& options, const Style& /*style*/) {
  std::string text;
  for (const Frame& frame : trace.frames) {
    if (frame.step >= options.first_step && frame.step <= options.last_step) {
      text += fmt::format("Step {}: {}\n{}", frame.step, frame.title, board_text(frame.board));
    }
  }
  return text;
}

}  // namespace refute
