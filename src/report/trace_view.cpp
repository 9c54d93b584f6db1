#include "report/views.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "report/excerpt.h"

namespace refute {
namespace {

// Of a board that is cropped anyway, so that a step fits on a screen.
constexpr int cropped_rows = 20;

// Boards use all of a terminal, and elsewhere they have no limit.
std::size_t board_room(const Style& style) {
  return style.width > 0 ? std::max<std::size_t>(style.width, 2 * panel_indent) - panel_indent
                         : SIZE_MAX;
}

Window chosen_window(const Frame& frame, const TraceOptions& options) {
  const Window window = clipped(options.window.value_or(Window{}), frame.board);
  if (window.empty() && options.window) {
    throw UsageError(fmt::format("those rows and columns are off the board, which has {} and {}",
                                 counted(frame.board.rows(), "row"),
                                 counted(frame.board.columns(), "column")));
  }
  return window;
}

// The first cell with the weightiest mark, or else the first that changed.
std::optional<Point> focus_of(const Frame& frame, const Frame* previous, const Window& window) {
  std::optional<Point> focus;
  int best_weight = 0;
  frame.board.for_each_point([&](Point at) {
    const bool changed = previous != nullptr && previous->board.contains(at) &&
                         previous->board[at] != frame.board[at];
    const int mark = frame.marks.contains(at) ? static_cast<int>(frame.marks[at]) : 0;
    const int weight = 2 * mark + static_cast<int>(changed);
    if (weight > best_weight && window.contains(at)) {
      focus = at;
      best_weight = weight;
    }
  });
  return focus;
}

// Crops boards that are too wide, and holds still while the action stays in view.
class Camera {
 public:
  Camera(const TraceOptions& options, const Style& style) : options_(options), style_(style) {}

  Window aim(const Frame& frame, const Frame* previous) {
    const Window chosen = chosen_window(frame, options_);
    const int columns = columns_fitting(frame.board, frame.badges.area() > 0, board_room(style_));
    if (chosen.columns() <= columns) {
      return chosen;
    }
    cropped_ = true;
    const int rows = options_.window ? chosen.rows() : cropped_rows;
    const std::optional<Point> focus = focus_of(frame, previous, chosen);
    if (focus && !narrowed(chosen, rows - 2, std::max(columns - 2, 1), centre_).contains(*focus)) {
      centre_ = *focus;
    }
    return narrowed(chosen, rows, columns, centre_);
  }

  bool has_cropped() const { return cropped_; }

 private:
  const TraceOptions& options_;
  const Style& style_;
  Point centre_;
  bool cropped_ = false;
};

Panel table_panel(const Table& table, const Style& style) {
  if (table.rows.empty()) {
    return {};
  }
  std::vector<std::vector<std::string>> rows = table.rows;
  rows.insert(rows.begin(), table.header);
  Panel panel(rows.size());
  const std::size_t columns = std::ranges::max(rows, {}, &std::vector<std::string>::size).size();
  for (std::size_t column = 0; column < columns; ++column) {
    const std::size_t start = column == 0 ? 0 : panel_width(panel) + 2;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (column < rows[row].size()) {
        panel[row] = padded(panel[row], start) + printable(rows[row][column]);
      }
    }
  }
  panel[0] = paint(style, Ink::faint, panel[0]);
  return panel;
}

std::string legend_text(const Trace& trace, const Style& style) {
  const std::size_t room = room_after(field_indent, style);
  Panel lines;
  for (const std::string& entry : legend_entries(trace, style)) {
    if (lines.empty() || display_width(lines.back() + "   " + entry) > room) {
      lines.push_back(entry);
    } else {
      lines.back() += "   " + entry;
    }
  }
  return field("Legend", lines, style);
}

std::string frame_text(const Trace& trace, const Frame& frame, const Window& window,
                       const Style& style) {
  Panel board;
  if (!window.empty()) {
    board = board_panel(trace, frame, window, style);
    append_crop_note(board, window_words(window, frame.board), style);
  }
  const std::size_t room = std::min(board_room(style), 2 * room_after(0, style));
  const std::string heading = fmt::format("Step {}  {}", frame.step, printable(frame.title));
  return fmt::format(
      "\n{}{}\n{}", indented(wrapped(heading, 0, style, Ink::strong), 0),
      paragraph(printable(frame.sentence), style),
      indented(arranged({board, table_panel(frame.table, style)}, room), panel_indent));
}

std::string answer_text(const Trace& trace, bool cropped, const Style& style) {
  if (line_count(trace.answer) <= 1) {
    return field("Answer", wrapped(printable(trim_end(trace.answer)), field_indent, style), style);
  }
  const Extent extent{cropped ? cropped_rows : SIZE_MAX, board_room(style) - cut_signs_width};
  const Panel panel = text_panel("Answer", start_of(trace.answer, extent), style);
  return panel[0] + '\n' + indented({panel.begin() + 1, panel.end()}, panel_indent);
}

std::vector<const Frame*> chosen_frames(const Trace& trace, const TraceOptions& options) {
  std::vector<const Frame*> frames;
  for (const Frame& frame : trace.frames) {
    if (frame.step >= options.first_step && frame.step <= options.last_step) {
      frames.push_back(&frame);
    }
  }
  if (frames.empty() && !trace.frames.empty()) {
    throw UsageError(fmt::format("no step is in that range; this trace has {} from {} to {}",
                                 counted(trace.frames.size(), "step"), trace.frames.front().step,
                                 trace.frames.back().step));
  }
  return frames;
}

std::string plain_trace(const Trace& trace, const TraceOptions& options) {
  std::string text;
  for (const Frame* frame : chosen_frames(trace, options)) {
    text += fmt::format("Step {}: {}\n", frame->step, printable(frame->title));
    text += in_notation(trace, frame->board, chosen_window(*frame, options));
  }
  return text;
}

}  // namespace

std::string render_trace(const Trace& trace, const TraceOptions& options, const Style& style) {
  if (options.plain) {
    return plain_trace(trace, options);
  }
  Camera camera(options, style);
  std::string steps;
  for (const Frame* frame : chosen_frames(trace, options)) {
    const Frame* previous = frame == trace.frames.data() ? nullptr : frame - 1;
    steps += frame_text(trace, *frame, camera.aim(*frame, previous), style);
  }

  std::string text = legend_text(trace, style);
  if (camera.has_cropped()) {
    text +=
        field("Cropped",
              wrapped("The board is too wide for this terminal, so each step shows a part where "
                      "something happens. Choose with --rows A-B, --columns A-B and --steps A-B, "
                      "or print everything with --plain.",
                      field_indent, style),
              style);
  }
  text += steps;
  if (trace.frames.empty() || trace.frames.back().step <= options.last_step) {
    text += '\n' + answer_text(trace, camera.has_cropped() || options.window, style);
  }
  return text;
}

}  // namespace refute
