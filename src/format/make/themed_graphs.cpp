#include "format/make/themed_graphs.h"

#include <algorithm>
#include <numeric>

#include "format/key_set.h"
#include "format/make/styles.h"

namespace refute::format {
namespace {

// Every edge goes from the lower vertex to the higher until it is finished, so none makes a cycle.
class GraphDrawing {
 public:
  GraphDrawing(const GraphRequest& request, Range weights, Random& random)
      : request_(request),
        vertices_(static_cast<int>(std::min(request.vertices, request.edges + std::int64_t{1}))),
        weights_(weights),
        heaviest_(static_cast<std::int64_t>(weights.high)),
        random_(random) {}

  WeightedGraph draw(Network shape) {
    const bool is_attack = shape >= Network::fan;
    int used = 1;
    if (is_attack && !request_.is_parent_list) {
      used = shape == Network::fan    ? draw_fan()
             : shape == Network::grid ? draw_grid()
                                      : draw_funnel();
    }
    for (int vertex = used; vertex < vertices_; ++vertex) {
      add(parent_of(shape, vertex), vertex, heaviest_);
    }
    fill_up();
    if (!request_.is_parent_list) {
      disguise(shape);
    }
    WeightedGraph graph;
    for (const auto& [edge, weight] : edges_) {
      graph.edges.push_back(edge);
      if (is_attack) {
        graph.weights.push_back(weight);
      }
    }
    return graph;
  }

 private:
  int parent_of(Network shape, int vertex) {
    switch (shape) {
      case Network::star_outwards:
      case Network::star_inwards:
        return 0;
      case Network::binary:
        return parent_in(TreeShape::binary, vertex, vertices_, random_);
      case Network::caterpillar:
        return parent_in(TreeShape::caterpillar, vertex, vertices_, random_);
      case Network::broom:
        return parent_in(TreeShape::broom, vertex, vertices_, random_);
      default:
        return vertex - 1;
    }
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

  void disguise(Network shape) {
    if (shape == Network::star_inwards) {
      std::ranges::for_each(edges_, [](auto& one) { std::swap(one.first.from, one.first.to); });
    }
    if (shape == Network::shuffled_path) {
      std::vector<std::int64_t> labels(vertices_);
      std::iota(labels.begin(), labels.end(), 0);
      random_.shuffle(labels);
      for (auto& [edge, weight] : edges_) {
        edge = {labels[edge.from], labels[edge.to]};
      }
    }
    // An attack must not depend on the order in which the program stores its edges.
    if (shape == Network::shuffled_path || shape >= Network::fan) {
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

WeightedGraph themed_graph(Network shape, const GraphRequest& request, Range weights,
                           Random& random) {
  if (shape == Network::random) {
    return {graph_around(TreeShape::random, request, random)};
  }
  return GraphDrawing(request, weights, random).draw(shape);
}

}  // namespace refute::format
