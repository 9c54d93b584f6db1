#pragma once

#include <vector>

#include "format/make/graph_shapes.h"
#include "format/make/themes.h"

namespace refute::format {

struct WeightedGraph {
  std::vector<Edge> edges;
  std::vector<std::int64_t> weights;  // One for each edge; none unless the shape depends on them.
};

// The shapes that attack a shortest-path search expect it to go from the first vertex to the last.
WeightedGraph themed_graph(Network shape, const GraphRequest& request, Range weights,
                           Random& random);

}  // namespace refute::format
