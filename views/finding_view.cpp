#include "views/finding_view.h"

#include <fmt/core.h>

#include "core/text.h"

namespace refute {

std::string render_trial(const Trial& trial, const Style& /*style*/) {
  return fmt::format("Input\n{}\nExpected\n{}\nActual\n{}\n", printable_lines(trial.input),
                     printable_lines(trial.expected), printable_lines(trial.actual));
}

std::string render_finding(const Finding& finding, const Trace* /*trace*/, const Style& style) {
  return fmt::format("{}: {} on {}\n\n{}Replay  {}\n",
                     paint(style, Ink::bad, verdict_words(finding.shrunk.verdict)),
                     printable(finding.subject), printable(finding.problem),
                     render_trial(finding.shrunk, style), printable(finding.replay_command));
}

}  // namespace refute
