#include "report/views.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "report/excerpt.h"
#include "report/output_diff.h"
#include "report/wording.h"

namespace refute {
namespace {

// A text of up to this many lines is shown whole. Of a longer one, a short part says as much.
constexpr std::size_t whole_text_lines = 24;
constexpr std::size_t cropped_text_lines = 10;
constexpr std::size_t error_lines = 12;

// Outputs side by side in less than this show too little around a difference.
constexpr std::size_t narrowest_output = 20;

std::size_t lines_to_show(std::size_t lines) {
  return lines <= whole_text_lines ? whole_text_lines : cropped_text_lines;
}

// As wide as lets the outputs stand side by side. A few long lines read better one above the other.
OutputDiff fitted_comparison(const Run& run, std::size_t room, const Style& style) {
  const std::size_t lines = std::max(line_count(run.expected), line_count(run.actual));
  const std::size_t panels = style.colour ? 2 : 3;
  const std::size_t share = (room + panel_gap) / panels - panel_gap;
  const bool stacked = lines <= 4 || share < narrowest_output;
  return compare_outputs(run, {lines_to_show(lines), (stacked ? room : share) - cut_signs_width});
}

Panel dialogue_panel(std::string_view dialogue, std::size_t room, const Style& style) {
  if (dialogue.empty()) {
    return {paint(style, Ink::strong, "Dialogue"), paint(style, Ink::faint, "(nothing was said)")};
  }
  return text_panel(dialogue_title,
                    both_ends_of(dialogue, {whole_text_lines, room - cut_signs_width}), style);
}

std::string run_text(const Run& run, const std::string& remark, const Style& style) {
  const std::size_t room = room_after(panel_indent, style);
  const Extent input_extent{lines_to_show(line_count(run.input)), room - cut_signs_width};
  const OutputDiff comparison = fitted_comparison(run, room, style);
  const Panel input = text_panel("Input", start_of(run.input, input_extent), style);
  std::vector<Panel> panels{input};
  if (run.breach) {
    for (const auto& [title, shown] : run.breach->exhibits) {
      const Extent extent{lines_to_show(line_count(shown)), room - cut_signs_width};
      panels.push_back(text_panel(title, start_of(shown, extent), style));
    }
  } else if (run.dialogue) {
    panels.push_back(dialogue_panel(*run.dialogue, room, style));
  } else if (run.has_answer) {
    panels.push_back(comparison_panel(comparison, room, style));
  } else {
    panels.push_back(text_panel("Output", comparison.actual, style));
  }
  std::string text = indented(arranged(panels, room), panel_indent);

  if (run.verdict != Verdict::accepted && line_count(run.errors) > 0) {
    // Long lines are left to the terminal to fold: the cause is often at their end.
    const Excerpt errors = both_ends_of(run.errors, {error_lines, 3 * room});
    text += '\n' + indented(text_panel("Standard error", errors, style), panel_indent);
  }
  const std::string remarks =
      paragraph(comparison.summary, style) + paragraph(remark, style, Ink::faint);
  return remarks.empty() ? text : text + '\n' + remarks;
}

// The heading quotes the line, so a sentence that ends with it need not.
std::string without_quoted_line(const std::string& sentence, const Failure& failure) {
  const bool quotes = failure.shrunk.line && sentence.ends_with(at_line(failure.shrunk.line));
  return sentence.substr(0, sentence.size() - (quotes ? failure.shrunk.line->text.size() + 2 : 0));
}

// At the start of its line, where an editor looks for it.
std::string place_text(const Failure& failure, const Style& style) {
  const std::optional<SourceLine>& line = failure.shrunk.line;
  return line ? paint(style, Ink::strong, place_words(failure.subject.source, *line)) + "\n" : "";
}

std::string heading_text(const Failure& failure, const Style& style) {
  const bool accepted = failure.shrunk.verdict == Verdict::accepted;
  const std::string verdict = fmt::format("{} {}", accepted ? "✓" : "✗", verdict_title(failure));
  return fmt::format("{}  {} {}\n{}{}", paint(style, accepted ? Ink::good : Ink::bad, verdict),
                     paint(style, Ink::strong, excerpt(failure.subject.program, 300)),
                     problem_phrase(failure),
                     paragraph(prose(without_quoted_line(detail_words(failure), failure)), style),
                     place_text(failure, style));
}

std::string runs_text(const Failure& failure, const Style& style) {
  std::string shrunk = run_text(failure.shrunk, shrink_sentence(failure), style);
  if (!needs_original(failure)) {
    return shrunk;
  }
  std::string original = run_text(failure.original, "", style);
  if (original == run_text(failure.shrunk, "", style)) {
    original = paragraph("It differs from the shrunk one only in what is not shown above.", style);
  }
  return fmt::format("{}\n{}\n{}\n{}\n\n{}", paint(style, Ink::warning, unvalidated_title),
                     paragraph(unvalidated_sentence, style), shrunk,
                     paint(style, Ink::strong, original_title(failure)), original);
}

// The board, with the cells marked that the other board does not share.
Frame marked_against(const Board& board, const Board& other) {
  Frame frame{.board = board, .marks = {board.rows(), board.columns()}};
  board.for_each_point([&](Point at) {
    if (!other.contains(at) || other[at] != board[at]) {
      frame.marks[at] = Mark::chosen;
    }
  });
  return frame;
}

Panel diverging_panel(const Trace& trace, std::string_view title, const Frame& frame, Ink ink,
                      const Style& style) {
  const std::size_t room = room_after(panel_indent, style);
  const Board& board = frame.board;
  Window window = clipped({}, board);
  if (static_cast<std::size_t>(board.rows()) > whole_text_lines ||
      board.columns() > columns_fitting(board, false, room)) {
    const auto first = std::ranges::find(frame.marks, Mark::chosen) - frame.marks.begin();
    window =
        narrowed(window, cropped_text_lines, columns_fitting(board, false, (room - panel_gap) / 2),
                 board.point_at(static_cast<int>(first) % board.area()));
  }
  Panel panel = board_panel(trace, frame, window, style, ink);
  panel.insert(panel.begin(), paint(style, Ink::strong, title));
  append_crop_note(panel, window_words(window, board), style);
  return panel;
}

std::string divergence_text(const Trace& trace, const Divergence& divergence, const Style& style) {
  const Frame& frame = trace.frames[divergence.frame];
  const Board& right = frame.board;
  const Board& wrong = divergence.wrong_board;
  std::string story = fmt::format("at step {} ({})\n{}", frame.step, printable(frame.title),
                                  printable(frame.sentence));
  if (wrong.area() == 0 || right.area() == 0) {
    story += fmt::format("\n{}", agreeing_boards_sentence);
    return field("Diverges", wrapped(story, field_indent, style), style);
  }
  const std::vector<Panel> panels{
      diverging_panel(trace, "Correct", marked_against(right, wrong), Ink::good_cell, style),
      diverging_panel(trace, "With the mistake", marked_against(wrong, right), Ink::bad_cell,
                      style)};
  // The boards reach into the margin rather than stand one above the other.
  const Panel boards = arranged(panels, room_after(panel_indent, style));
  const bool fit_beside_margin = panel_width(boards) <= room_after(field_indent, style);
  return fmt::format("{}\n{}", field("Diverges", wrapped(story, field_indent, style), style),
                     indented(boards, fit_beside_margin ? field_indent : panel_indent));
}

std::string prose_field(std::string_view label, std::string_view text, const Style& style) {
  return field(label, wrapped(prose(text), field_indent, style), style);
}

std::string diagnosis_text(const Diagnosis& diagnosis, const Trace* trace, const Style& style) {
  std::string text = prose_field("Diagnosis", diagnosis.evidence, style) +
                     prose_field("Mistake", diagnosis.summary, style) +
                     prose_field("Rule", diagnosis.rule, style);
  if (trace && diagnosis.divergence && diagnosis.divergence->frame < trace->frames.size()) {
    text += divergence_text(*trace, *diagnosis.divergence, style);
  }
  return text;
}

std::string remarks_text(const Failure& failure, const Style& style) {
  std::string text = prose_field("Input", failure.description, style) +
                     prose_field("Found in", failure.style, style) +
                     prose_field("Fails", failure.pattern, style);
  for (const std::string& note : notes_of(failure)) {
    text += prose_field("Note", without_quoted_line(note, failure), style);
  }
  return text;
}

// A seed, a path or a command is never wrapped, so that it can be copied.
std::string reproduction_text(const Failure& failure, const Style& style) {
  // The user's own format does not give an input that breaks one of its guesses.
  const std::string seed =
      failure.dropped_guess.empty() ? short_seed(failure.seed.value_or("")) : "";
  return prose_field("Limits", limits_words(failure.subject.applied), style) +
         field("Seed", {printable(seed)}, style) +
         field("Saved", {printable(failure.path)}, style) +
         field("Page", {printable(failure.page_path)}, style) +
         field("Replay", {paint(style, Ink::command, printable(failure.replay_command))}, style) +
         field("Fix",
               {failure.fix_command.empty()
                    ? ""
                    : paint(style, Ink::command, printable(failure.fix_command))},
               style);
}

}  // namespace

std::string render_repair(const Failure& failure, const Style& style) {
  const Repair& repair = failure.repair.value();
  const std::string file = printable(failure.subject.source);
  std::string text = repair.fix ? "" : repair_sentence(repair) + "\n";
  for (const Hunk& hunk : repair.fix ? repair.fix->hunks : std::vector<Hunk>{}) {
    text += paint(style, Ink::strong,
                  fmt::format("{}:{}:{}", file, hunk.line,
                              text.empty() ? " " + repair_sentence(repair) : "")) +
            "\n";
    for (const std::string& line : hunk.removed) {
      text += paint(style, Ink::bad, "-" + source_line_words(line)) + "\n";
    }
    for (const std::string& line : hunk.added) {
      text += paint(style, Ink::good, "+" + source_line_words(line)) + "\n";
    }
  }
  std::string details = prose_field("Note", fix_caveat(failure), style);
  for (const auto& [line, reason] : repair.suspects) {
    if (!repair.fix || reason == alternative_reason) {
      details += field(repair.fix ? "Or else" : "Suspect",
                       {place_words(file, line), paint(style, Ink::faint, prose(reason))}, style);
    }
  }
  details += field("Edited", {repair.fix ? printable(repair.fix->path) : ""}, style);
  return text + (details.empty() ? "" : "\n" + details);
}

std::string render_counterexample(const Failure& failure, const Style& style) {
  return heading_text(failure, style) + '\n' + runs_text(failure, style);
}

std::string render_findings(const Failure& failure, const Trace* trace, bool names_line,
                            const Style& style) {
  std::string text;
  for (const std::string& section :
       {names_line ? place_text(failure, style) : "",
        failure.diagnosis ? diagnosis_text(*failure.diagnosis, trace, style) : "",
        remarks_text(failure, style), reproduction_text(failure, style)}) {
    text += section.empty() ? "" : '\n' + section;
  }
  return text;
}

std::string render_failure(const Failure& failure, const Trace* trace, const Style& style) {
  return render_counterexample(failure, style) + render_findings(failure, trace, false, style);
}

}  // namespace refute
