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

// Seeds depend on this order.
enum class GraphShape : std::uint8_t {
  random,
  path,
  shuffled_path,
  star_outwards,
  star_inwards,
  binary,
  caterpillar,
  broom,
  fan,
  grid,
  funnel,
  deep,  // In no theme.
};

// These slow down a search for the shortest path from the first vertex to the last.
constexpr bool is_attack(GraphShape shape) {
  return shape >= GraphShape::fan && shape <= GraphShape::funnel;
}

// A tree of some shape with further edges, relabelled or not. There may be fewer edges than were
// asked for, if no more fit.
std::vector<Edge> random_graph(const GraphRequest& request, Random& random);

struct WeightedGraph {
  std::vector<Edge> edges;
  std::vector<std::int64_t> weights;  // One for each edge; none unless the shape depends on them.
};

WeightedGraph themed_graph(GraphShape shape, const GraphRequest& request, Range weights,
                           Random& random);

}  // namespace refute::format
