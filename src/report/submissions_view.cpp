#include "report/submissions_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "report/layout.h"
#include "report/wording.h"

namespace refute {
namespace {

constexpr std::size_t verdict_width = 21;

std::string outcome_cells(const JudgedSubmission& row, const Style& style) {
  if (!row.skipped.empty()) {
    return paint(style, Ink::faint, "- not run: " + excerpt(row.skipped, 100));
  }
  std::string got = paint(style, row.is_as_expected ? Ink::good : Ink::bad,
                          fmt::format("{} {}", row.is_as_expected ? "✓" : "✗", row.got()));
  if (!row.refusal.empty()) {
    return got;
  }
  return fmt::format("{}{:>7.2f} s{}{}", padded(got, verdict_width), row.seconds,
                     row.test.empty() ? "" : "  ", printable(row.test));
}

}  // namespace

std::string render_submissions(const Summary& summary, const Style& style) {
  constexpr std::size_t max_refusal_bytes = 600;
  const std::vector<JudgedSubmission>& rows = summary.submissions;
  std::size_t name_width = display_width("submission");
  for (const JudgedSubmission& row : rows) {
    name_width = std::max(name_width, display_width(printable(row.name)));
  }
  const auto line = [&](std::string_view name, std::string_view expected, std::string_view rest) {
    return fmt::format("{}  {}{}\n", padded(printable(name), name_width),
                       padded(expected, verdict_width), rest);
  };
  std::string text =
      line("submission", "expected", padded("got", verdict_width) + "  slowest  case");
  std::string refusals;
  std::size_t run = 0;
  for (const JudgedSubmission& row : rows) {
    text += line(row.name, row.expected, outcome_cells(row, style));
    refusals +=
        row.refusal.empty() ? "" : "\n" + prose(row.refusal.substr(0, max_refusal_bytes)) + "\n";
    run += row.skipped.empty() ? 1 : 0;
  }
  text += refusals + "\n";
  if (summary.derived_time_limit) {
    text += fmt::format(
        "Time limit: {:g} s, by the package's rule from the slowest accepted submission\n",
        *summary.derived_time_limit);
  }
  const std::string outcome =
      fmt::format("{} of {} as expected", run - summary.surprises(), counted(run, "submission"));
  return text +
         fmt::format("{}: {}\n", paint(style, Ink::strong, printable(summary.heading)),
                     listed({paint(style, summary.surprises() > 0 ? Ink::bad : Ink::good, outcome),
                             run < rows.size() ? fmt::format("{} not run", rows.size() - run) : "",
                             "on " + counted(summary.cases, "case"),
                             "compared " + printable(summary.applied.comparison)}));
}

}  // namespace refute
