#include "report/output_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/compare.h"
#include "base/text.h"
#include "report/layout.h"
#include "report/wording.h"

namespace refute {
namespace {

// In both outputs, from 0. Accepted numbers of unequal length make the columns differ.
struct Place {
  std::size_t line = 0;
  std::size_t expected_column = 0;
  std::size_t actual_column = 0;

  bool follows(const Place& other) const {
    return std::pair(line, expected_column) > std::pair(other.line, other.expected_column);
  }
};

// A longer run of digits is a row of cells.
constexpr std::size_t longest_number = 20;

bool is_number(std::string_view token) {
  return token.size() <= longest_number &&
         token.find_first_not_of("+-.0123456789") == std::string_view::npos &&
         token.find_first_of("0123456789") != std::string_view::npos &&
         std::ranges::count(token, '.') <= 1;
}

// Cuts the whitespace off the front of the text.
std::string_view take_gap(std::string_view& text) {
  const std::string_view gap = text.substr(0, text.find_first_not_of(whitespace));
  text.remove_prefix(gap.size());
  return gap;
}

// The same for what comes before the next gap.
std::string_view take_piece(std::string_view& text, std::size_t max_bytes = SIZE_MAX) {
  const std::string_view start = text.substr(0, max_bytes);
  const std::string_view piece = start.substr(0, start.find_first_of(whitespace));
  text.remove_prefix(piece.size());
  return piece;
}

bool same_but_for_whitespace(std::string_view one, std::string_view other) {
  while (!one.empty() || !other.empty()) {
    take_gap(one);
    take_gap(other);
    if (take_piece(one, 1) != take_piece(other, 1)) {
      return false;
    }
  }
  return true;
}

bool same_byte(char one, char other, const Comparison& comparison) {
  return comparison.ignore_case ? lower_case({&one, 1}) == lower_case({&other, 1}) : one == other;
}

// Marks the bytes of a piece of the line in which it differs from the other piece.
void mark_piece(MarkedLine& line, std::string_view piece, std::string_view other,
                const Comparison& comparison) {
  const bool whole = piece != other && is_number(piece) && is_number(other);
  const std::size_t offset = piece.data() - line.text.data();
  for (std::size_t at = 0; at < piece.size(); ++at) {
    line.marks[offset + at] =
        whole || at >= other.size() || !same_byte(piece[at], other[at], comparison);
  }
}

// Pairs tokens by their order, so that one longer number does not mark all that follows it.
void mark_pair(MarkedLine& right, MarkedLine& wrong, const Comparison& comparison) {
  // Between "O.O" and "O . O" only the spaces are wrong, though no token has its match.
  const bool by_byte = same_but_for_whitespace(right.text, wrong.text) &&
                       !comparison.accepts(right.text, wrong.text);
  const std::size_t token_bytes = by_byte ? 1 : SIZE_MAX;
  right.marks.resize(right.text.size());
  wrong.marks.resize(wrong.text.size());
  std::string_view expected = right.text;
  std::string_view actual = wrong.text;
  while (!expected.empty() || !actual.empty()) {
    const bool one_has_ended = expected.empty() || actual.empty();
    const std::string_view wanted_gap = take_gap(expected);
    const std::string_view given_gap = take_gap(actual);
    if (by_byte || !comparison.ignores_spacing()) {
      mark_piece(right, wanted_gap, one_has_ended ? " " : given_gap, comparison);
      mark_piece(wrong, given_gap, one_has_ended ? " " : wanted_gap, comparison);
    }
    const std::string_view wanted = take_piece(expected, token_bytes);
    const std::string_view given = take_piece(actual, token_bytes);
    if (!comparison.accepts(wanted, given)) {
      mark_piece(right, wanted, given, comparison);
      mark_piece(wrong, given, wanted, comparison);
    }
  }
}

// For the right and the wrong text of one line.
Place first_difference_in_line(std::size_t line, std::string_view right, std::string_view wrong,
                               const Comparison& comparison) {
  std::string_view expected = right;
  std::string_view actual = wrong;
  std::string_view wanted;
  std::string_view given;
  do {
    wanted = take_gap(expected);
    given = take_gap(actual);
    if (wanted != given && !comparison.ignores_spacing()) {
      break;
    }
    wanted = take_piece(expected);
    given = take_piece(actual);
  } while (!wanted.empty() && comparison.accepts(wanted, given));
  const auto [in_right, in_wrong] = std::ranges::mismatch(
      wanted, given, [&](char one, char other) { return same_byte(one, other, comparison); });
  const auto column = [](const char* byte, std::string_view text) {
    return static_cast<std::size_t>(byte - text.data());
  };
  return {line, column(in_right, right), column(in_wrong, wrong)};
}

// Pairs the lines by their order.
void mark_lines(std::vector<MarkedLine>& expected, std::vector<MarkedLine>& actual,
                const Comparison& comparison) {
  for (std::size_t i = 0; i < std::max(expected.size(), actual.size()); ++i) {
    MarkedLine absent{""};
    MarkedLine& right = i < expected.size() ? expected[i] : absent;
    MarkedLine& wrong = i < actual.size() ? actual[i] : absent;
    mark_pair(right, wrong, comparison);
    const bool both_blank =
        i < std::min(expected.size(), actual.size()) && right.text.empty() && wrong.text.empty();
    right.marked_blank = right.text.empty() && !both_blank;
    wrong.marked_blank = wrong.text.empty() && !both_blank;
  }
}

struct Differences {
  std::optional<Place> first;
  std::size_t lines = 0;
};

Differences find_differences(const Run& run) {
  Differences found;
  std::string_view expected = trim_end(run.expected);
  std::string_view actual = trim_end(run.actual);
  for (std::size_t number = 0; !expected.empty() || !actual.empty(); ++number) {
    const bool unpaired = expected.empty() || actual.empty();
    const std::string_view right = trim_end(take_line(expected));
    const std::string_view wrong = trim_end(take_line(actual));
    if ((unpaired || !run.comparison.accepts(right, wrong)) && found.lines++ == 0) {
      found.first = first_difference_in_line(number, right, wrong, run.comparison);
    }
  }
  return found;
}

// The tokens of `text`, as many to a line as `pattern` has.
std::string laid_out_like(std::string_view pattern, std::string_view text) {
  std::string result;
  for (std::string_view lines = trim_end(pattern); !lines.empty(); result += '\n') {
    std::string_view line = trim_end(take_line(lines));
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

// A sign for each column of the line.
std::string signs_for(const ExcerptLine& line, char plain, char marked) {
  std::string signs;
  for (const TextRun& run : line) {
    const char unmarked = run.kind == TextRun::Kind::remark ? ' ' : plain;
    signs.append(display_width(run.text), run.kind == TextRun::Kind::marked ? marked : unmarked);
  }
  return signs;
}

std::string carets_for(const Excerpt& excerpt, std::size_t line) {
  return line < excerpt.lines.size()
             ? std::string(trim_end(signs_for(excerpt.lines[line], ' ', '^')))
             : "";
}

// Puts carets under the actual output, or under the expected one where the actual lacks something.
// Both panels get the extra line, so that they stay level.
void insert_carets(const OutputDiff& comparison, Panel& expected, Panel& actual) {
  const auto insert_under = [](Panel& panel, const Excerpt& excerpt, std::size_t line,
                               const std::string& carets) {
    if (line < excerpt.lines.size()) {
      panel.insert(panel.begin() + static_cast<std::ptrdiff_t>(line) + 2, carets);
    }
  };
  const std::size_t lines =
      std::max(comparison.expected.lines.size(), comparison.actual.lines.size());
  for (std::size_t line = lines; line-- > 0;) {
    const std::string wrong = carets_for(comparison.actual, line);
    const std::string missing = wrong.empty() ? carets_for(comparison.expected, line) : "";
    if (!wrong.empty() || !missing.empty()) {
      insert_under(expected, comparison.expected, line, missing);
      insert_under(actual, comparison.actual, line, wrong);
    }
  }
}

// Carets would tear a board apart, so two boards of one shape get a third that shows the cells.
// Empty if the outputs are no such boards.
Panel difference_map(const OutputDiff& comparison) {
  const std::vector<ExcerptLine>& expected = comparison.expected.lines;
  const std::vector<ExcerptLine>& actual = comparison.actual.lines;
  if (expected.size() < 2 || expected.size() != actual.size() || comparison.only_whitespace) {
    return {};
  }
  Panel map{"Differs"};
  bool any_differs = false;
  for (std::size_t line = 0; line < actual.size(); ++line) {
    const std::string signs = signs_for(actual[line], '.', 'x');
    if (signs != signs_for(expected[line], '.', 'x') ||
        signs.size() != signs_for(actual[0], '.', 'x').size()) {
      return {};
    }
    any_differs = any_differs || signs.find('x') != std::string::npos;
    map.push_back(signs);
  }
  return any_differs ? map : Panel{};
}

std::string crop_words(const OutputDiff& comparison) {
  const std::string& expected = comparison.expected.crop;
  const std::string& actual = comparison.actual.crop;
  if (expected == actual) {
    return expected;
  }
  return listed(
      {expected.empty() ? "" : "expected: " + expected, actual.empty() ? "" : "actual: " + actual});
}

}  // namespace

bool blames_output(const Run& run) {
  return run.has_answer && !run.dialogue && !run.breach &&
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

Panel comparison_panel(const OutputDiff& comparison, std::size_t room, const Style& style) {
  Panel expected = text_panel("Expected", {comparison.expected.lines}, style, Ink::good_cell);
  Panel actual = text_panel("Actual", {comparison.actual.lines}, style, Ink::bad_cell);
  const Panel map = style.colour ? Panel{} : difference_map(comparison);
  if (!style.colour && map.empty()) {
    insert_carets(comparison, expected, actual);
  }
  Panel panel = arranged({expected, actual, map}, room);
  append_crop_note(panel, crop_words(comparison), style);
  return panel;
}

}  // namespace refute
