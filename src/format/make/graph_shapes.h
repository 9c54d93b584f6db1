#pragma once

#include <vector>

#include "base/random.h"
#include "format/graph.h"

namespace refute::format {

struct GraphRequest {
  std::int64_t vertices = 0;  // They are numbered from 0.
  int edges = 0;
  bool is_connected = false;
  bool is_simple = false;
  bool is_acyclic = false;
  bool allows_loops = false;
  // Edge i has to end at vertex i + 1, as in a list of parents.
  bool is_parent_list = false;
};

enum class TreeShape : std::uint8_t { path, star, caterpillar, binary, broom, deep, random };

// A lower vertex, for any but the first.
int parent_in(TreeShape shape, int vertex, int vertices, Random& random);

// Paths, stars, caterpillars and other trees, with further edges, relabelled or not. There may be
// fewer edges than were asked for, if no more fit.
std::vector<Edge> random_graph(const GraphRequest& request, Random& random);
std::vector<Edge> graph_around(TreeShape shape, const GraphRequest& request, Random& random);

}  // namespace refute::format
