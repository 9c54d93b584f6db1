#include "report/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "report/layout.h"
#include "report/line_marks.h"

namespace refute {
namespace {

struct Differences {
  std::optional<Place> first;
  std::size_t lines = 0;
};

Differences find_differences(const Run& run) {
  Differences found;
  LineReader expected(run.expected);
  LineReader actual(run.actual);
  for (std::size_t number = 0; !expected.at_end() || !actual.at_end(); ++number) {
    const bool unpaired = expected.at_end() || actual.at_end();
    const std::string_view right = expected.next();
    const std::string_view wrong = actual.next();
    if ((unpaired || !run.comparison.accepts(right, wrong)) && found.lines++ == 0) {
      found.first = first_difference(number, right, wrong, run.comparison);
    }
  }
  return found;
}

// The tokens of `text`, as many to a line as `pattern` has.
std::string laid_out_like(std::string_view pattern, std::string_view text) {
  std::string result;
  for (LineReader lines(pattern); !lines.at_end(); result += '\n') {
    std::string_view line = lines.next();
    for (const char* gap = ""; !take_token(line).empty(); gap = " ") {
      result.append(gap).append(take_token(text));
    }
  }
  for (const char* gap = ""; !text.empty(); gap = " ") {
    result.append(gap).append(take_token(text));
  }
  return result;
}

// Where a view of `room` starts so that it shows the position with something on both sides.
std::size_t view_start(std::size_t position, std::size_t room, std::size_t total) {
  if (total <= room || position < room * 2 / 3) {
    return 0;
  }
  return std::min(position - room / 3, total - room);
}

TextPosition corner_for(const Run& run, TextPosition first, Extent extent) {
  std::string_view longer;
  for (const SharedText* text : {&run.expected, &run.actual}) {
    for (const MarkedLine& line : lines_at(*text, first.line, 1)) {
      longer = line.text.size() > longer.size() ? line.text : longer;
    }
  }
  // Escapes are wider than their bytes, and could push the difference out of view.
  const auto width_from = [&](std::size_t column) {
    return display_width(printable(longer.substr(column, first.column + 2 - column)));
  };
  std::size_t column = view_start(first.column, extent.columns, longer.size());
  while (column < first.column && width_from(column) > extent.columns) {
    ++column;
  }
  const std::size_t most_lines = std::max(line_count(run.expected), line_count(run.actual));
  return {view_start(first.line, extent.lines, most_lines), column};
}

std::string summary_of(const Run& run, const Differences& differences, Place first,
                       const OutputDiff& shown) {
  const std::string place = fmt::format("line {}, column {}", with_commas(first.line + 1),
                                        with_commas(first.actual_column + 1));
  const std::size_t expected_lines = line_count(run.expected);
  const std::size_t actual_lines = line_count(run.actual);
  if (shown.only_whitespace) {
    return fmt::format("Only whitespace differs, first at {}. A · stands for a space.", place);
  }
  if (actual_lines == 0) {
    return "The program printed nothing.";
  }
  if (expected_lines != actual_lines) {
    return fmt::format("Expected {}, got {}. The first difference is at {}.",
                       counted(expected_lines, "line"), with_commas(actual_lines), place);
  }
  if (shown.expected.crop.empty() && shown.actual.crop.empty()) {
    return "";
  }
  return fmt::format("{} of {} {}, first at {}.", with_commas(differences.lines),
                     counted(expected_lines, "line"), differences.lines == 1 ? "differs" : "differ",
                     place);
}

OutputDiff diff_around(const Run& run, const Differences& differences, Place first, Extent extent) {
  const TextPosition expected_corner = corner_for(run, {first.line, first.expected_column}, extent);
  const TextPosition actual_corner = corner_for(run, {first.line, first.actual_column}, extent);
  std::vector<MarkedLine> expected = lines_at(run.expected, expected_corner.line, extent.lines);
  std::vector<MarkedLine> actual = lines_at(run.actual, actual_corner.line, extent.lines);
  mark_lines(expected, actual, run.comparison);

  OutputDiff result{
      excerpt_from(expected, expected_corner, line_count(run.expected), extent.columns),
      excerpt_from(actual, actual_corner, line_count(run.actual), extent.columns)};
  result.only_whitespace = same_but_for_whitespace(run.expected, run.actual);
  result.summary = summary_of(run, differences, first, result);
  return result;
}

}  // namespace

bool blames_output(const Run& run) {
  return run.has_answer && !run.dialogue &&
         (run.verdict == Verdict::wrong_answer || run.verdict == Verdict::flaky);
}

OutputDiff compare_outputs(const Run& run, Extent extent) {
  const Differences differences = blames_output(run) ? find_differences(run) : Differences{};
  if (!differences.first) {
    return {start_of(run.expected, extent), start_of(run.actual, extent)};
  }
  if (run.comparison.ignores_line_breaks()) {
    Run relaid = run;
    relaid.actual = laid_out_like(run.expected, run.actual);
    // If the outputs then agree for longer, the first difference was only a line break.
    const Differences later = find_differences(relaid);
    if (later.first && later.first->follows(*differences.first)) {
      OutputDiff result = diff_around(relaid, later, *later.first, extent);
      result.summary = trim_end(
          "Line breaks do not count, so the actual output is shown with the expected ones. " +
          result.summary);
      return result;
    }
  }
  return diff_around(run, differences, *differences.first, extent);
}

}  // namespace refute
