#pragma once

// A part of a small input, as something that a page can draw.

#include <cstdint>
#include <string>
#include <vector>

namespace refute {

struct Drawing {
  enum class Kind : std::uint8_t { tree, graph, directed_graph, ranges, grid };

  Kind kind = Kind::grid;
  // An edge or a range has its two ends, and then the other values of its line. A grid has its
  // cells.
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> vertices;  // Also those without an edge.
};

}  // namespace refute
