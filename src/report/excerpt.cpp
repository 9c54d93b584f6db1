#include "report/excerpt.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "report/wording.h"

namespace refute {
namespace {

void append_run(ExcerptLine& line, TextRun::Kind kind, std::string_view text) {
  if (line.empty() || line.back().kind != kind) {
    line.push_back({kind, ""});
  }
  line.back().text += text;
}

// Moves past the rest of a character that a cut has split.
std::size_t character_start(std::string_view text, std::size_t at) {
  for (std::size_t back = 1; back <= std::min<std::size_t>(at, 3); ++back) {
    const std::size_t end = at - back + utf8_length(text.substr(at - back));
    if (end > at) {
      return end;
    }
  }
  return at;
}

// Appends the characters from `at` that fit in the room, and returns where it stopped.
std::size_t append_fitting(ExcerptLine& shown, const MarkedLine& line, std::size_t at,
                           std::size_t room) {
  while (at < line.text.size()) {
    const std::string_view character =
        line.text.substr(at, std::max(utf8_length(line.text.substr(at)), 1));
    const bool marked =
        at < line.marks.size() &&
        std::count(line.marks.begin() + at, line.marks.begin() + at + character.size(), true) > 0;
    const std::string text = marked && character == " " ? "·" : printable(character);
    const std::size_t width = display_width(text);
    if (width > room) {
      break;
    }
    append_run(shown, marked ? TextRun::Kind::marked : TextRun::Kind::plain, text);
    room -= width;
    at += character.size();
  }
  return at;
}

}  // namespace

std::size_t line_count(std::string_view text) {
  text = trim_end(text);
  return text.empty() ? 0 : std::ranges::count(text, '\n') + 1;
}

std::vector<MarkedLine> lines_at(std::string_view text, std::size_t first, std::size_t count) {
  std::vector<MarkedLine> lines;
  text = trim_end(text);
  for (std::size_t number = 0; !text.empty() && lines.size() < count; ++number) {
    const std::string_view line = trim_end(take_line(text));
    if (number >= first) {
      lines.push_back({line});
    }
  }
  return lines;
}

Excerpt excerpt_from(const std::vector<MarkedLine>& lines, TextPosition corner,
                     std::size_t total_lines, std::size_t columns) {
  if (lines.empty()) {
    return {
        .lines = {{{TextRun::Kind::remark, total_lines == 0 ? "(nothing)" : "(ends earlier)"}}}};
  }
  Excerpt result;
  bool columns_cut = false;
  std::size_t last_shown = 0;
  std::size_t longest = 0;
  for (const MarkedLine& line : lines) {
    ExcerptLine& shown = result.lines.emplace_back();
    if (line.marked_blank) {
      append_run(shown, TextRun::Kind::marked, "(blank line)");
    }
    const std::size_t start = character_start(line.text, std::min(corner.column, line.text.size()));
    if (start > 0) {
      append_run(shown, TextRun::Kind::remark, "…");
    }
    const std::size_t end = append_fitting(shown, line, start, columns);
    if (end < line.text.size()) {
      append_run(shown, TextRun::Kind::remark, "…");
    }
    columns_cut = columns_cut || start > 0 || end < line.text.size();
    last_shown = std::max(last_shown, end);
    longest = std::max(longest, line.text.size());
  }
  const std::size_t first_shown = std::min(corner.column + 1, last_shown);
  result.crop =
      listed({range_words("line", corner.line + 1, corner.line + lines.size(), total_lines),
              columns_cut ? range_words("column", first_shown, last_shown, longest) : ""});
  return result;
}

Excerpt start_of(std::string_view text, Extent extent) {
  return excerpt_from(lines_at(text, 0, extent.lines), {}, line_count(text), extent.columns);
}

Excerpt both_ends_of(std::string_view text, Extent extent) {
  const std::size_t total = line_count(text);
  const std::size_t half = extent.lines / 2;
  const bool whole = total <= extent.lines + 1;  // The remark would take a line as well.
  std::vector<MarkedLine> lines = lines_at(text, 0, whole ? total : half);
  if (!whole) {
    std::ranges::move(lines_at(text, total - half, half), std::back_inserter(lines));
  }

  Excerpt result{.lines = excerpt_from(lines, {}, total, extent.columns).lines};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].text.starts_with('\t')) {
      // A stack trace's indent, which has become an escape.
      result.lines[i].front().text.replace(0, 2, "  ");
    }
  }
  if (!whole) {
    const TextRun gap{TextRun::Kind::remark, "… " + counted(total - 2 * half, "more line")};
    result.lines.insert(result.lines.begin() + static_cast<std::ptrdiff_t>(half), {gap});
  }
  return result;
}

Panel text_panel(std::string_view title, const Excerpt& excerpt, const Style& style, Ink mark_ink) {
  const std::array inks{Ink::plain, mark_ink, Ink::faint};  // In the order of TextRun::Kind.
  Panel panel{paint(style, Ink::strong, title)};
  for (const ExcerptLine& line : excerpt.lines) {
    std::string& text = panel.emplace_back();
    for (const TextRun& run : line) {
      text += paint(style, inks.at(static_cast<std::size_t>(run.kind)), run.text);
    }
  }
  append_crop_note(panel, excerpt.crop, style);
  return panel;
}

}  // namespace refute
