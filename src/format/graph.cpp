#include "format/graph.h"

#include <numeric>

#include "format/key_set.h"

namespace refute::format {
namespace {

// Renames the vertices 0, 1, 2 and so on, unless they lie close enough together already. Returns a
// number above all the new names.
std::size_t renumber(std::vector<Edge>& edges) {
  std::vector<std::int64_t> names;
  for (const auto [from, to] : edges) {
    names.insert(names.end(), {from, to});
  }
  const auto [least, greatest] = std::ranges::minmax(names);
  if (least >= 0 && greatest <= 4 * std::ssize(names)) {
    return greatest + 1;
  }
  std::ranges::sort(names);
  for (auto& [from, to] : edges) {
    from = std::ranges::lower_bound(names, from) - names.begin();
    to = std::ranges::lower_bound(names, to) - names.begin();
  }
  return names.size();
}

}  // namespace

std::uint64_t Edge::key() const {
  return extended_key(ascending().from, ascending().to);
}

bool has_parallel_edges(std::vector<Edge> edges) {
  KeySet seen(edges.size());
  if (std::ranges::all_of(edges, [&](const Edge& edge) { return seen.insert(edge.key()); })) {
    return false;
  }
  std::ranges::transform(edges, edges.begin(), &Edge::ascending);
  std::ranges::sort(edges);
  return std::ranges::adjacent_find(edges) != edges.end();
}

// Removes vertices without incoming edges, for as long as there are any.
bool has_directed_cycle(std::vector<Edge> edges) {
  if (edges.empty()) {
    return false;
  }
  const std::size_t vertices = renumber(edges);
  std::vector<int> incoming(vertices);
  std::vector<int> first_edge(vertices, -1);
  std::vector<int> next_edge;
  for (const auto [from, to] : edges) {
    ++incoming[to];
    next_edge.push_back(std::exchange(first_edge[from], static_cast<int>(next_edge.size())));
  }
  std::vector<std::size_t> removed;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    if (incoming[vertex] == 0) {
      removed.push_back(vertex);
    }
  }
  for (std::size_t done = 0; done < removed.size(); ++done) {
    for (int edge = first_edge[removed[done]]; edge >= 0; edge = next_edge[edge]) {
      if (--incoming[edges[edge].to] == 0) {
        removed.push_back(edges[edge].to);
      }
    }
  }
  return removed.size() < vertices;
}

bool is_connected(const std::vector<Edge>& edges, Range vertices) {
  if (vertices.empty() || vertices.width() > std::ssize(edges)) {
    return vertices.empty() && edges.empty();
  }
  std::vector<int> leaders(static_cast<std::size_t>(vertices.width()) + 1);
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::int64_t vertex) {
    auto at = static_cast<int>(vertex - vertices.low);
    for (; leaders[at] != at; at = leaders[at]) {
      leaders[at] = leaders[leaders[at]];
    }
    return at;
  };
  std::size_t components = leaders.size();
  for (const auto [from, to] : edges) {
    if (!vertices.contains(from) || !vertices.contains(to)) {
      return false;
    }
    const int one = leader_of(from);
    const int other = leader_of(to);
    components -= one != other ? 1 : 0;
    leaders[one] = other;
  }
  return components == 1;
}

}  // namespace refute::format
