#pragma once

// A failure and a trace: as text in failure_view.cpp and trace_view.cpp, and as a page in page.cpp.

#include <climits>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/trace.h"
#include "engine/failure.h"
#include "report/board_panel.h"
#include "report/layout.h"

namespace refute {

// A counterexample for a terminal or a log, in a screen or two however large it is. The trace is
// the reference's on the shrunk input, or null.
std::string render_failure(const Failure& failure, const Trace* trace, const Style& style);
// Its two parts: the verdict with the input and the outputs, and all that is found out afterwards.
std::string render_counterexample(const Failure& failure, const Style& style);
std::string render_findings(const Failure& failure, const Trace* trace, bool names_line,
                            const Style& style);

// What `fix` has found for the failure: the edit, and the suspect lines.
std::string render_repair(const Failure& failure, const Style& style);

struct TraceOptions {
  int first_step = 0;  // As Frame::step counts, with both ends included.
  int last_step = INT_MAX;
  bool plain = false;  // Only a heading and the board, in the input's own notation.
  std::optional<Window> window;
};

// Throws UsageError if the options select no step or no cell.
std::string render_trace(const Trace& trace, const TraceOptions& options, const Style& style);

// Each gives one HTML file that needs no other. A failure's trace is the reference's on the shrunk
// input, or null.
std::string render_report_page(const Failure& failure, const Trace* trace);
std::string render_trace_page(std::string_view problem_heading, std::string_view input,
                              const Trace& trace);

// Keeps a long game on a large board small enough for a page. A layer is one character per cell,
// such as a frame's board or its badges, and none of them is a space. page/data.js decodes it.
class LayerEncoder {
 public:
  static constexpr char blank = '_';

  // What a layer mostly resembles.
  enum class Base : bool { blank_layer, previous_layer };

  explicit LayerEncoder(Base base) : base_(base) {}

  // "=4" for the same layer as the one with that index. Otherwise the differences from the base:
  // "12 R. 40 I" keeps 12 cells, writes "R.", keeps 40 and writes "I".
  std::string encode(const std::string& layer);

 private:
  Base base_;
  std::string previous_;
  std::size_t count_ = 0;
  std::unordered_map<std::string, std::size_t> first_index_;
};

}  // namespace refute
