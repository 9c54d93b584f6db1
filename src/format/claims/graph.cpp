#include "format/claims/graph.h"

#include <algorithm>
#include <utility>

namespace refute::format::claim {

Graph::Graph(Values from, Values to) {
  // Edge e has the ends 2e and 2e + 1. Sorting them by label groups each vertex's arcs.
  std::vector<std::pair<Value, std::uint32_t>> ends;
  for (std::size_t edge = 0; edge < from.size(); ++edge) {
    ends.emplace_back(from[edge], 2 * edge);
    ends.emplace_back(to[edge], 2 * edge + 1);
  }
  std::stable_sort(ends.begin(), ends.end(), [](auto& a, auto& b) { return a.first < b.first; });
  std::vector<std::uint32_t> vertex_at(ends.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (labels_.empty() || labels_.back() != ends[i].first) {
      labels_.push_back(ends[i].first);
      first_arc_.push_back(i);
    }
    vertex_at[ends[i].second] = size() - 1;
  }
  first_arc_.push_back(ends.size());
  for (const auto& [label, end] : ends) {
    arcs_.push_back({vertex_at[end ^ 1], end % 2 == 0 ? Direction::forward : Direction::backward});
  }
  depths_.assign(size(), -1);
  for (std::size_t root = 0; root < size(); ++root) {
    if (depths_[root] < 0) {
      explore(root, Direction::both, depths_);
      ++components_;
    }
  }
}

bool Graph::is_bipartite() const {
  return for_all(size(), [&](std::size_t at) {
    return std::none_of(arcs(at).begin(), arcs(at).end(),
                        [&](const Arc& arc) { return depths_[arc.end] == depths_[at]; });
  });
}

bool Graph::is_acyclic() const {
  std::vector<std::size_t> waiting(size());
  for (const Arc& arc : arcs_) {
    waiting[arc.end] += arc.direction == Direction::forward ? 1 : 0;
  }
  std::vector<std::size_t> ready;
  for (std::size_t at = 0; at < size(); ++at) {
    if (waiting[at] == 0) {
      ready.push_back(at);
    }
  }
  for (std::size_t i = 0; i < ready.size(); ++i) {
    for (const Arc& arc : arcs(ready[i])) {
      if (arc.direction == Direction::forward && --waiting[arc.end] == 0) {
        ready.push_back(arc.end);
      }
    }
  }
  return ready.size() == size();
}

std::vector<Value> Graph::reachable(Value start, Direction direction) const {
  const auto root = std::lower_bound(labels_.begin(), labels_.end(), start);
  if (root == labels_.end() || *root != start) {
    return {};
  }
  std::vector<int> depths(size(), -1);
  explore(root - labels_.begin(), direction, depths);
  std::vector<Value> reached;
  for (std::size_t at = 0; at < size(); ++at) {
    if (depths[at] >= 0) {
      reached.push_back(labels_[at]);
    }
  }
  return reached;
}

void Graph::explore(std::size_t root, Direction direction, std::vector<int>& depths) const {
  depths[root] = 0;
  std::vector<std::size_t> queue{root};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Arc& arc : arcs(queue[i])) {
      if (depths[arc.end] < 0 && (direction == Direction::both || direction == arc.direction)) {
        depths[arc.end] = depths[queue[i]] + 1;
        queue.push_back(arc.end);
      }
    }
  }
}

}  // namespace refute::format::claim
