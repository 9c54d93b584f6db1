#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "format/claims/claims.h"

namespace refute::format::claim {

enum class Direction : std::uint8_t { forward, backward, both };

// Two columns as edges, on the vertices that some edge touches.
class Graph {
 public:
  Graph(Values from, Values to);

  std::size_t size() const { return labels_.size(); }
  std::size_t degree(std::size_t vertex) const { return arcs(vertex).size(); }
  std::size_t components() const { return components_; }
  bool is_bipartite() const;
  bool is_acyclic() const;

  // The labels that a walk from `start` can reach, in order.
  std::vector<Value> reachable(Value start, Direction direction) const;

 private:
  struct Arc {
    std::uint32_t end = 0;
    Direction direction = Direction::forward;
  };

  std::span<const Arc> arcs(std::size_t vertex) const {
    return {arcs_.data() + first_arc_[vertex], arcs_.data() + first_arc_[vertex + 1]};
  }
  void explore(std::size_t root, Direction direction, std::vector<int>& depths) const;

  std::vector<Value> labels_;
  std::vector<Arc> arcs_;
  std::vector<std::uint32_t> first_arc_;
  std::vector<int> depths_;  // In an undirected spanning forest.
  std::size_t components_ = 0;
};

}  // namespace refute::format::claim
