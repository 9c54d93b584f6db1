// The page is a fixed script, and JSON for it to show. page/data.js declares the shape of that.

#include "report/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/encoding.h"
#include "base/text.h"
#include "embedded/page_sources.h"
#include "report/json.h"
#include "report/output_diff.h"
#include "report/wording.h"

namespace refute {
namespace {

constexpr Extent page_extent{256, 256};
constexpr std::size_t largest_board_bytes = 1 << 18;
constexpr std::size_t largest_copied_input_bytes = 1 << 20;

constexpr std::array hue_names{"blank", "dark", "red",    "orange",
                               "green", "blue", "purple", "rainbow"};
constexpr std::array mark_names{"none", "changed", "destroyed", "chosen", "key"};

bool is_graphic(char cell) {
  return cell > ' ' && cell <= '~';
}

std::string layer_of(const Board& board) {
  std::string layer(board.begin(), board.end());
  std::ranges::replace(layer, '\0', LayerEncoder::blank);
  std::ranges::replace_if(layer, std::not_fn(is_graphic), '?');
  return layer;
}

std::string layer_of(const Grid<Mark>& marks) {
  std::string layer;
  for (const Mark mark : marks) {
    layer +=
        mark == Mark::none ? LayerEncoder::blank : static_cast<char>('0' + static_cast<int>(mark));
  }
  return layer;
}

Json board_json(const Board& board) {
  return {{"rows", board.rows()}, {"columns", board.columns()}, {"cells", layer_of(board)}};
}

Json excerpt_json(const Excerpt& part) {
  constexpr std::string_view kind_signs = "=!~";
  Json lines = Json::array();
  for (const ExcerptLine& line : part.lines) {
    Json& runs = lines.emplace_back(Json::array());
    for (const TextRun& run : line) {
      runs.push_back(kind_signs[static_cast<std::size_t>(run.kind)] + run.text);
    }
  }
  return {{"lines", std::move(lines)}, {"crop", part.crop}};
}

// An output is a board if it is a rectangle of the trace's symbols, or of the size of its board.
std::optional<Board> output_board(std::string_view output, const Trace* trace) {
  if (!trace || trace->frames.empty() || !trace->separator.empty() ||
      output.size() > largest_board_bytes || line_count(output) == 0) {
    return std::nullopt;
  }
  const std::vector<MarkedLine> lines = lines_at(output, 0, SIZE_MAX);
  const std::size_t columns = lines[0].text.size();
  if (!std::ranges::all_of(lines, [&](const MarkedLine& line) {
        return line.text.size() == columns && std::ranges::all_of(line.text, is_graphic);
      })) {
    return std::nullopt;
  }
  Board board(static_cast<int>(lines.size()), static_cast<int>(columns));
  board.for_each_point([&](Point at) { board[at] = lines[at.row].text[at.column]; });
  const Board& last = trace->frames.back().board;
  const bool in_shape = board.rows() == last.rows() && board.columns() == last.columns();
  const bool in_symbols =
      std::ranges::all_of(board, [&](char cell) { return symbol_of(*trace, cell) != nullptr; });
  return in_shape || in_symbols ? std::optional(board) : std::nullopt;
}

// The trace's first board with the lines around it, if the input spells that board out.
Json input_json(std::string_view input, const Trace* trace) {
  if (trace && !trace->frames.empty() && trace->frames[0].board.area() > 0) {
    const Board& board = trace->frames[0].board;
    const std::string spelled = '\n' + in_notation(*trace, board, clipped({}, board));
    if (const std::size_t at = input.find(spelled); at != std::string_view::npos) {
      return {{"before", prose(input.substr(0, at))},
              {"board", board_json(board)},
              {"after", prose(input.substr(at + spelled.size()))}};
    }
  }
  return excerpt_json(start_of(input, page_extent));
}

// What takes the place of both outputs, if anything does.
Json exhibits_json(const Run& run) {
  Json list = Json::array();
  if (run.dialogue) {
    list.push_back({{"title", dialogue_title},
                    {"exhibit", excerpt_json(both_ends_of(*run.dialogue, page_extent))}});
  }
  for (const auto& [title, text] : run.breach.value_or(Breach{}).exhibits) {
    list.push_back({{"title", title}, {"exhibit", excerpt_json(start_of(text, page_extent))}});
  }
  return list;
}

Json run_json(const Run& run, const Trace* trace) {
  const OutputDiff comparison = compare_outputs(run, page_extent);
  const auto output_json = [&](std::string_view output, const Excerpt& as_text) {
    // A board has no place for a space or a blank line.
    const auto board = comparison.only_whitespace ? std::nullopt : output_board(output, trace);
    return board ? Json{{"board", board_json(*board)}} : excerpt_json(as_text);
  };
  const bool has_errors = line_count(run.errors) > 0;
  return {{"input", input_json(run.input, trace)},
          {"expected", output_json(run.expected, comparison.expected)},
          {"actual", output_json(run.actual, comparison.actual)},
          {"compared", blames_output(run)},
          {"exhibits", exhibits_json(run)},
          {"summary", comparison.summary},
          {"errors", has_errors ? excerpt_json(both_ends_of(run.errors, page_extent)) : Json()}};
}

// The text is for the clipboard, and null if it is too large or JSON cannot hold it.
Json copy_box_json(std::string_view title, std::string_view input) {
  const bool is_copied =
      input.size() <= largest_copied_input_bytes && as_utf8(std::string(input)) == input;
  return {{"title", title},
          {"shown", excerpt_json(start_of(input, page_extent))},
          {"text", is_copied ? Json(input) : Json()}};
}

Json texts_json(const std::vector<std::string>& texts) {
  Json list = Json::array();
  for (const std::string& text : texts) {
    list.push_back(prose(text));
  }
  return list;
}

Json frames_json(const std::vector<Frame>& frames) {
  LayerEncoder cells(LayerEncoder::Base::previous_layer);
  LayerEncoder marks(LayerEncoder::Base::blank_layer);
  LayerEncoder badges(LayerEncoder::Base::previous_layer);
  Json list = Json::array();
  for (const Frame& frame : frames) {
    const auto whole = [&](std::string layer) {
      layer.resize(frame.board.area(), LayerEncoder::blank);
      return layer;
    };
    Json table = Json::array({texts_json(frame.table.header)});
    for (const std::vector<std::string>& row : frame.table.rows) {
      table.push_back(texts_json(row));
    }
    Json& entry = list.emplace_back();
    entry["step"] = frame.step;
    entry["title"] = prose(frame.title);
    entry["sentence"] = prose(frame.sentence);
    entry["rows"] = frame.board.rows();
    entry["columns"] = frame.board.columns();
    entry["cells"] = cells.encode(layer_of(frame.board));
    entry["marks"] = marks.encode(whole(layer_of(frame.marks)));
    entry["badges"] = badges.encode(whole(layer_of(frame.badges)));
    entry["table"] = std::move(table);
  }
  return list;
}

Json trace_json(const Trace* trace) {
  if (!trace || trace->frames.empty()) {
    return {};
  }
  Json symbols = Json::array();
  for (const Symbol& symbol : trace->symbols) {
    symbols.push_back({{"cell", layer_of(Board(1, 1, symbol.cell))},
                       {"notation", prose(symbol.notation)},
                       {"meaning", prose(symbol.meaning)},
                       {"hue", hue_names.at(static_cast<std::size_t>(symbol.hue))}});
  }
  Json marks = Json::array();
  for (const MarkMeaning& mark : trace->marks) {
    marks.push_back({{"mark", mark_names.at(static_cast<std::size_t>(mark.mark))},
                     {"meaning", prose(mark.meaning)}});
  }
  return {{"symbols", std::move(symbols)},
          {"marks", std::move(marks)},
          {"badgeMeaning", prose(trace->badge_meaning)},
          {"frames", frames_json(trace->frames)}};
}

Json diagnosis_json(const Diagnosis& diagnosis, const Trace* trace) {
  Json divergence;
  if (trace && diagnosis.divergence && diagnosis.divergence->frame < trace->frames.size()) {
    const Board& wrong = diagnosis.divergence->wrong_board;
    divergence = {{"frame", diagnosis.divergence->frame},
                  {"board", wrong.area() > 0 ? board_json(wrong) : Json()},
                  {"remark", wrong.area() > 0 ? "" : agreeing_boards_sentence}};
  }
  return {{"mistake", prose(diagnosis.mistake)},
          {"evidence", capitalized(prose(diagnosis.evidence))},
          {"summary", prose(diagnosis.summary)},
          {"rule", prose(diagnosis.rule)},
          {"divergence", std::move(divergence)}};
}

std::vector<std::string> page_notes(const Failure& failure) {
  std::vector<std::string> notes = notes_of(failure);
  if (!failure.description.empty()) {
    notes.insert(notes.begin(), fmt::format("The input: {}.", failure.description));
  }
  if (!failure.shrunk.has_answer && !failure.shrunk.dialogue && !failure.shrunk.breach) {
    notes.emplace_back("No reference answered this input, so there is no expected output.");
  }
  return notes;
}

Json drawing_json(const Drawing& drawing) {
  constexpr std::array kinds{"tree", "graph", "directed graph", "ranges", "grid"};
  Json rows = Json::array();
  std::ranges::transform(drawing.rows, std::back_inserter(rows), texts_json);
  return rows.empty() ? Json()
                      : Json{{"kind", kinds.at(static_cast<std::size_t>(drawing.kind))},
                             {"rows", rows},
                             {"vertices", drawing.vertices}};
}

Json repair_json(const Failure& failure) {
  const Repair& repair = failure.repair.value();
  const auto lines_json = [](const auto& lines) {
    Json list = Json::array();
    std::ranges::transform(lines, std::back_inserter(list), source_line_words);
    return list;
  };
  Json object{{"sentence", capitalized(repair_sentence(repair))},
              {"caveat", fix_caveat(failure)},
              {"lines", lines_json(split_lines(repair.source))},
              {"linesRun", repair.lines_run},
              {"hunks", Json::array()},
              {"suspects", Json::array()},
              {"steps", Json::array()}};
  for (const auto& [line, removed, added] : repair.fix ? repair.fix->hunks : std::vector<Hunk>{}) {
    object["hunks"].push_back(
        {{"line", line}, {"removed", removed.size()}, {"added", lines_json(added)}});
  }
  for (const auto& [line, reason] : repair.suspects) {
    object["suspects"].push_back({{"line", line.number}, {"reason", prose(reason)}});
  }
  for (const Step& step : repair.steps) {
    Json variables = Json::array();
    for (const auto& [name, value] : step.variables) {
      variables.push_back(texts_json({name, value}));
    }
    object["steps"].push_back({{"line", step.line}, {"variables", std::move(variables)}});
  }
  return object;
}

Json failure_json(const Failure& failure, const Trace* trace) {
  Json original;
  if (needs_original(failure)) {
    original = {{"title", original_title(failure)},
                {"shrunkTitle", unvalidated_title},
                {"warning", unvalidated_sentence},
                {"run", run_json(failure.original, nullptr)}};
  }
  return {{"verdict", verdict_title(failure)},
          {"accepted", failure.shrunk.verdict == Verdict::accepted},
          {"program", prose(failure.subject.program)},
          {"problemPhrase", problem_phrase(failure)},
          {"limits", prose(limits_words(failure.subject.applied))},
          {"detail", prose(detail_words(failure))},
          {"shrunk", run_json(failure.shrunk, trace)},
          {"shrinking", shrink_sentence(failure)},
          {"original", std::move(original)},
          {"diagnosis", failure.diagnosis ? diagnosis_json(*failure.diagnosis, trace) : Json()},
          {"drawing", drawing_json(failure.drawing)},
          {"repair", failure.repair ? repair_json(failure) : Json()},
          {"pattern", prose(failure.pattern)},
          {"notes", texts_json(page_notes(failure))},
          {"seed", printable(failure.seed.value_or(""))},
          {"path", printable(failure.path)},
          {"replay", printable(failure.replay_command)}};
}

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

// The data is the only part that varies, and the script puts it on the page as text, never as HTML.
std::string page_with(const Json& data) {
  // Only a '<' can end a script element or start a comment in it. In JSON it stands only in
  // strings, where its escape means the same.
  const std::string json = replaced(data.dump(-1, ' ', true), "<", "\\u003c");
  using namespace page_sources;
  return fmt::format(fmt::runtime(page_html),
                     fmt::arg("script_hash", base64_from_hex(page_js_sha256)),
                     fmt::arg("page_style", page_css), fmt::arg("board_style", board_css),
                     fmt::arg("data", json), fmt::arg("script", page_js));
}

// Writing fewer unchanged cells than this again is no longer than counting them.
constexpr std::size_t shortest_skip = 4;

std::string delta_text(std::string_view base, std::string_view layer) {
  std::string delta;
  std::size_t written = 0;
  for (std::size_t at = 0; at < layer.size(); ++at) {
    if (layer[at] == base[at]) {
      continue;
    }
    if (delta.empty() || at - written >= shortest_skip) {
      delta += (delta.empty() ? "" : " ") + std::to_string(at - written) + ' ';
      written = at;
    }
    delta += layer.substr(written, at + 1 - written);
    written = at + 1;
  }
  return delta;
}

}  // namespace

std::string render_report_page(const Failure& failure, const Trace* trace) {
  Json inputs = Json::array({copy_box_json("Input", failure.shrunk.input)});
  if (needs_original(failure)) {
    inputs.push_back(copy_box_json("Original input", failure.original.input));
  }
  return page_with({{"problem", prose(failure.subject.problem)},
                    {"failure", failure_json(failure, trace)},
                    {"inputs", std::move(inputs)},
                    {"trace", trace_json(trace)}});
}

std::string render_trace_page(std::string_view problem_heading, std::string_view input,
                              const Trace& trace) {
  const Run solved{.input = std::string(input), .expected = trace.answer};
  return page_with({{"problem", prose(problem_heading)},
                    {"solved", run_json(solved, &trace)},
                    {"inputs", Json::array({copy_box_json("Input", input)})},
                    {"trace", trace_json(&trace)}});
}

std::string LayerEncoder::encode(const std::string& layer) {
  if (base_ == Base::blank_layer || previous_.size() != layer.size()) {
    previous_.assign(layer.size(), blank);
  }
  const auto [first, is_new] = first_index_.try_emplace(layer, count_++);
  std::string encoded = is_new ? delta_text(previous_, layer) : '=' + std::to_string(first->second);
  previous_ = layer;
  return encoded;
}

}  // namespace refute
