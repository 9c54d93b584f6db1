#include "format/make/graph_shapes.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "format/key_set.h"
#include "format/make/styles.h"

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

// A lower vertex, for any but the first.
int parent_in(GraphShape shape, int vertex, int vertices, Random& random) {
  const int half = (vertices + 1) / 2;
  switch (shape) {
    case GraphShape::random:
      return random.below(vertex);
    case GraphShape::star_outwards:
    case GraphShape::star_inwards:
      return 0;
    case GraphShape::caterpillar:
      return vertex < half ? vertex - 1 : random.below(half);
    case GraphShape::binary:
      return (vertex - 1) / 2;
    case GraphShape::broom:
      return std::min(vertex, half) - 1;
    case GraphShape::deep:
      return random.between(std::max(0, vertex - 3), vertex - 1);
    default:
      return vertex - 1;
  }
}

std::vector<Edge> graph_around(GraphShape shape, const GraphRequest& request, Random& random) {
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

// Every edge goes from the lower vertex to the higher until it is finished, so none makes a cycle.
class GraphDrawing {
 public:
  GraphDrawing(const GraphRequest& request, Range weights, Random& random)
      : request_(request),
        vertices_(static_cast<int>(std::min(request.vertices, request.edges + std::int64_t{1}))),
        weights_(weights),
        heaviest_(static_cast<std::int64_t>(weights.high)),
        random_(random) {}

  WeightedGraph draw(GraphShape shape) {
    const int used = request_.is_parent_list ? 1 : draw_attack(shape);
    for (int vertex = used; vertex < vertices_; ++vertex) {
      add(parent_in(shape, vertex, vertices_, random_), vertex, heaviest_);
    }
    fill_up();
    if (!request_.is_parent_list) {
      reorder(shape);
    }
    WeightedGraph graph;
    for (const auto& [edge, weight] : edges_) {
      graph.edges.push_back(edge);
      if (is_attack(shape)) {
        graph.weights.push_back(weight);
      }
    }
    return graph;
  }

 private:
  // Gives the number of vertices that it has used.
  int draw_attack(GraphShape shape) {
    if (shape == GraphShape::fan) {
      return draw_fan();
    }
    if (shape == GraphShape::grid) {
      return draw_grid();
    }
    return shape == GraphShape::funnel ? draw_funnel() : 1;
  }

  bool is_full() const { return std::ssize(edges_) == request_.edges; }

  void add(std::int64_t from, std::int64_t to, Wide weight) {
    if (!is_full()) {
      edges_.emplace_back(Edge{from, to}, static_cast<std::int64_t>(weights_.nearest(weight)));
    }
  }

  // How many vertices an attack can have, and leave an edge for each of the others.
  int affordable_vertices(int edges_for_each) const {
    return std::clamp((request_.edges - vertices_ + 1) / (edges_for_each - 1), 1, vertices_);
  }

  // A chain of light edges, and a slightly longer shortcut to each of its vertices. A search that
  // goes by the number of edges improves each vertex once for every one before it. Where the
  // weights run out, the next fan begins.
  int draw_fan() {
    const int count = affordable_vertices(2);
    for (int hub = 0, vertex = 1; vertex < count; ++vertex) {
      hub = 2 * std::int64_t{vertex - hub} > heaviest_ ? vertex - 1 : hub;
      add(vertex - 1, vertex, 1);
      if (hub < vertex - 1) {
        add(hub, vertex, Wide{2} * (vertex - hub));
      }
    }
    return count;
  }

  // Going across is nearly free, and going along costs anything.
  int draw_grid() {
    constexpr int width = 10;
    const bool goes_back = !request_.is_simple && !request_.is_acyclic;
    const int count = affordable_vertices(goes_back ? 3 : 2);
    for (int vertex = 1; vertex < count; ++vertex) {
      if (vertex % width != 0) {
        add(vertex - 1, vertex, 1);
      }
      if (vertex % width != 0 && goes_back) {
        add(vertex, vertex - 1, 1);
      }
      if (vertex >= width) {
        add(vertex - width, vertex,
            draw_within(weights_ & Range{.low = weights_.nearest(1)}, random_));
      }
    }
    return count;
  }

  // Each vertex of a chain improves on the way to a hub, which has an edge to all that follow it.
  int draw_funnel() {
    const int count = affordable_vertices(2);
    const auto hub = static_cast<int>(std::clamp<std::int64_t>(heaviest_ / 2, 0, count / 2));
    for (int vertex = 0; vertex < hub; ++vertex) {
      add(vertex, hub, Wide{2} * (hub - vertex));
      if (vertex > 0) {
        add(vertex - 1, vertex, 1);
      }
    }
    for (int vertex = hub + 1; vertex < count; ++vertex) {
      add(hub, vertex, heaviest_);
    }
    return count;
  }

  // Repeats, or else short chords: random edges would make a shallow graph of any shape.
  void fill_up() {
    const std::size_t drawn = edges_.size();
    for (std::size_t next = 0; !request_.is_simple && drawn > 0 && !is_full(); ++next) {
      add(edges_[next].first.from, edges_[next].first.to, heaviest_);
    }
    KeySet taken(is_full() ? 0 : request_.edges);
    for (std::size_t index = 0; !is_full() && index < drawn; ++index) {
      taken.insert(edges_[index].first.key());
    }
    for (int gap = 1; gap < vertices_ && !is_full(); ++gap) {
      for (int from = 0; from + gap < vertices_ && !is_full(); ++from) {
        if (taken.insert(Edge{from, from + gap}.key())) {
          add(from, from + gap, heaviest_);
        }
      }
    }
  }

  void reorder(GraphShape shape) {
    if (shape == GraphShape::star_inwards) {
      std::ranges::for_each(edges_, [](auto& one) { std::swap(one.first.from, one.first.to); });
    }
    if (shape == GraphShape::shuffled_path) {
      std::vector<std::int64_t> labels(vertices_);
      std::iota(labels.begin(), labels.end(), 0);
      random_.shuffle(labels);
      for (auto& [edge, weight] : edges_) {
        edge = {labels[edge.from], labels[edge.to]};
      }
    }
    // An attack must not depend on the order in which the program stores its edges.
    if (shape == GraphShape::shuffled_path || is_attack(shape)) {
      random_.shuffle(edges_);
    }
  }

  const GraphRequest& request_;
  int vertices_;  // Further ones could have no edge anyway.
  Range weights_;
  std::int64_t heaviest_;
  Random& random_;
  std::vector<std::pair<Edge, std::int64_t>> edges_;
};

}  // namespace

std::vector<Edge> random_graph(const GraphRequest& request, Random& random) {
  constexpr std::array shapes{
      GraphShape::path,   GraphShape::star_outwards, GraphShape::caterpillar,
      GraphShape::binary, GraphShape::broom,         GraphShape::deep,
      GraphShape::random, GraphShape::random,        GraphShape::random};
  return graph_around(random.pick(shapes), request, random);
}

WeightedGraph themed_graph(GraphShape shape, const GraphRequest& request, Range weights,
                           Random& random) {
  if (shape == GraphShape::random) {
    return {graph_around(GraphShape::random, request, random)};
  }
  return GraphDrawing(request, weights, random).draw(shape);
}

}  // namespace refute::format
