#include "format/make/graph_shapes.h"

#include <numeric>

#include "format/key_set.h"

namespace refute::format {
namespace {

// Each from the lower vertex to the higher, so they form no directed cycle.
void add_edges(const GraphRequest& request, int vertices, std::vector<Edge>& edges,
               Random& random) {
  const auto wanted = static_cast<std::size_t>(request.edges);
  if (edges.size() == wanted) {
    return;
  }
  const std::int64_t pairs = std::int64_t{vertices} * (vertices - 1) / 2;
  const bool avoids_repeats = request.is_simple || (pairs >= request.edges && random.one_in(2));
  KeySet taken(avoids_repeats ? wanted : 0);
  std::ranges::for_each(edges, [&](const Edge& edge) { taken.insert(edge.key()); });
  const auto offer = [&](Edge edge) {
    const bool is_loop = edge.from == edge.to;
    if (edges.size() < wanted && (!is_loop || (request.allows_loops && !avoids_repeats)) &&
        (!avoids_repeats || taken.insert(edge.key()))) {
      edges.push_back(edge.ascending());
    }
  };
  if (avoids_repeats && pairs < 2 * std::int64_t{request.edges}) {
    std::vector<Edge> all;
    for (int to = 1; to < vertices; ++to) {
      for (int from = 0; from < to; ++from) {
        all.push_back({from, to});
      }
    }
    random.shuffle(all);
    std::ranges::for_each(all, offer);
    return;
  }
  while (edges.size() < wanted && (vertices > 1 || request.allows_loops)) {
    const int from = random.below(vertices);
    offer({from, random.below(vertices)});
  }
}

}  // namespace

int parent_in(TreeShape shape, int vertex, int vertices, Random& random) {
  const int half = (vertices + 1) / 2;
  switch (shape) {
    case TreeShape::path:
      return vertex - 1;
    case TreeShape::star:
      return 0;
    case TreeShape::caterpillar:
      return vertex < half ? vertex - 1 : random.below(half);
    case TreeShape::binary:
      return (vertex - 1) / 2;
    case TreeShape::broom:
      return std::min(vertex, half) - 1;
    case TreeShape::deep:
      return random.between(std::max(0, vertex - 3), vertex - 1);
    default:
      return random.below(vertex);
  }
}

std::vector<Edge> random_graph(const GraphRequest& request, Random& random) {
  const int shape = std::min(random.below(9), static_cast<int>(TreeShape::random));
  return graph_around(static_cast<TreeShape>(shape), request, random);
}

std::vector<Edge> graph_around(TreeShape shape, const GraphRequest& request, Random& random) {
  // Further vertices could have no edge anyway.
  const auto vertices =
      static_cast<int>(std::min(request.vertices, 4 * std::int64_t{request.edges} + 4));
  std::vector<Edge> edges;
  edges.reserve(request.edges);
  if (request.is_connected || random.one_in(2)) {
    for (int vertex = 1; vertex < vertices && vertex <= request.edges; ++vertex) {
      edges.push_back({parent_in(shape, vertex, vertices, random), vertex});
    }
  }
  add_edges(request, vertices, edges, random);
  if (request.is_parent_list) {
    return edges;
  }
  std::vector<std::int64_t> labels(vertices);
  std::iota(labels.begin(), labels.end(), random.one_in(2) ? 0 : request.vertices - vertices);
  if (!random.one_in(3)) {
    random.shuffle(labels);
  }
  const bool flips = !request.is_acyclic && !random.one_in(3);
  for (Edge& edge : edges) {
    edge = {labels[edge.from], labels[edge.to]};
    if (flips && random.one_in(2)) {
      std::swap(edge.from, edge.to);
    }
  }
  if (!random.one_in(3)) {
    random.shuffle(edges);
  }
  return edges;
}

}  // namespace refute::format
